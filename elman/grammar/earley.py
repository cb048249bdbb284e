"""Exact next-word probabilities for a context-free grammar, by Earley's algorithm.

After each word we hold every rule that is part of the way through, with its
probability. Left recursion and chains such as ``A -> B -> A`` could go round any number
of times before the next word, so their geometric series are summed once, in advance.

After many words, one reading of a sentence can be too unlikely for a float to hold, and
yet be the only one that fits the next word. So the parser counts in decimals.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal, localcontext
from itertools import chain
from typing import Any

import numpy as np

from elman.grammar.language import STOP, Sentence

Rules = dict[str, dict[Sentence, float]]
Matrix = dict[str, dict[str, Any]]
"""A sparse matrix, whose rows and columns are names and words."""

Item = tuple[str, Sentence, int]
"""A rule under way: its name, the symbols still to come, and where it began."""

_KEPT = 10_000  # how many prefixes to remember
_DIGITS = 28  # whatever the caller's own decimals have


@dataclass(slots=True)
class Column:
    """All that a prefix tells us about the rest of its sentence."""

    waiting: dict[str, list[tuple[Item, Decimal]]]
    """For each symbol, the items that need it next, and how well they fit so far."""
    expected: dict[str, Decimal]
    """How many of each symbol start here, on average: for a word, its probability."""
    after: dict[str, "Column"] = field(default_factory=dict)
    """The columns that have been worked out for one word more."""


class Parser:
    """Reads prefixes word by word, and remembers those that it has read."""

    def __init__(self, rules: Rules) -> None:
        firsts: Matrix = {name: defaultdict(float) for name in rules}
        units: Matrix = {name: {} for name in rules}
        self._opened_by: dict[str, list[tuple[str, Sentence, Decimal]]] = {}
        for name, choices in rules.items():
            for (first, *rest), p in choices.items():
                firsts[name][first] += p
                if rest:
                    opened = name, tuple(rest), Decimal(p)
                    self._opened_by.setdefault(first, []).append(opened)
                else:
                    units[name][first] = p
        self._begins_with = closure(firsts, Decimal)
        self._alone_makes: Matrix = {}
        for name, row in closure(units, Decimal).items():
            for symbol, p in row.items():
                self._alone_makes.setdefault(symbol, {})[name] = p
        self._start = next(iter(rules))
        with localcontext(prec=_DIGITS):
            opening = _spread({self._start: Decimal(1)}, self._begins_with)
        self._root = Column({}, opening)
        self._n_kept = 0

    def next_words(self, prefix: Sentence) -> dict[str, float]:
        """Give the probability of each next word, and of the end; none if illegal."""
        if self._n_kept > _KEPT:
            self._root.after, self._n_kept = {}, 0
        names, chart = self._begins_with, [self._root]
        for word in prefix:
            state = chart[-1]
            if word in names or word == STOP or not state.expected.get(word):
                return {}
            if word not in state.after:
                with localcontext(prec=_DIGITS):
                    state.after[word] = self._read(word, chart)
                self._n_kept += 1
            chart.append(state.after[word])
        expected = chart[-1].expected
        return {s: float(p) for s, p in expected.items() if p and s not in names}

    def _read(self, word: str, chart: list[Column]) -> Column:
        """Move on every rule that this word, or a phrase that it ends, fits into."""
        items: dict[Item, Decimal] = defaultdict(Decimal)
        ending = Decimal(0)
        # The phrases that end here, by where they began. Dividing by the word's
        # probability makes everything conditional on it.
        finished = {len(chart) - 1: {word: 1 / chart[-1].expected[word]}}
        while finished:
            at = max(finished)  # the shortest first: they may finish longer ones
            phrases = _spread(finished.pop(at), self._alone_makes)
            for symbol, fit in phrases.items():
                for name, rest, p in self._opened_by.get(symbol, ()):
                    if name in chart[at].expected:
                        items[name, rest, at] += p * fit
                for (name, rest, began), p in chart[at].waiting.get(symbol, ()):
                    if len(rest) > 1:
                        items[name, rest[1:], began] += p * fit
                    else:
                        longer = finished.setdefault(began, defaultdict(Decimal))
                        longer[name] += p * fit
            if at == 0:
                ending = phrases.get(self._start, ending)

        waiting = defaultdict(list)
        needed = defaultdict(Decimal, {STOP: ending})
        for item, fit in items.items():
            name, rest, began = item
            waiting[rest[0]].append((item, fit))
            needed[rest[0]] += chart[began].expected[name] * fit
        return Column(waiting, _spread(needed, self._begins_with))


def closure(steps: Matrix, number: type = float) -> Matrix:
    """Sum the paths of one or more steps, M + M² + ..., by Kleene's algorithm.

    It only adds, multiplies and divides, in a fixed order, so every CPU agrees.
    """
    symbols = list(dict.fromkeys(chain(steps, *steps.values())))  # the names first
    column = {symbol: n for n, symbol in enumerate(symbols)}
    paths = np.zeros((len(steps), len(symbols)))
    for name, row in steps.items():
        paths[column[name], [column[symbol] for symbol in row]] = list(row.values())
    for via, name in enumerate(steps):
        onward = paths[via].copy()
        leaves = 1 - onward[via]
        if leaves < 1e-9:
            raise ValueError(
                f"on average each {name!r} leads to at least one more, so sentences "
                "may never end, and their mean length is infinite; "
                "give more of the probability to rules that are not recursive"
            )
        for source in paths[:, via].nonzero()[0]:
            paths[source] += paths[source, via] / leaves * onward
    return {
        name: {symbols[n]: number(sums[n]) for n in sums.nonzero()[0]}
        for name, sums in zip(steps, paths, strict=True)
    }


def _spread(weights: dict[str, Decimal], paths: Matrix) -> dict[str, Decimal]:
    """Add to some symbols' weights all that their paths lead to."""
    total = dict(weights)
    for symbol, weight in weights.items():
        for other, p in paths.get(symbol, {}).items():
            total[other] = total.get(other, 0) + weight * p
    return total
