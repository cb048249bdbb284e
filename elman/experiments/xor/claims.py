"""What the paper claims about XOR, and the test of each claim."""

import numpy as np

from elman.claim import Claim
from elman.experiments.xor import measures
from elman.experiments.xor.window import PASSES, named_rightly
from elman.paper import xor as paper
from elman.trial import Trial


def _dips(trial: Trial) -> tuple[float, bool]:
    return measures.fold(trial.error)[1], measures.has_learnt(trial)


def _rule_everywhere(trial: Trial) -> tuple[float, bool]:
    lowest = measures.agreement(trial).min()
    return lowest, bool(lowest >= 0.8)


def _two_detect(states: np.ndarray) -> tuple[float, bool]:
    best_two = sorted(measures.contrast(states))[-2:]
    return best_two[0], len(best_two) == 2 and best_two[0] >= measures.DETECTS


def _detectors(trial: Trial) -> tuple[float, bool]:
    return _two_detect(measures.responses(trial.network))


def _detectors_on_average(trial: Trial) -> bool:
    means = measures.responses(trial.network).mean(axis=1, keepdims=True)
    return _detectors(trial)[1] and _two_detect(means)[1]


def _unlike_static(trial: Trial) -> tuple[float, bool]:
    ours = measures.gap(measures.pair_code(trial))
    codes = measures.static_codes(trial.network.n_hidden)
    static = max(map(measures.gap, codes), default=1)
    return ours, ours >= static + 0.1


def _window_is_rigid(trial: Trial) -> tuple[float, bool]:
    passes = PASSES if trial.settings.passes else 0  # an untrained control stays so
    taught, shifted = named_rightly(trial.seed, passes)
    return shifted, taught >= 0.95 and shifted <= 0.25


CLAIMS = (
    Claim(
        id="X1",
        name="Error dips on the XOR bit",
        page="186",
        statement="Error dips at every third step, where the XOR bit is due.",
        evidence="xor.ipynb#The-dip-of-Figure-3",
        printed=float(measures.fold(paper.FIGURE_3)[1]),
        margin=0.025,  # a tenth of the way from chance to the ideal
        statistic="squared error on the XOR bit",
        test="at least 0.05 below chance (0.25) and below the error on each other bit",
        check=_dips,
    ),
    Claim(
        id="X2",
        name="The rule is tried everywhere",
        page="186",
        statement="The network predicts the XOR of the last two bits at every step.",
        evidence="xor.ipynb#A-rule-with-no-sense-of-place",
        statistic="agreement of the rounded output with that XOR, in the worst phase",
        test="at least 0.8, where plain OR scores 0.75",
        check=_rule_everywhere,
    ),
    Claim(
        id="X3",
        name="Two frequency detectors",
        page="186-187, 207",
        statement="One hidden unit detects runs of equal bits, the other alternation.",
        evidence="xor.ipynb#Frequency-detectors",
        statistic=(
            "how far the weaker unit goes, at its peak on 0101..., "
            "beyond all that it does on 000... and 111..."
        ),
        test="at least 0.2, in either direction",
        check=_detectors,
        revised=(
            'Page 207 calls the solution "detection of state changes". Our first test, '
            "now the strict one, averaged over 0101..., and so halved the response of "
            "a unit that fires on one of the two changes."
        ),
        strict_test="also with each unit's activity averaged over each pattern",
        strict=_detectors_on_average,
    ),
    Claim(
        id="X4",
        name="Unlike static XOR",
        page="187",
        statement="The solution is unlike that of a network shown both bits at once.",
        evidence="small_simulations.ipynb#The-static-solution",
        statistic="gap between the hidden states of two pairs with the same answer",
        test="at least 0.1 wider than in every static network that learns",
        check=_unlike_static,
        revised=(
            "Static networks close the gap, so we ask for a margin over theirs. "
            "The test also asked for X1, and so counted that result twice."
        ),
    ),
    Claim(
        id="A3",
        name="A window does not generalise",
        page="181",
        statement=(
            "A network with a window on time can be taught that shifted patterns are "
            "alike, but does not carry that over to new ones."
        ),
        evidence="small_simulations.ipynb#A-window-in-place-of-a-memory",
        statistic="share of shifted copies named, for shapes taught in one place only",
        test="at most 0.25, by a network that names 95% of what it was taught",
        check=_window_is_rigid,
        revised="It was added after the other claims had been tested.",
    ),
)
