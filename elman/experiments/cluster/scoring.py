"""Score the vectors of *Alice*: its parts of speech, and a rival that counts."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from scipy.spatial.distance import pdist, squareform

from elman import data
from elman import text as texts
from elman.experiments.cluster.simulation import combine

CLASSES = {
    "noun": ("NN", "NNS", "NNP", "NNPS"),
    "verb": ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD"),
    "adjective": ("JJ", "JJR", "JJS"),
    "adverb": ("RB", "RBR", "RBS", "WRB"),
    "pronoun": ("PRP", "PRP$", "WP", "WP$"),
    "determiner": ("DT", "PDT", "WDT", "EX"),
    "preposition": ("IN",),
    "conjunction": ("CC",),
    "number": ("CD",),
    "particle": ("TO", "RP", "POS"),
}
"""The Penn Treebank's tags, gathered into parts of speech."""


def parts_of_speech() -> dict[str, str]:
    """Give the part of speech of each word of *Alice* that the lexicon has."""
    names = {tag: name for name, tags in CLASSES.items() for tag in tags}
    return {word: names.get(tag, "other") for word, tag in data.tags().items()}


def neighbours(words: Sequence[str], vectors: np.ndarray) -> dict[str, str]:
    """Give each word's nearest other word, by Euclidean distance."""
    distances = squareform(pdist(vectors)).round(9)  # true ties go to the commoner
    np.fill_diagonal(distances, np.inf)
    return {
        word: words[row.argmin()] for word, row in zip(words, distances, strict=True)
    }


def agreement(
    words: Sequence[str], vectors: np.ndarray, labels: Mapping[str, str]
) -> float:
    """Give the share of words whose nearest neighbour has the same label."""
    pairs = neighbours(words, vectors).items()
    return sum(labels[word] == labels[other] for word, other in pairs) / len(words)


def chance(words: Sequence[str], labels: Mapping[str, str]) -> float:
    """Give the agreement to expect if neighbours were drawn at random."""
    sizes = Counter(labels[word] for word in words).values()
    return sum(n * (n - 1) for n in sizes) / (len(words) * (len(words) - 1))


def ppmi_vectors(
    tokens: Sequence[str],
    words: Sequence[str],
    vocabulary: Sequence[str],
    reach: int = 2,
    dimensions: int = 16,
) -> np.ndarray:
    """Count each word's neighbours, place by place, and compress their PPMI by SVD.

    The defaults were chosen on the same books as the network's.
    """
    stream, size = texts.indices(tokens, vocabulary), len(vocabulary)
    shifts = [shift for shift in range(-reach, reach + 1) if shift]
    pairs = (stream * size + np.roll(stream, shift) for shift in shifts)
    counts = np.hstack(
        [np.bincount(p, minlength=size**2).reshape(size, -1) for p in pairs]
    )
    popularity = counts.sum(axis=0) ** 0.75  # flattened, as word2vec does
    expected = np.outer(counts.sum(axis=1), popularity / popularity.sum())
    ppmi, above = np.zeros(counts.shape), counts > expected
    ppmi[above] = np.log(counts[above] / expected[above])
    left, strengths, _ = np.linalg.svd(ppmi, full_matrices=False)
    vectors = (left * strengths)[texts.indices(words, vocabulary), :dimensions]
    return combine(vectors)


def letters_only(text: str) -> list[str]:
    """Give a text's words in lower case, with no punctuation to betray their ends."""
    tokens = texts.words(text.replace("-", " "))
    words = ["".join(filter(str.isalpha, token)) for token in tokens]
    return [word for word in words if word]
