"""How an experiment builds and trains its network."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from typing import Any, Literal, NoReturn, Self

import numpy as np

from elman import checks, limits
from elman.engine.design import Options
from elman.network import SRN


@dataclass(frozen=True, kw_only=True, eq=False)
class Settings(Options, Mapping[str, Any]):
    """The choices that every experiment has. Each adds its own, about its stream.

    Settings never change. Read one as ``settings.passes`` or ``settings["passes"]``,
    and make new ones with ``settings.but(passes=3)``. Those with no note here are
    arguments of :class:`~elman.network.SRN` or of its ``fit``.
    """

    n_hidden: int
    weight_range: float | Mapping[str, float] = 0.5

    passes: int
    learning_rate: float | Sequence[float] = 0.1
    """The rate in the first pass, or a rate for each pass."""
    rate_decay: float | Literal["linear", "late"] = 1.0
    """How the rate falls. A number multiplies it after each pass. ``"linear"`` lowers
    it in equal steps towards zero. ``"late"`` leaves 0.3 of it for the ninth tenth of
    the passes, and 0.1 for the last."""
    momentum: float = 0.0
    bptt: int = 1
    clip: float | None = None

    def __post_init__(self) -> None:
        for name in self:
            object.__setattr__(self, name, _frozen(self[name]))

    def but(self, call: str = "Settings.but", /, **changes: Any) -> Self:
        """Give these settings with some changed. An error names the ``call``."""
        for name in changes:
            if name not in self:
                near = get_close_matches(name, list(self), 1)
                hint = f"did you mean {near[0]!r}?" if near else f"it has {list(self)}"
                raise TypeError(f"{call}() has no setting {name!r}; {hint}")
        return replace(self, **changes)

    def network(self, n_inputs: int, n_outputs: int, seed: int) -> SRN:
        """Make an untrained network, which remembers its seed and these settings."""
        options = {field.name: self[field.name] for field in fields(Options)}
        sizes = n_inputs, self.n_hidden, n_outputs
        net = SRN(*sizes, seed, weight_range=self.weight_range, **options)
        net.origin = seed, self
        return net

    @property
    def departure(self) -> str:
        """How these settings go against the paper's text, if they are known to."""
        return ""

    @property
    def training(self) -> dict[str, Any]:
        """The keywords for ``fit``."""
        return {
            "passes": self.passes,
            "learning_rate": self.rates,
            "momentum": self.momentum,
            "bptt": self.bptt,
            "clip": self.clip,
        }

    @property
    def rates(self) -> list[float]:
        """The learning rate in each pass."""
        passes = checks.whole("passes", self.passes, 0, limits.PASSES)
        if isinstance(self.learning_rate, Sequence):
            if self.rate_decay != 1:
                raise ValueError("with a learning_rate for each pass, set rate_decay=1")
            return list(self.learning_rate)
        first = checks.number("learning_rate", self.learning_rate)
        if self.rate_decay == "linear":
            return [first * (1 - k / passes) for k in range(passes)]
        if self.rate_decay == "late":
            shares = [1, 1, 1, 1, 1, 1, 1, 1, 0.3, 0.1]
            return [first * shares[10 * k // passes] for k in range(passes)]
        decay = checks.number('rate_decay, unless "linear" or "late",', self.rate_decay)
        # Repeated products round alike on every machine, which powers do not.
        return np.cumprod([first] + [decay] * passes)[:passes].tolist()

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]

    def __iter__(self) -> Iterator[str]:
        return (field.name for field in fields(self))

    def __len__(self) -> int:
        return len(fields(self))

    def __setitem__(self, name: str, value: Any) -> NoReturn:
        raise TypeError(f"settings cannot change: use a keyword, as in run({name}=...)")


def origin(net: SRN) -> tuple[int, Any]:
    """Give the seed and the settings with which an experiment made a network."""
    if net.origin is None:
        raise ValueError(
            "no experiment made this network, so its seed and settings are unknown: "
            "train it with its own fit, and give both to evaluate"
        )
    return net.origin


def _refuse(*args: Any, **keywords: Any) -> NoReturn:
    raise TypeError("settings cannot change: change a copy, and give it as a keyword")


class _FrozenDict(dict):
    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type, tuple]:
        return dict, (dict(self),)  # a copy is the caller's own, and may change


class _FrozenList(list):
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __reduce__(self) -> tuple[type, tuple]:
        return list, (list(self),)


def _frozen(value: Any) -> Any:
    if isinstance(value, Mapping):
        return _FrozenDict({key: _frozen(item) for key, item in value.items()})
    if isinstance(value, np.ndarray):
        return _frozen(value.tolist())
    if isinstance(value, list):
        return _FrozenList(map(_frozen, value))
    return value
