"""What the paper claims about letter sequences, and the test of each claim."""

from functools import lru_cache, partial

import numpy as np
import pandas as pd

from elman.claim import Claim
from elman.experiments.letters import measures
from elman.experiments.letters.simulation import CONSONANTS
from elman.paper import letters as paper
from elman.trial import Trial

_AT_CONSONANT = np.isin(list(paper.FIGURE_TARGETS), CONSONANTS)
_PAPER_VOWELS = float(np.array(paper.FIGURE_4)[~_AT_CONSONANT].mean())
_FIGURE_5A = pd.Series(paper.FIGURE_5A, measures.places(measures.FRAGMENT[:-1]))
_PAPER_TIMING = _FIGURE_5A.groupby(level=0).mean().max()
_PAPER_RATIO = float(np.mean(paper.FIGURE_5A) / np.mean(paper.FIGURE_5B))
_PAPER_LOWER = float(np.less(paper.FIGURE_5A, paper.FIGURE_5B).mean())

# The claims are put to one trial after another, and most need its table.
_steps = lru_cache(maxsize=2)(measures.steps)


def _vowels_easy(trial: Trial) -> tuple[float, bool]:
    error = measures.errors(trial)
    forgetful = measures.errors(measures.best_without_memory(trial))
    limit = min(error["consonant"] / 2, forgetful["vowel"] - 0.05)
    return error["vowel"], error["vowel"] <= limit


def _vowels_as_printed(trial: Trial) -> bool:
    error, holds = _vowels_easy(trial)
    return holds and error <= _PAPER_VOWELS


def _right_after(trial: Trial, consonants: bool) -> tuple[float, bool]:
    """Judge the guesses at the worst place: after a consonant, or after a vowel."""
    right = _steps(trial).groupby("place")["right"].mean()
    worst = right[right.index.isin(CONSONANTS) == consonants].min()
    return worst, bool(worst >= 0.95)


def _expects_consonant(trial: Trial) -> tuple[float, bool]:
    worst = _steps(trial).groupby("place")["bit 1"].mean().max()
    return worst, bool(worst <= 0.125)


def _shared_bit_easier(trial: Trial) -> tuple[float, bool]:
    table = _steps(trial)
    ratio = table["bit 1"].mean() / table["bit 4"].mean()
    return ratio, bool(ratio <= 0.5)


def _always_easier(trial: Trial) -> tuple[float, bool]:
    error = measures.fragment_errors(trial)
    lower = error[:, measures.CONSONANT_BIT] < error[:, measures.HIGH_BIT]
    return lower.mean(), bool(lower.all())


def _needs_context(trial: Trial) -> tuple[float, bool]:
    worst, counts = _right_after(measures.without_context(trial), consonants=False)
    return worst, not counts


def _learns_pairs(trial: Trial) -> tuple[float, bool]:
    control = measures.without_context(trial)
    constant = control.targets.var(axis=0).sum()  # the error of the best fixed answer
    best = measures.best_without_memory(control).error.mean()
    share = (constant - control.error.mean()) / (constant - best)
    return share, bool(share >= 0.9)


CLAIMS = (
    Claim(
        id="L1",
        name="Vowels are easy",
        page="188",
        statement="On a new stream, vowels are easy to predict and consonants hard.",
        evidence="letters.ipynb#Error-marks-the-syllables",
        printed=_PAPER_VOWELS,
        margin=0.03,  # a tenth of the way from the best with no memory to the ideal
        statistic="summed squared error on vowels",
        test=(
            "at most half the error on consonants, "
            "and 0.05 below that of the best predictor with no memory"
        ),
        check=_vowels_easy,
        revised="A baseline takes the place of the value from Elman's one run.",
        strict_test="also, no more than the paper's",
        strict=_vowels_as_printed,
    ),
    Claim(
        id="L2",
        name="Vowels are counted",
        page="188",
        statement="The network knows how many times the vowel comes.",
        evidence="letters.ipynb#Take-the-context-away",
        statistic="share of right guesses at the worst of the six places after a vowel",
        test="at least 0.95",
        check=partial(_right_after, consonants=False),
        revised="Knowing which vowel comes is a claim of its own, L6.",
    ),
    Claim(
        id="L3",
        name="A consonant is foreseen",
        page="189",
        statement="It knows when a consonant is due.",
        evidence="letters.ipynb#Knowing-part-of-the-answer",
        printed=_PAPER_TIMING,
        margin=0.025,  # a tenth of the way from answering 0.5 to the ideal
        statistic="error on bit 1, Consonant, at the worst of the nine places",
        test="at most 0.125, which is half the error of answering 0.5",
        check=_expects_consonant,
        revised=(
            "A baseline takes the place of the value from Elman's one run, "
            "and a false alarm counts as a miss does."
        ),
        strict_test="no more than the paper's",
        strict=lambda trial: _expects_consonant(trial)[0] <= _PAPER_TIMING,
    ),
    Claim(
        id="L4",
        name="The shared bit is easier",
        page="189",
        statement="Bit 1, which consonants share, has much less error than bit 4.",
        evidence="letters.ipynb#Knowing-part-of-the-answer",
        printed=_PAPER_RATIO,
        margin=0.1,  # a tenth of the way from no difference to the ideal
        statistic="mean error on bit 1 over mean error on bit 4",
        test="at most 0.5",
        check=_shared_bit_easier,
    ),
    Claim(
        id="L5",
        name="Counting needs context",
        page="189",
        statement="A network with no context could not count the vowels.",
        evidence="letters.ipynb#Take-the-context-away",
        statistic="L2's statistic, for a network trained alike but with no context",
        test="that network fails L2",
        check=_needs_context,
        revised="That a network with a context can count is L2, and is left to it.",
    ),
    Claim(
        id="L6",
        name="The vowel is foreseen",
        page="188",
        statement="After a consonant, the network knows which vowel follows.",
        evidence="letters.ipynb#Error-marks-the-syllables",
        statistic="share of right guesses after the hardest consonant",
        test="at least 0.95",
        check=partial(_right_after, consonants=True),
        revised="It was split from L2.",
    ),
    Claim(
        id="L7",
        name="The shared bit is always easier",
        page="189",
        statement="Bit 1 has less error than bit 4 at every step.",
        evidence="letters.ipynb#Knowing-part-of-the-answer",
        printed=_PAPER_LOWER,
        margin=0.1,  # two of the twenty steps are too close to call in the figure
        statistic="share of the twenty steps of Figure 5 at which bit 1 has less error",
        test="all twenty, as the text says, though the figure itself falls short",
        check=_always_easier,
        aside="Elman's own Figure 5 fails it, so a faithful copy would fail too.",
        revised='It was split from L4, which cannot test "at all points in time".',
    ),
    Claim(
        id="L8",
        name="Pairs need no context",
        page="189",
        statement="A network with no context could learn which letter follows which.",
        evidence="letters.ipynb#Take-the-context-away",
        statistic=(
            "share of the way from the best fixed answer's error to the least "
            "possible with no memory, for a network trained alike but with no context"
        ),
        test="at least 0.9",
        check=_learns_pairs,
        revised="It was added as the half of Elman's remark that L5 leaves out.",
    ),
)
