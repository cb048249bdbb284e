"""Elman's simple recurrent network, and the experiments of his 1990 paper."""

from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from elman.claim import Claim as Claim
    from elman.grammar import PCFG as PCFG
    from elman.grammar import Grammar as Grammar
    from elman.language_model import LanguageModel as LanguageModel
    from elman.network import SRN as SRN
    from elman.sweeps import sweep as sweep
    from elman.training import DivergenceError as DivergenceError
    from elman.training import fit_many as fit_many
    from elman.trial import Trial as Trial

# Names load on first use, so that `elman --help` does not wait for Numba.
_HOMES = {
    "SRN": "network",
    "fit_many": "training",
    "DivergenceError": "training",
    "Grammar": "grammar",
    "PCFG": "grammar",
    "LanguageModel": "language_model",
    "Trial": "trial",
    "Claim": "claim",
    "sweep": "sweeps",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"elman.{_HOMES[name]}"), name)
    if name in _modules():
        return import_module(f"elman.{name}")
    raise AttributeError(f"module 'elman' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__, *_modules()})


def _modules() -> list[str]:
    return [one.name for one in iter_modules(__path__) if one.name != "__main__"]
