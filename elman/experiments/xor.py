"""Exclusive-or in time: predict a stream in which every third bit follows a rule.

Step ``t`` reads bit ``t`` and predicts bit ``t + 1``. The predictable bit is thus
the target at steps 1, 4, 7, ..., counting from 0.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
from scipy.spatial.distance import pdist

from elman.claim import Claim
from elman.experiments.trial import Trial
from elman.measures import type_means
from elman.network import SRN
from elman.paper import xor as paper
from elman.seeds import CALIBRATION, generator
from elman.training import fit_many

SETTINGS: dict[str, Any] = {
    "n_bits": paper.N_BITS,
    "n_hidden": paper.N_HIDDEN,
    "passes": paper.PASSES,
    # The paper leaves the rest open. These are SRN's defaults: nothing is tuned.
    "learning_rate": 0.1,
    "momentum": 0.0,
    "weight_range": 0.5,
    "loss": "squared",
    "feedback": "hidden",
}
FITTED: frozenset[str] = frozenset()
"""The claims on whose statistics the settings were tuned."""

WINDOW = len(paper.FIGURE_3)
N_TEST_BITS = paper.N_WINDOWS * WINDOW

PHASES = ("second bit", "XOR bit", "first bit")
"""What is being predicted at steps 0, 1 and 2, and so on in turn."""
CHANCE = 0.25
"""The squared error of always answering 0.5, which is the least on a fair coin."""
IDEAL = (CHANCE, 0.0, CHANCE)
"""The least possible error in each phase."""
PAIRS = ("00", "01", "10", "11")


def stream(n_bits: int, rng: np.random.Generator) -> np.ndarray:
    """Draw a stream of triples: two random bits, then their exclusive-or."""
    if not isinstance(n_bits, int | np.integer) or n_bits <= 0 or n_bits % 3:
        raise ValueError(f"n_bits must be a positive multiple of 3, not {n_bits!r}")
    first, second = rng.integers(2, size=(2, n_bits // 3))
    return np.column_stack([first, second, first ^ second]).ravel()


def evaluate(network: SRN, seed: int, settings: dict[str, Any] = SETTINGS) -> Trial:
    """Run a network on the seed's test stream, which starts on a first bit."""
    bits = stream(N_TEST_BITS, generator(seed, "xor test"))
    inputs, symbols = bits[:, None].astype(float), bits.astype(str).tolist()
    return Trial.record(network, inputs, symbols, seed, settings)


def run(seed: int = 0, **overrides: Any) -> Trial:
    """Train one network and test it on new bits. Keywords override ``SETTINGS``."""
    return run_many([seed], **overrides)[0]


def run_many(seeds: Iterable[int], **overrides: Any) -> list[Trial]:
    """Give ``run``'s trial for each seed, faster, by training side by side."""
    seeds, settings = list(seeds), SETTINGS | overrides
    training = dict(settings)  # what is not taken out goes to fit, which checks it
    n_bits, n_hidden = training.pop("n_bits"), training.pop("n_hidden")
    design = {name: training.pop(name) for name in ("weight_range", "loss", "feedback")}
    streams = [stream(n_bits, generator(seed, "xor training")) for seed in seeds]
    networks = [SRN(1, n_hidden, 1, seed=seed, **design) for seed in seeds]
    fit_many(networks, streams, [np.roll(bits, -1) for bits in streams], **training)
    return [
        evaluate(network, seed, settings)
        for network, seed in zip(networks, seeds, strict=True)
    ]


def fold(values: Sequence[float] | np.ndarray, period: int = 3) -> np.ndarray:
    """Average the values that lie ``period`` steps apart: by phase, by default."""
    return np.reshape(values, (-1, period)).mean(axis=0)


def recent_bits(trial: Trial, n: int) -> list[str]:
    """Give the last ``n`` inputs at each step, oldest first; fewer at the start."""
    text = "".join(trial.symbols)
    return [text[max(end - n, 0) : end] for end in range(1, len(text) + 1)]


def agreement(trial: Trial) -> np.ndarray:
    """Give, by phase, how often the rounded output is the last two inputs' XOR."""
    bits = np.array(trial.symbols) == "1"
    agrees = (trial.outputs[:, 0] > 0.5) == (bits ^ np.roll(bits, 1))
    return fold(agrees[3:])  # the very first input has none before it


