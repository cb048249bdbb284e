"""Letter sequences: predict a stream of the syllables ba, dii and guuu."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.cluster.vq import vq

from elman.claim import Claim
from elman.experiments.trial import Trial
from elman.network import SRN
from elman.paper import letters as paper
from elman.seeds import generator

SETTINGS: dict[str, Any] = {
    "n_consonants": paper.N_CONSONANTS,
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

CONSONANTS = tuple(paper.SYLLABLES)
CONSONANT_BIT, HIGH_BIT = map(paper.FEATURES.index, ("Consonant", "High"))
PLACES = ("b", "a1", "d", "i1", "i2", "g", "u1", "u2", "u3")
"""The nine places in a syllable: ``u2`` is the second u of guuu."""
FRAGMENT = "b" + paper.FIGURE_TARGETS
"""The stretch in the paper's figures, with the b that must have come before it."""


def expand(consonants: Iterable[str]) -> str:
    """Rewrite each consonant as its syllable."""
    return "".join(paper.SYLLABLES[consonant] for consonant in consonants)


def stream(n_consonants: int, rng: np.random.Generator) -> str:
    """Draw consonants with equal chances, and expand them."""
    if not isinstance(n_consonants, int | np.integer) or n_consonants <= 0:
        raise ValueError(f"n_consonants must be 1 or more, not {n_consonants!r}")
    return expand(rng.choice(CONSONANTS, n_consonants))


def encode(text: Sequence[str]) -> np.ndarray:
    """Give each letter's row of Table 1."""
    if unknown := set(text) - set(paper.CODES):
        raise ValueError(f"only b, d, g, a, i and u have codes, not {sorted(unknown)}")
    return np.array([paper.CODES[letter] for letter in text], dtype=float)


def evaluate(network: SRN, seed: int, settings: dict[str, Any] = SETTINGS) -> Trial:
    """Run a network on the seed's test stream, of 1,000 new syllables."""
    text = stream(paper.N_CONSONANTS, generator(seed, "letters test"))
    return Trial.record(network, encode(text), text, seed, settings)


def run(seed: int = 0, **overrides: Any) -> Trial:
    """Train one network and test it on new letters. Keywords override ``SETTINGS``."""
    settings = SETTINGS | overrides
    training = dict(settings)  # what is not taken out goes to fit, which checks it
    text = stream(training.pop("n_consonants"), generator(seed, "letters training"))
    design = {name: training.pop(name) for name in ("weight_range", "loss", "feedback")}
    network = SRN(6, training.pop("n_hidden"), 6, seed=seed, **design)
    inputs = encode(text)
    network.fit(inputs, np.roll(inputs, -1, axis=0), **training)
    return evaluate(network, seed, settings)


def places(text: Iterable[str]) -> list[str]:
    """Name each letter's place in its syllable, as in ``PLACES``."""
    names, count = [], 0
    for letter in text:
        count = 0 if letter in CONSONANTS else count + 1
        names.append(f"{letter}{count or ''}")
    return names


def ideal(text: Sequence[str]) -> np.ndarray:
    """Give the best possible prediction after each letter of a stream.

    It is the vowel if one is due, and otherwise the mean of the three consonants.
    """
    after = {
        place: encode(syllable[k + 1 : k + 2] or CONSONANTS).mean(axis=0)
        for syllable in paper.SYLLABLES.values()
        for k, place in enumerate(places(syllable))
    }
    return np.array([after[place] for place in places(text)])


def fragment_errors(network: SRN | None = None) -> np.ndarray:
    """Give each bit's squared error on ``FRAGMENT``: a network's, or else the ideal's.

    The network first reads the paper's sample, so that it starts in mid-stream.
    """
    text = paper.EXAMPLE[1] + FRAGMENT[:-1]
    outputs = ideal(text) if network is None else network.run(encode(text)).outputs
    targets = encode(paper.FIGURE_TARGETS)
    return np.square(outputs[-len(targets) :] - targets)


