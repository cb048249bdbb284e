"""What one run of an experiment leaves behind."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from elman.network import SRN


@dataclass(frozen=True, kw_only=True, eq=False)
class Trial:
    """A trained network, and its response to the stream on which it is judged."""

    seed: int
    settings: Mapping[str, Any]
    """The keywords that make the experiment's ``run`` repeat this trial."""
    network: SRN
    symbols: list[str] = field(repr=False)
    """The input at each step."""
    targets: np.ndarray = field(repr=False)
    outputs: np.ndarray = field(repr=False)
    hidden: np.ndarray = field(repr=False)
    sentences: list[list[str]] = field(default_factory=list, repr=False)
    """The same stream as lists of words, where it is made of sentences."""

    @property
    def error(self) -> np.ndarray:
        """The squared error at each step, summed over the outputs."""
        return np.square(self.outputs - self.targets, dtype=float).sum(axis=1)