def answers(trial: Trial) -> np.ndarray:
    """Give the mean output after each of ``PAIRS``, whatever the phase."""
    return type_means(trial.outputs[1:], recent_bits(trial, 2)[1:])[1][:, 0]


def has_learnt(trial: Trial) -> bool:
    """Say whether the XOR bit's error is 0.05 below chance and both other phases."""
    second, xor, first = fold(trial.error)
    return bool(xor <= min(CHANCE, first, second) - 0.05)


def responses(network: SRN) -> np.ndarray:
    """Give the settled mean hidden state on 000..., 111... and 0101..., a row each."""
    probes = np.tile([[0, 0], [1, 1], [0, 1]], 30)
    return np.array([network.run(bits).hidden[-12:].mean(axis=0) for bits in probes])


def frequency_contrast(network: SRN) -> np.ndarray:
    """Give the margin by which each unit tells both runs from alternation.

    Either direction counts, since turning a unit's activity upside down gives an
    equivalent network. The margin is negative if alternation lies between the runs.
    """
    zeros, ones, alternating = responses(network)
    low, high = np.minimum(zeros, ones), np.maximum(zeros, ones)
    return np.maximum(low - alternating, alternating - high)


def pair_code(trial: Trial) -> np.ndarray:
    """Give the mean hidden state after each of ``PAIRS``, when the XOR bit is due."""
    return type_means(trial.hidden[1::3], recent_bits(trial, 2)[1::3])[1]


def gap(code: np.ndarray) -> float:
    """Give the distance from 00 to 11, or from 01 to 10 if less, over the largest.

    It is 0 for a code that merges two pairs with the same answer.
    """
    distances = pdist(code)
    return float(min(distances[2], distances[3]) / distances.max())


@cache
def static_codes(seeds: range = CALIBRATION[:20]) -> tuple[np.ndarray, ...]:
    """Give the hidden codes of 2-2-1 networks that see both bits at once.

    Networks that do not solve the problem are left out.
    """
    pairs = np.array([list(pair) for pair in PAIRS], dtype=float)
    truth = pairs.sum(axis=1) % 2
    networks = [SRN(2, 2, 1, seed=seed, feedback="none") for seed in seeds]
    inputs, targets = [pairs] * len(seeds), [truth] * len(seeds)
    fit_many(networks, inputs, targets, passes=10_000, learning_rate=0.5)
    traces = [network.run(pairs) for network in networks]
    return tuple(t.hidden for t in traces if abs(t.outputs[:, 0] - truth).max() < 0.2)


def _dips(trial: Trial) -> tuple[float, bool]:
    return fold(trial.error)[1], has_learnt(trial)


def _rule_everywhere(trial: Trial) -> tuple[float, bool]:
    lowest = agreement(trial).min()
    return lowest, bool(lowest >= 0.8)


def _frequency_detectors(trial: Trial) -> tuple[float, bool]:
    weaker = float(frequency_contrast(trial.network).min())
    return weaker, weaker >= 0.2


def _unlike_static(trial: Trial) -> tuple[float, bool]:
    ours = gap(pair_code(trial))
    return ours, has_learnt(trial) and ours > max(map(gap, static_codes()))


CLAIMS = (
    Claim(
        id="X1",
        page="186",
        statement="Error dips at every third step, where the XOR bit is due.",
        paper=f"{fold(paper.FIGURE_3)[1]:.2f}",
        statistic="squared error on the XOR bit",
        test="at least 0.05 below chance (0.25) and below the error on each other bit",
        check=_dips,
    ),
    Claim(
        id="X2",
        page="186",
        statement="The network predicts the XOR of the last two bits at every step.",
        statistic="agreement of the rounded output with that XOR, in the worst phase",
        test="at least 0.8, where plain OR scores 0.75",
        check=_rule_everywhere,
    ),
    Claim(
        id="X3",
        page="186-187",
        statement="One hidden unit detects runs of equal bits, the other alternation.",
        statistic="the weaker unit's margin between 0101... and both 000... and 111...",
        test="at least 0.2, in either direction",
        check=_frequency_detectors,
    ),
    Claim(
        id="X4",
        page="187",
        statement="The solution is unlike that of a network shown both bits at once.",
        statistic="gap between the hidden states of two pairs with the same answer",
        test="X1 holds, and the gap is wider than in every static network that learns",
        check=_unlike_static,
    ),
)
