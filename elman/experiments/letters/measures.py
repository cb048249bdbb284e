"""What is measured on a trial, place by place in the syllable."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy.cluster.vq import vq

from elman.experiments.letters.simulation import CONSONANTS, run
from elman.measures import type_means
from elman.paper import letters as paper
from elman.trial import Trial

CONSONANT_BIT, HIGH_BIT = map(paper.FEATURES.index, ("Consonant", "High"))
PLACES = ("b", "a1", "d", "i1", "i2", "g", "u1", "u2", "u3")
"""The nine places in a syllable: ``u2`` is the second u of guuu."""
FRAGMENT = "b" + paper.FIGURE_TARGETS
"""The stretch in the paper's figures, with the b that must have come before it."""


def places(text: Iterable[str]) -> list[str]:
    """Name each letter's place in its syllable, as in ``PLACES``."""
    names, count = [], 0
    for letter in text:
        count = 0 if letter in CONSONANTS else count + 1
        names.append(f"{letter}{count or ''}")
    return names


def _codes(trial: Trial) -> pd.DataFrame:
    """The code that a trial gave each letter, which need not be the paper's."""
    letters, codes = type_means(trial.targets, trial.symbols[1:] + trial.symbols[:1])
    return pd.DataFrame(codes, letters)


def ideal(trial: Trial, text: Sequence[str]) -> np.ndarray:
    """Give the best possible prediction after each letter, in a trial's code.

    It is the vowel if one is due, and otherwise the mean of the three consonants.
    """
    codes = _codes(trial)
    after = {
        place: codes.loc[list(syllable[k + 1 : k + 2] or CONSONANTS)].mean()
        for syllable in paper.SYLLABLES.values()
        for k, place in enumerate(places(syllable))
    }
    return np.array([after[place] for place in places(text)])


def best_without_memory(trial: Trial) -> Trial:
    """Answer each letter of a trial with the mean of the targets that follow it."""
    best = dict(zip(*type_means(trial.targets, trial.symbols), strict=True))
    return replace(trial, outputs=np.array([best[letter] for letter in trial.symbols]))


@lru_cache(maxsize=1)  # two claims ask for it in turn
def without_context(trial: Trial) -> Trial:
    """Repeat a trial with a network that has no context."""
    return run(trial.seed, **trial.settings.but(feedback="none"))


def fragment_errors(trial: Trial, best: bool = False) -> np.ndarray:
    """Give each bit's squared error on ``FRAGMENT``: the network's, or the ``best``.

    The network first reads the paper's sample, so that it starts in mid-stream.
    """
    text = paper.EXAMPLE[1] + FRAGMENT
    codes = _codes(trial).loc[list(text)].to_numpy()
    outputs = ideal(trial, text) if best else trial.network.run(codes).outputs
    return np.square(outputs[:-1] - codes[1:])[-len(paper.FIGURE_TARGETS) :]


def steps(trial: Trial) -> pd.DataFrame:
    """Tabulate a trial, one row a step.

    ``place`` is the input's and ``due`` is the target's kind. ``error`` is squared
    and summed over the bits; ``bit 1`` and ``bit 4`` are two of its six terms.
    ``right`` says that the letter nearest to the output is the vowel that is due,
    or any consonant if a consonant is due.
    """
    codes, following = _codes(trial), np.roll(trial.symbols, -1)
    guess = codes.index[vq(trial.outputs.astype(float), codes.to_numpy())[0]]
    consonant = np.isin(following, CONSONANTS)
    squares = np.square(trial.outputs - trial.targets)
    return pd.DataFrame(
        {
            "place": places(trial.symbols),
            "due": np.where(consonant, "consonant", "vowel"),
            "error": trial.error,
            "bit 1": squares[:, CONSONANT_BIT],
            "bit 4": squares[:, HIGH_BIT],
            "right": np.where(consonant, guess.isin(CONSONANTS), guess == following),
        }
    )


def errors(trial: Trial) -> dict[str, float]:
    """Give the mean error where a ``consonant`` is due, and where a ``vowel`` is."""
    return steps(trial).groupby("due")["error"].mean().to_dict()
