"""A claim of the paper, with the test that one trained network passes or fails."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Claim:
    """One thing that the paper asserts, and how we check it on a trial."""

    id: str
    """A short label, such as ``"X1"``."""
    page: str
    """Where the paper says it."""
    statement: str
    """The claim, in our words."""
    paper: str = ""
    """The paper's value of the statistic, if it gives one."""
    statistic: str = ""
    """What we measure."""
    test: str = ""
    """When the claim counts as holding, in words."""
    check: Callable[[Any], tuple[float, bool]] | None = None
    """Takes a trial; gives the statistic, and whether the claim holds."""
    untestable: str = ""
    """Why there is no check."""

    def __post_init__(self) -> None:
        if (self.check is None) != bool(self.untestable):
            raise ValueError(
                f"claim {self.id} needs either a check or a reason why not"
            )


def verdict(share: float) -> str:
    """Name the outcome for a claim that holds in this share of the seeds."""
    if share >= 0.8:
        return "replicates"
    return "partly" if share >= 0.2 else "does not"