def steps(trial: Trial) -> pd.DataFrame:
    """Tabulate a trial, one row a step.

    ``place`` is the input's and ``due`` is the target's kind. ``error`` is squared
    and summed over the bits; ``bit 1`` and ``bit 4`` are two of its six terms.
    ``right`` says that the letter nearest to the output is the vowel that is due,
    or any consonant if a consonant is due.
    """
    codes = encode(list(paper.CODES))
    guess = codes[vq(trial.outputs.astype(float), codes)[0]]
    consonant = trial.targets[:, CONSONANT_BIT] == 1
    squares = np.square(trial.outputs - trial.targets)
    exact = (guess == trial.targets).all(axis=1)
    return pd.DataFrame(
        {
            "place": places(trial.symbols),
            "due": np.where(consonant, "consonant", "vowel"),
            "error": trial.error,
            "bit 1": squares[:, CONSONANT_BIT],
            "bit 4": squares[:, HIGH_BIT],
            "right": np.where(consonant, guess[:, CONSONANT_BIT] == 1, exact),
        }
    )


def errors(trial: Trial) -> dict[str, float]:
    """Give the mean error where a ``consonant`` is due, and where a ``vowel`` is."""
    return steps(trial).groupby("due")["error"].mean().to_dict()


def consonant_expected(trial: Trial) -> pd.Series:
    """Give the mean output on the Consonant bit after each of ``PLACES``."""
    output = pd.Series(trial.outputs[:, CONSONANT_BIT], places(trial.symbols), float)
    return output.groupby(level=0).mean().reindex(PLACES)


def _vowels_easy(trial: Trial) -> tuple[float, bool]:
    error = errors(trial)
    limit = min(_PAPER_VOWELS, error["consonant"] / 2)
    return error["vowel"], bool(error["vowel"] <= limit)


def _counts(trial: Trial) -> tuple[float, bool]:
    worst = steps(trial).groupby("place")["right"].mean().min()
    return worst, bool(worst >= 0.95)


def _expects_consonant(trial: Trial) -> tuple[float, bool]:
    due = steps(trial).query("due == 'consonant'")
    worst = due.groupby("place")["bit 1"].mean().max()
    return worst, bool(worst <= _PAPER_TIMING)


def _shared_bit_easier(trial: Trial) -> tuple[float, bool]:
    table = steps(trial)
    ratio = table["bit 1"].mean() / table["bit 4"].mean()
    return ratio, bool(ratio <= 0.5)


def _needs_context(trial: Trial) -> tuple[float, bool]:
    worst, counts = _counts(run(trial.seed, **{**trial.settings, "feedback": "none"}))
    return worst, _counts(trial)[1] and not counts


_AT_CONSONANT = np.isin(list(paper.FIGURE_TARGETS), CONSONANTS)
_PAPER_VOWELS = float(np.array(paper.FIGURE_4)[~_AT_CONSONANT].mean())
_PAPER_TIMING = np.array(paper.FIGURE_5A)[_AT_CONSONANT].max()

CLAIMS = (
    Claim(
        id="L1",
        page="188",
        statement="On a new stream, vowels are easy to predict and consonants hard.",
        paper=f"{_PAPER_VOWELS:.2f}",
        statistic="summed squared error on vowels",
        test="no more than the paper's, and at most half the error on consonants",
        check=_vowels_easy,
    ),
    Claim(
        id="L2",
        page="188",
        statement="The network knows which vowel follows, and how many times.",
        statistic="share of right guesses at the worst of the nine places",
        test="at least 0.95",
        check=_counts,
    ),
    Claim(
        id="L3",
        page="189",
        statement="It knows when a consonant is due, though not which.",
        paper=f"at most {_PAPER_TIMING:.2f}",
        statistic="error on bit 1 when a consonant is due, after the hardest syllable",
        test="no more than the paper's largest",
        check=_expects_consonant,
    ),
    Claim(
        id="L4",
        page="189",
        statement="Bit 1, which consonants share, has less error than bit 4.",
        paper=f"{np.mean(paper.FIGURE_5A) / np.mean(paper.FIGURE_5B):.2f}",
        statistic="mean error on bit 1 over mean error on bit 4",
        test='at most 0.5 (the text says "at every step", which Figure 5 contradicts)',
        check=_shared_bit_easier,
    ),
    Claim(
        id="L5",
        page="189",
        statement="A network with no context could not count the vowels.",
        statistic="L2's statistic, for a network trained alike but with no context",
        test="that network fails L2, and the one with context passes",
        check=_needs_context,
    ),
)
