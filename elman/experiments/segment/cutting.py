"""Turn doubt into evidence for a boundary, and evidence into cuts."""

from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from elman import boundaries
from elman import text as texts
from elman.experiments.segment.doubt import Doubt, counted_doubts
from elman.text import END

THRESHOLD = 0.25
"""How far above the mean, in standard deviations, a peak must be to make a cut."""


class Criterion(NamedTuple):
    """How much of each kind of doubt to add to the entropy, and where to cut."""

    surprisal: float = 0.2
    ending: float = 0.4
    margin: float = inf
    """Evidence this far above the threshold makes a cut, even where it is no peak."""


class Criteria(NamedTuple):
    """A criterion for each kind of text."""

    running: Criterion
    utterances: Criterion
    syllables: Criterion


# Peaks cannot be neighbours, and most words are only a syllable or two long.
NETWORKS = Criteria(
    running=Criterion(),
    utterances=Criterion(margin=0.75),
    syllables=Criterion(surprisal=1, margin=-1.15),
)
BIGRAMS = Criteria(
    running=Criterion(surprisal=0.5),
    utterances=Criterion(surprisal=0.5),
    syllables=Criterion(surprisal=0.5, margin=-1),
)


def evidence(*doubts: Doubt, criterion: Criterion, among: np.ndarray) -> np.ndarray:
    """Add up the doubts, and give the sum in standard deviations from its mean.

    :param among: The gaps from which to take that mean and deviation.
    """
    total = np.zeros(len(doubts[0].entropy))
    for doubt in doubts:
        total += doubt.entropy + criterion.surprisal * doubt.surprisal
        total += criterion.ending * doubt.ending
    usual = total[among]
    # Rounding keeps true ties tied, whichever routine took the logarithms.
    return ((total - usual.mean()) / max(usual.std(), 1e-6)).round(8)


def cuts(
    doubts: Sequence[Doubt],
    symbols: Sequence[str],
    criteria: Criteria,
    threshold: float,
    syllables: bool = False,
) -> np.ndarray:
    """Cut each gap by the criterion that suits it. Any end of an utterance is given.

    :param syllables: Are all the symbols syllables? Chinese characters always are.
    """
    given = _beside(symbols, lambda symbol: symbol == END)
    syllabic = syllables | _beside(symbols, texts.is_chinese)
    usual = criteria.utterances if given.any() else criteria.running
    marks = given.copy()
    for criterion, gaps in [(usual, ~syllabic), (criteria.syllables, syllabic)]:
        among = gaps & ~given
        if among.any():
            found = evidence(*doubts, criterion=criterion, among=among)
            found[given] = found.max() + 1  # what lies next to an end is no peak
            peaks = boundaries.peaks(found) & (found > threshold)
            marks |= gaps & (peaks | (found > threshold + criterion.margin))
    return marks


def counted_onsets(
    symbols: Sequence[str], n: int, syllables: bool = False
) -> np.ndarray:
    """Cut with n-gram counts in place of the networks.

    Bigrams get criteria and a threshold of their own, tuned on the same texts.
    """
    criteria, threshold = (BIGRAMS, 0.0) if n == 2 else (NETWORKS, THRESHOLD)
    return cuts(counted_doubts(symbols, n), symbols, criteria, threshold, syllables)


def _beside(symbols: Sequence[str], test: Callable[[str], bool]) -> np.ndarray:
    """Mark the gaps on each side of the symbols that pass a test."""
    passed = set(filter(test, set(symbols)))
    before = np.fromiter((symbol in passed for symbol in symbols), bool)
    return before | np.roll(before, 1)
