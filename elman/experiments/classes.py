"""Lexical classes: predict the next word of short sentences, and look inside.

The paper leaves much open, so there are two named readings of it. ``run`` uses
``RECONSTRUCTION``; ``run(seed, **LITERAL)`` uses the other.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from elman import checks
from elman.experiments import lexicons
from elman.experiments.classes_measures import flatten
from elman.experiments.classes_measures import scores as scores
from elman.experiments.classes_measures import tree as tree
from elman.experiments.trial import Trial
from elman.grammar import Grammar
from elman.measures import encode, one_hot
from elman.network import SRN
from elman.paper import classes as paper
from elman.seeds import generator

Settings = Mapping[str, Any]

LITERAL: dict[str, Any] = {
    "templates": paper.TABLE_4,
    "n_sentences": paper.N_SENTENCES,
    "n_hidden": paper.N_HIDDEN,
    "passes": paper.PASSES,
    "feedback": "hidden",
    "bptt": 1,
    # The paper leaves the rest open.
    "lexicon": lexicons.lexicon(lexicons.FIGURE_9),
    "template_weights": None,
    "repeats": True,
    "loss": "squared",
    "learning_rate": 0.1,
    "rate_decay": 1.0,  # each pass's rate is this times the last one's
    "momentum": 0.0,
    "weight_range": {"W": 1.0, "U": 1.0, "V": 1.0, "b": 1.0, "c": 0.1},
    "biases": True,
    "target_margin": 0.0,  # 0.1 makes the targets 0.1 and 0.9
}
"""Figure 9's lexicon and the defaults of tlearn, with nothing tuned to the result."""

RECONSTRUCTION: dict[str, Any] = LITERAL | {
    "lexicon": lexicons.lexicon(lexicons.PARTLY_NESTED),
    "loss": "cross_entropy",
    "learning_rate": 0.04,
    "rate_decay": 0.5,
    "weight_range": 0.6,
}
"""The setting that best fitted the paper's printed evidence on calibration seeds."""

SETTINGS = RECONSTRUCTION
READINGS = {"literal": LITERAL, "reconstruction": RECONSTRUCTION}


def grammar(settings: Settings = SETTINGS) -> Grammar:
    """Make the sentence generator."""
    parts = "lexicon", "templates", "template_weights", "repeats"
    return Grammar(*(settings[name] for name in parts))


def stream(
    seed: int, settings: Settings = SETTINGS, purpose: str = "training"
) -> list[list[str]]:
    """Draw a seed's sentences. Each purpose gets different ones."""
    n_sentences = checks.whole("n_sentences", settings["n_sentences"], 1)
    rng = generator(seed, f"classes {purpose}")
    return grammar(settings).sample(n_sentences, rng)


def vocabulary(settings: Settings = SETTINGS) -> list[str]:
    """Name the input units: one for each word, and two spare, the last for *zog*."""
    words, spare = grammar(settings).words, list(paper.SPARE_BITS)
    if tuple(words) == paper.WORDS:
        return list(paper.BITS)
    while set(spare) & set(words):
        spare = [f"{name}'" for name in spare]
    return words + spare


def network(seed: int, settings: Settings = SETTINGS) -> SRN:
    """Make the untrained network, which carries its ``vocabulary``."""
    words = vocabulary(settings)
    design = {name: settings[name] for name in ("loss", "feedback", "weight_range")}
    sizes = len(words), settings["n_hidden"], len(words)
    net = SRN(*sizes, seed, biases=settings["biases"], **design)
    net.vocabulary = words
    return net


def train(
    net: SRN, sentences: list[list[str]], settings: Settings = SETTINGS, **more: Any
) -> SRN:
    """Teach a network to predict each next word. Further keywords go to ``fit``."""
    inputs = encode(flatten(sentences), net.vocabulary or [])
    targets, passes = np.roll(inputs, -1), checks.whole("passes", settings["passes"], 0)
    if margin := settings["target_margin"]:
        targets = margin + (1 - 2 * margin) * one_hot(targets, net.n_outputs)
    factors = [settings["learning_rate"], *[settings["rate_decay"]] * passes]
    rates = np.cumprod(factors)[:-1].tolist()
    rule = passes, rates, settings["momentum"], settings["bptt"]
    return net.fit(inputs, targets, *rule, **more)


def evaluate(
    net: SRN, sentences: list[list[str]], seed: int = 0, settings: Settings = SETTINGS
) -> Trial:
    """Run a network, with its weights frozen, on the joined sentences."""
    words = flatten(sentences)
    inputs = encode(words, net.vocabulary or [])
    return Trial.record(net, inputs, words, seed, settings, sentences)


def run(seed: int = 0, **overrides: Any) -> Trial:
    """Train one network and, as Elman did, run it on the same sentences once more.

    Keywords override ``SETTINGS``. Give ``lexicon`` and ``templates``, as for a
    :class:`~elman.grammar.Grammar`, to run the experiment on a language of your own.
    """
    if unknown := set(overrides) - set(SETTINGS):
        raise TypeError(f"no setting {min(unknown)!r}; there are {', '.join(SETTINGS)}")
    settings = SETTINGS | overrides
    if "templates" not in overrides and "NOUN-HUM" not in settings["lexicon"]:
        raise ValueError("a lexicon with classes of its own needs templates too")
    sentences = stream(seed, settings)
    net = train(network(seed, settings), sentences, settings)
    return evaluate(net, sentences, seed, settings)


def zog(trial: Trial, replaced: str = paper.REPLACED_WORD) -> Trial:
    """Run the frozen network on new sentences, with a novel word in one word's place.

    The novel word has the last spare unit, whose weights have never been trained.
    """
    if replaced not in trial.symbols:
        raise ValueError(f"{replaced!r} is not a word of this trial")
    novel = vocabulary(trial.settings)[-1]
    sentences = [
        [novel if word == replaced else word for word in sentence]
        for sentence in stream(trial.seed, trial.settings, "zog")
    ]
    return evaluate(trial.network, sentences, trial.seed, trial.settings)
