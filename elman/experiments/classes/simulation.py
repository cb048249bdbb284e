"""The stream, the network and its training, and the novel word."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np

from elman import checks
from elman.experiments.classes.readings import MARKER, SETTINGS, ClassSettings
from elman.measures import encode, one_hot
from elman.network import SRN
from elman.paper import classes as paper
from elman.seeds import generator
from elman.settings import Settings, origin
from elman.trial import Trial

Sentences = Sequence[Sequence[str]]


def flatten(sentences: Iterable[Sequence[str]]) -> list[str]:
    """Join sentences into one stream, with no mark between them."""
    return list(chain.from_iterable(sentences))


def vocabulary(settings: ClassSettings = SETTINGS) -> list[str]:
    """Name the input units: one for each word, and two spare, the last for *zog*.

    Among the paper's words, a marker takes the other spare unit.
    """
    words, spare = settings.grammar.words, list(paper.SPARE_BITS)
    if set(words) == set(paper.WORDS):
        return list(paper.BITS)
    if set(words) == {*paper.WORDS, MARKER}:
        return [MARKER if bit == spare[0] else bit for bit in paper.BITS]
    while set(spare) & set(words):
        spare = [f"{name}'" for name in spare]
    return words + spare


def stream(
    seed: int, settings: ClassSettings = SETTINGS, purpose: str = "training"
) -> list[list[str]]:
    """Draw a seed's sentences. Each purpose gets different ones."""
    n_sentences = checks.whole("n_sentences", settings.n_sentences, 1)
    return settings.grammar.sample(n_sentences, generator(seed, f"classes {purpose}"))


def network(seed: int, settings: ClassSettings = SETTINGS) -> SRN:
    """Make the untrained network, which carries its ``vocabulary``."""
    words = vocabulary(settings)
    net = settings.network(len(words), len(words), seed)
    net.vocabulary = words
    return net


def train(net: SRN, sentences: Sentences, **more: Any) -> SRN:
    """Teach a network to predict each next word. Further keywords go to ``fit``."""
    _, settings = origin(net)
    inputs = encode(flatten(sentences), net.vocabulary or [])
    targets = np.roll(inputs, -1)
    if margin := settings.target_margin:
        targets = margin + (1 - 2 * margin) * one_hot(targets, net.n_outputs)
    return net.fit(inputs, targets, **settings.training, **more)


def evaluate(
    net: SRN,
    sentences: Sentences,
    seed: int | None = None,
    settings: Settings | None = None,
) -> Trial:
    """Run a network, with its weights frozen, on the joined sentences."""
    words = flatten(sentences)
    inputs = encode(words, net.vocabulary or [])
    return Trial.record(net, inputs, words, seed, settings, sentences)


def run(seed: int = 0, **overrides: Any) -> Trial:
    """Train one network and, as Elman did, run it on the same sentences once more.

    Keywords override ``SETTINGS``. Give ``lexicon`` and ``templates``, as for a
    :class:`~elman.grammar.Grammar`, to run the experiment on a language of your own;
    or give a ready-made ``language``.
    """
    settings = SETTINGS.but("classes.run", **overrides)
    if "templates" not in overrides and "NOUN-HUM" not in settings.lexicon:
        raise ValueError("a lexicon with classes of its own needs templates too")
    sentences = stream(seed, settings)
    return evaluate(train(network(seed, settings), sentences), sentences)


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
