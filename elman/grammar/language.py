"""What every kind of grammar can do."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

Sentence = tuple[str, ...]

STOP = ""
"""Stands for the end of a sentence. It is never a word."""


class Language(ABC):
    """Sentences with known probabilities: a :class:`Grammar` or a :class:`PCFG`."""

    lexicon: dict[str, tuple[str, ...]]
    """The words of each class."""

    @property
    @abstractmethod
    def words(self) -> list[str]:
        """Every word, in alphabetical order."""

    @abstractmethod
    def sample(self, n: int, rng: np.random.Generator | int) -> list[list[str]]:
        """Draw ``n`` sentences, using a NumPy generator or a seed."""

    @abstractmethod
    def _masses(self, prefix: Sentence) -> dict[str, float]:
        """Weigh each word that can follow, and the end. Empty if nothing can."""

    def can_make(self, sentence: Sequence[str] | str) -> bool:
        """Say whether this is a whole sentence of the grammar."""
        return STOP in self._masses(split(sentence))

    def continuations(self, prefix: Sequence[str] | str = ()) -> dict[str, float]:
        """Give the probability of each next word in this sentence; ``""`` ends it."""
        masses, total = self._known(prefix)
        return {word: masses[word] / total for word in sorted(masses)}

    def next_word(self, prefix: Sequence[str] | str = ()) -> dict[str, float]:
        """Give the exact probability of each next word, given the sentence so far.

        Where the sentence may end, that share goes to the words that open a new one.
        """
        masses, total = self._known(prefix)
        if ending := masses.pop(STOP, 0.0):
            for word, share in self._masses(()).items():
                masses[word] = masses.get(word, 0.0) + ending * share
        return {word: masses[word] / total for word in sorted(masses)}

    def _known(self, prefix: Sequence[str] | str) -> tuple[dict[str, float], float]:
        words = split(prefix)
        if not (masses := self._masses(words)):
            raise ValueError(f"no sentence begins {' '.join(map(str, words))!r}")
        return dict(masses), math.fsum(masses.values())


def split(words: Sequence[str] | str) -> Sentence:
    """Take words as a list, or as one string with spaces between them."""
    return tuple(words.split() if isinstance(words, str) else words)
