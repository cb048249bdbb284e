"""A trained network, with what it needs to read a new text."""

import os
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from elman import checks, model_file, running
from elman import text as texts
from elman.language_model import corpus, kneser_ney, layout, learning
from elman.language_model.corpus import Text
from elman.network import SRN
from elman.seeds import generator
from elman.text import END, RARE, prediction, tables

_CELLS = 8_000_000  # the probabilities held at once


class Report(NamedTuple):
    """How a model did on the end of its text, from which it did not learn."""

    learnt: int
    """The tokens that it learnt from."""
    held_out: int
    """The tokens held out."""
    coverage: float
    """The share of those that are in the vocabulary."""
    perplexity: float
    """The network's perplexity on them, as :meth:`LanguageModel.perplexity` has it."""
    kneser_ney: float
    """A Kneser-Ney 4-gram's, with the same text, vocabulary and tokens."""


class LanguageModel:
    """A network that gives a probability to each next word.

    Its methods take a *text*: a string, a list of tokens, or a list of utterances that
    are each a list of tokens.

    :param network: One that :meth:`train`, or ``cluster.run``, has made.
    """

    def __init__(self, network: SRN) -> None:
        self.network = network
        """The :class:`~elman.network.SRN` itself."""
        self.vocabulary = prediction.vocabulary_of(network)
        """The token of each unit, commonest first, and then ``text.RARE``."""
        if network.output != "softmax":
            raise ValueError("this is not a language model: make one with elman train")
        self.splitting = prediction.splitting_of(network)
        """How it splits a text."""
        self.report: Report | None = None
        """What :meth:`train` measured, if anything was held out. It is not saved."""

    @classmethod
    def train(
        cls,
        text: Text,
        seed: int = 0,
        *,
        keep_case: bool = False,
        spaced: bool = False,
        lines: bool = False,
        hidden: int | None = None,
        **overrides: Any,
    ) -> Self:
        """Learn from all but the end of a text, and measure perplexity on that end.

        Lists of tokens are taken as they are, capitals and all.

        :param keep_case: Treat *Rose* and *rose* as different words.
        :param spaced: Take whatever lies between spaces as a word.
        :param lines: Take each line as an utterance, and learn where they end.
        :param hidden: The command's name for ``n_hidden``.
        :param overrides: Changes to ``SETTINGS``, such as ``held_out=0``.
        """
        changes = prediction.changes(hidden, overrides)
        settings = learning.SETTINGS.but("LanguageModel.train", **changes)
        tokens, splitting = corpus.for_training(text, keep_case, spaced, lines)
        prediction.check_length(tokens, splitting)
        learnt, held_out = corpus.parts(tokens, splitting.lines, settings.held_out)

        seen = corpus.joined(learnt)
        vocabulary = texts.vocabulary(seen, settings.vocabulary, least=2)
        if not set(vocabulary) - {END, RARE}:
            raise ValueError(
                "too few words to learn: the vocabulary holds only words that occur "
                "twice or more, and has none"
            )
        model_file.pack({"vocabulary": vocabulary}, {})  # can it be saved? Ask now
        inputs, targets, starts = corpus.steps(learnt, vocabulary)
        net = learning.learn(inputs, targets, starts, len(vocabulary), settings, seed)
        net.vocabulary = vocabulary
        net.notes["rare_words"] = len(set(seen) - set(vocabulary))
        if RARE in seen:  # the corpus's own <unk>, which shares the rare words' unit
            rare = targets == vocabulary.index(RARE)
            net.notes["unk_share"] = seen.count(RARE) / int(rare.sum())
        prediction.remember(net, splitting)

        model = cls(net)
        if not splitting.lines:
            learnt, held_out = [seen], [corpus.joined(held_out)]
        model.report = model._report(learnt, held_out)
        return model

    def surprisal(
        self,
        text: Text | pd.DataFrame,
        *,
        lines: bool | None = None,
        column: str | None = None,
        item: str | Sequence[str] = (),
    ) -> pd.DataFrame:
        """Give a row for each word, with the columns that ``elman surprisal`` prints.

        :param lines: Whether a model of running text reads each line afresh. By
            default it does so for a sentence to a line, and not for wrapped prose.
        :param column: The column to read, if the text is a table. The others come
            through, and a word's ``line`` is the label of its row.
        :param item: One or more columns. Rows that agree in them are one text.
        """
        words, utterances, owners = self._layout(text, lines, column, item)
        tokens = corpus.joined(utterances)
        bits, known = self._bits(utterances), self._known(tokens)
        ends = np.array([token == END for token in tokens], bool)
        is_word = [self.splitting.spaced or texts.is_word(token) for token in tokens]
        marks = ~np.array(is_word, bool) & ~ends

        def by_word(values: np.ndarray) -> np.ndarray:
            return np.bincount(owners, values, len(words))

        unknown = by_word(~known & ~ends) > 0
        follows = unknown[np.roll(owners, 1)] & (np.roll(owners, 1) != owners)
        words["surprisal"] = by_word(bits * ~ends)
        words["known"] = ~unknown
        words["word_bits"] = by_word(bits * (~ends & ~marks))
        words["mark_bits"] = by_word(bits * marks)
        words["end_bits"] = by_word(bits * ends)
        words["after_unknown"] = by_word(follows & ~np.roll(ends, 1)) > 0
        if not isinstance(text, pd.DataFrame):
            return words
        others = text.drop(columns=column).iloc[words["line"]]
        others = others.rename(columns={name: f"table_{name}" for name in words})
        words["line"] = others.index
        return pd.concat([words, others.reset_index(drop=True)], axis=1)

    def states(self, text: Text | pd.DataFrame, **options: Any) -> np.ndarray:
        """Give the hidden state after each word, and after any marks on it.

        It takes the options of :meth:`surprisal`, and has a row for each of its rows.
        """
        words, utterances, owners = self._layout(text, **options)
        if words.empty:
            return np.zeros((0, self.network.n_hidden), self.network.dtype)
        inputs, _, starts = corpus.steps(utterances, self.vocabulary)
        hidden = self.network.run(inputs, resets=starts, outputs=False).hidden
        # Each step reads the token that the step before it predicted.
        reading = np.flatnonzero(~starts)
        last = np.zeros(len(words), int)
        np.maximum.at(last, owners[reading - 1], reading)
        return hidden[last]

    def score(self, sentences: Sequence[str]) -> np.ndarray:
        """Give the total bits of each sentence, read afresh, with its ending.

        To a model of running text, a sentence's ending is its last punctuation mark.
        """
        corpus.check(sentences)
        if isinstance(sentences, str):
            raise TypeError("give a list of sentences, even if there is only one")
        table = pd.DataFrame({"sentence": list(sentences)})
        rows = self.surprisal(table, column="sentence")
        if len(empty := table.index.difference(rows["line"])):
            raise ValueError(f"the sentence at {empty[0]} has no words")
        return np.bincount(rows["line"], rows["surprisal"] + rows["end_bits"])

    def perplexity(self, text: Text, *, lines: bool = False) -> float:
        """Give 2 to the power of the mean surprisal of the tokens that it knows.

        Punctuation marks are tokens, and so are the ends of utterances if it learnt
        them, and ``<unk>`` if it learnt that. Unknown words are read, but not scored.
        The text is read as the model's own was, without any Project Gutenberg licence.

        :param lines: Read each line afresh, even if the model learnt running text.
        """
        utterances = self._corpus(text, lines)
        tokens = corpus.joined(utterances)
        if not self._coverage(tokens):
            raise ValueError("the model knows no word of this text")
        return _perplexity(self._bits(utterances)[self._known(tokens)])

    def coverage(self, text: Text) -> float:
        """Give the share of a text's tokens that the model knows."""
        tokens = corpus.joined(self._corpus(text, lines=False))
        return self._coverage(tokens)

    def next_word(self, prefix: Text = "") -> dict[str, float]:
        """Give the probability of each token after a prefix, the likeliest first.

        ``text.RARE`` stands for all the unknown words together.
        """
        utterances = self._layout(prefix, lines=False).utterances
        inputs, _, starts = corpus.steps(utterances[-1:] or [[END]], self.vocabulary)
        for _, trace in prediction.traces(self.network, inputs, starts, _CELLS):
            chances = trace.outputs[-1].tolist()
        return dict(
            sorted(zip(self.vocabulary, chances, strict=True), key=lambda p: -p[1])
        )

    def sample(self, n: int, seed: int = 0, longest: int = 100) -> list[list[str]]:
        """Draw ``n`` utterances, or sentences if the model learnt running text.

        :param longest: Stop any one at this many tokens.
        """
        rng, drawn = generator(seed, "sample"), []
        opening = corpus.opening(self.vocabulary)
        stops = {END} if self.splitting.lines else corpus.FULL_STOPS
        net, no_reset = self.network, np.zeros(1, bool)
        runner = running.listener(net.design, net.own_weights(), 1)
        for _ in range(checks.whole("n", n, 0)):
            unit, context, tokens = opening, checks.context(None, net.design), []
            for _ in range(checks.whole("longest", longest, 1)):
                step = np.array([unit], np.int32)
                _, outputs, context = running.listen(runner, step, no_reset, context)
                edges = outputs[0].cumsum(dtype=float)
                unit = edges.searchsorted(rng.random() * edges[-1], "right")
                tokens.append(self.vocabulary[unit])
                if tokens[-1] in stops:
                    break
            drawn.append([token for token in tokens if token != END])
        runner.give_back()
        return drawn

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write the model to a ``.npz`` file, as :meth:`.SRN.save` does."""
        self.network.save(path, overwrite=overwrite)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a model from :meth:`save`, ``elman train`` or ``elman cluster``."""
        return cls(SRN.load(path))

    def _layout(
        self,
        text: Any,
        lines: bool | None = None,
        column: str | None = None,
        item: str | Sequence[str] = (),
    ) -> layout.Layout:
        if isinstance(text, pd.DataFrame):
            return layout.of_table(text, column, item, self.splitting, self.vocabulary)
        if column is not None or item:
            raise TypeError("column and item are for a table: give a DataFrame")
        if self.splitting.lines:
            lines = True
        elif lines is None:
            lines = isinstance(text, str) and tables.is_list(text)
        return layout.of_text(text, self.splitting, self.vocabulary, lines)

    def _corpus(self, text: Text, lines: bool) -> list[list[str]]:
        corpus.check(text)
        if isinstance(text, str):
            text = texts.without_licence(text)
        return self._layout(text, lines).utterances

    def _known(self, tokens: Sequence[str]) -> np.ndarray:
        units = set(self.vocabulary)
        if "unk_share" not in self.network.notes:
            units.remove(RARE)
        return np.array([token in units for token in tokens], bool)

    def _coverage(self, tokens: Sequence[str]) -> float:
        known = self._known([token for token in tokens if token != END])
        return float(known.mean()) if len(known) else 0.0

    def _shares(self, tokens: Sequence[str]) -> np.ndarray:
        """Give each known token's share of its unit: all of it, except for <unk>."""
        unk = self.network.notes.get("unk_share", 1)
        return np.array([unk if token == RARE else 1 for token in tokens])

    def _bits(self, utterances: Sequence[Sequence[str]]) -> np.ndarray:
        """Give each token's surprisal. An end costs nothing, if it learnt none."""
        tokens = corpus.joined(utterances)
        inputs, targets, starts = corpus.steps(utterances, self.vocabulary)
        found, known = self._shares(tokens).astype(float), self._known(tokens)
        kinds = max(self.network.notes.get("rare_words", 1), 1)
        for part, trace in prediction.traces(self.network, inputs, starts, _CELLS):
            outputs, rare = trace.outputs, ~known[part]
            chances = outputs[np.arange(len(outputs)), targets[part]]
            chances[rare] = np.minimum(chances[rare] / kinds, outputs[rare].min(axis=1))
            found[part] *= chances
        if not self.splitting.lines:
            found[[token == END for token in tokens]] = 1
        return np.log2(1 / found)

    def _report(
        self, learnt: Sequence[Sequence[str]], held_out: Sequence[Sequence[str]]
    ) -> Report | None:
        seen, unseen = corpus.joined(learnt), corpus.joined(held_out)
        if not (coverage := self._coverage(unseen)):
            return None
        _, tokens, starts = corpus.steps([*learnt, *held_out], self.vocabulary)
        size, known = len(self.vocabulary), self._known(unseen)
        counted = kneser_ney.probabilities(tokens, starts, len(seen), size)
        # The ends of utterances are scored, but they are not the text's own tokens.
        return Report(
            len(seen) - seen.count(END),
            len(unseen) - unseen.count(END),
            coverage,
            _perplexity(self._bits(held_out)[known]),
            _perplexity(-np.log2(counted * self._shares(unseen))[known]),
        )


def _perplexity(bits: np.ndarray) -> float:
    return float(2 ** bits.mean())
