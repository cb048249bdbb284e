"""A probabilistic context-free grammar: rules within rules, to any depth."""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, chain, count

import numpy as np

from elman import checks, limits
from elman.grammar import earley
from elman.grammar.language import Language, Sentence, split

MAX_STEPS = 1_000_000
"""The most symbols that a :class:`PCFG` will expand to draw one sentence."""

Choices = Mapping[str, float] | Sequence[str]


class PCFG(Language):
    """A recursive or finite-state language, with a probability for every rule.

    :param rules: for each name, a dict from what it may become to the probability of
        that, or a list if all are equally likely. The first name starts a sentence,
        and a name with no rules is a word. A rule may not be empty. There may be
        up to ``limits.NAMES`` names.

    >>> language = PCFG({"S": {"a S b": 0.25, "a b": 0.75}})
    >>> language.next_word("a a")
    {'a': 0.25, 'b': 0.75}
    >>> language.can_make("a a b")
    False

    For a finite-state language, give each state a name and each arc a rule:

    >>> sheep = PCFG({"start": ["b bleat"], "bleat": {"a bleat": 0.75, "!": 0.25}})
    >>> sheep.mean_length
    5.0
    """

    def __init__(self, rules: Mapping[str, Choices]) -> None:
        if not isinstance(rules, Mapping) or not rules:
            raise ValueError("rules must be a dict, such as {'S': ['a S b', 'a b']}")
        if len(rules) > limits.NAMES:
            raise checks.LimitError(
                f"the grammar has {len(rules):,} names, "
                f"over the limit of {limits.NAMES:,}"
            )
        self._given = {name: _choices(name, given) for name, given in rules.items()}
        self._rules = {
            name: {symbols: p for symbols, p in choices.items() if p > 0}
            for name, choices in self._given.items()
        }
        self._start = next(iter(rules))
        _check_all_used(self._given)
        self.mean_length = _mean_length(self._rules)
        """The exact mean number of words in a sentence."""
        self.lexicon = {
            name: tuple(chain(*choices))
            for name, choices in self._rules.items()
            if all(len(symbols) == 1 and symbols[0] not in rules for symbols in choices)
        }
        """The words of each name that always becomes a single word."""
        self._parser = earley.Parser(self._rules)

    def __repr__(self) -> str:
        n_rules = sum(map(len, self._rules.values()))
        return f"<PCFG: {len(self.words)} words, {n_rules} rules>"

    def __reduce__(self) -> tuple[type, tuple]:
        return PCFG, (self.rules,)  # without all that the parser remembers

    @property
    def rules(self) -> dict[str, dict[str, float]]:
        """A copy of the rules, with their probabilities."""
        return {
            name: {" ".join(symbols): p for symbols, p in choices.items()}
            for name, choices in self._given.items()
        }

    @property
    def words(self) -> list[str]:
        """Every word of the rules, in alphabetical order."""
        symbols = {s for choices in self._given.values() for s in chain(*choices)}
        return sorted(symbols.difference(self._given))

    def sample(self, n: int, rng: np.random.Generator | int) -> list[list[str]]:
        """Draw ``n`` sentences, using a NumPy generator or a seed."""
        checks.whole("n", n, 0)
        rng = np.random.default_rng(rng)
        sentences: list[list[str]] = []
        # Numbers come far faster in blocks. Each sentence needs one at least, so no
        # block takes more from the generator than single draws would.
        blocks = (rng.random(n - len(sentences)).tolist() for _ in count())
        draws = chain.from_iterable(blocks)
        backwards = {name: [s[::-1] for s in c] for name, c in self._rules.items()}
        edges = {
            name: [*accumulate(c.values())][:-1] for name, c in self._rules.items()
        }

        def sentence() -> list[str]:
            words, stack = [], [self._start]
            for _ in range(MAX_STEPS):
                symbol = stack.pop()
                if symbol in edges:
                    chosen = bisect(edges[symbol], next(draws))
                    stack += backwards[symbol][chosen]
                else:
                    words.append(symbol)
                if not stack:
                    return words
            raise ValueError(
                f"a sentence is unfinished after {MAX_STEPS:,} steps, the limit; "
                "make the recursive rules less likely"
            )

        for _ in range(n):
            sentences.append(sentence())
        return sentences

    def _masses(self, prefix: Sentence) -> dict[str, float]:
        return self._parser.next_words(prefix)


def _choices(name: str, given: Choices) -> dict[Sentence, float]:
    if not isinstance(name, str) or name.split() != [name]:
        raise ValueError(f"a name must be a string with no spaces, not {name!r}")
    # A set has no fixed order, so one seed would not always give the same sentences.
    if not isinstance(given, Mapping | list | tuple) or not given:
        raise ValueError(f"{name!r} needs a dict or a list of rules, not {given!r}")
    choices: dict[Sentence, float] = defaultdict(float)
    for rule in given:
        _check_rule(name, rule)
        p = given[rule] if isinstance(given, Mapping) else 1 / len(given)
        choices[split(rule)] += checks.number(f"the probability of {rule!r}", p)
    if abs((total := math.fsum(choices.values())) - 1) > 1e-9:
        raise ValueError(
            f"the probabilities for {name!r} add up to {total:.10g}, not 1"
        )
    return dict(choices)


def _check_rule(name: str, rule: str) -> None:
    """Catch the notations of textbooks, which would pass for words."""
    if not isinstance(rule, str):
        raise ValueError(f"a rule for {name!r} must be a string, not {rule!r}")
    symbols = rule.split()
    if rule.strip() in ("", "λ", "epsilon") or "ε" in symbols or "ϵ" in symbols:
        raise ValueError(
            f"{name!r} has an empty rule; to make it optional, write the rules "
            "that use it twice, with and without it"
        )
    if "|" in rule and symbols != ["|"]:
        choices = [choice.strip() for choice in rule.split("|")]
        raise ValueError(f"write the choices in {rule!r} as a list: {choices}")
    if symbols == [name]:
        raise ValueError(
            f"{name!r} is a name, so it cannot also be one of its own words; "
            "give the class another name"
        )


def _check_all_used(rules: earley.Rules) -> None:
    """Catch a misspelt name, which would pass for a word, or the wrong name first."""
    start = next(iter(rules))
    unused, pending = set(rules) - {start}, [start]
    while pending:
        found = unused.intersection(chain(*rules[pending.pop()]))
        unused -= found
        pending += found
    if unused:
        raise ValueError(
            f"no rule leads to {min(unused)!r} from {start!r}, "
            "the first name, which starts every sentence"
        )


def _mean_length(rules: earley.Rules) -> float:
    children: earley.Matrix = {name: defaultdict(float) for name in rules}
    for name, choices in rules.items():
        for symbols, p in choices.items():
            for symbol in symbols:
                children[name][symbol] += p
    descendants = earley.closure(children)[next(iter(rules))]
    return math.fsum(n for symbol, n in descendants.items() if symbol not in rules)
