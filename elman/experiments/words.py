"""Discovering words: predict the next letter of sentences that have no spaces."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from elman.experiments.trial import Trial
from elman.experiments.words_claims import CLAIMS as CLAIMS
from elman.experiments.words_grammar import GRAMMAR as GRAMMAR
from elman.experiments.words_measures import encode, letter_errors, spell
from elman.network import SRN
from elman.paper import words as paper
from elman.seeds import generator

SETTINGS: dict[str, Any] = {
    "n_sentences": paper.N_SENTENCES,
    "n_hidden": paper.LAYERS[1],
    "passes": paper.PASSES,
    # The paper leaves the rest open. These three had the best median ROC area on
    # seeds 1000 to 1009, of rates 0.03, 0.1, 0.3; momenta 0, 0.9; ranges 0.5, 1.
    "learning_rate": 0.1,
    "momentum": 0.9,
    "weight_range": 0.5,
    "loss": "squared",
    "feedback": "hidden",
}
FITTED: frozenset[str] = frozenset({"W3"})
"""The claims on whose statistics the settings were tuned."""


def stream(
    seed: int, purpose: str = "training", n_sentences: int = paper.N_SENTENCES
) -> list[list[str]]:
    """Draw a seed's sentences for one purpose, ``"training"`` or ``"test"``."""
    return [list(sentence) for sentence in _draw(seed, purpose, n_sentences)]


@lru_cache(maxsize=64, typed=True)  # drawing takes longer than training
def _draw(seed: int, purpose: str, n_sentences: int) -> list[list[str]]:
    return GRAMMAR.sample(n_sentences, generator(seed, f"words {purpose}"))


def evaluate(
    network: SRN,
    sentences: Sequence[Sequence[str]],
    seed: int = 0,
    settings: dict[str, Any] = SETTINGS,
) -> Trial:
    """Run a network on some sentences. The last letter's target is the first."""
    text = spell(sentences)
    return Trial.record(network, encode(text), text, seed, settings, sentences)


def run(seed: int = 0, **overrides: Any) -> Trial:
    """Train one network and test it on new sentences.

    Keywords override ``SETTINGS``.
    """
    settings = SETTINGS | overrides
    training = dict(settings)  # what is not taken out goes to fit, which checks it
    inputs = encode(spell(stream(seed, "training", training.pop("n_sentences"))))
    design = {name: training.pop(name) for name in ("weight_range", "loss", "feedback")}
    network = SRN(5, training.pop("n_hidden"), 5, seed=seed, **design)
    network.fit(inputs, np.roll(inputs, -1, axis=0), **training)
    return evaluate(network, stream(seed, "test"), seed, settings)


def passage_error(network: SRN, passage: Sequence[str] = paper.PASSAGE) -> np.ndarray:
    """Give the error in predicting each letter of a passage, Figure 6's by default.

    The network first reads a sentence, so that it meets the passage in mid-stream.
    """
    trial = evaluate(network, [["the", "girl", "played", "happily"], passage])
    return letter_errors(trial)["error"].to_numpy()[-len("".join(passage)) :]
