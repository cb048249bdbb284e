"""Score a trial of lexical classes: its predictions, and its tree of words."""

from collections import defaultdict
from itertools import combinations

import numpy as np
from scipy.spatial.distance import cdist

from elman.experiments.classes.readings import MARKER
from elman.measures import (
    cosines,
    encode,
    likelihood_vectors,
    ngram_predictions,
    type_means,
)
from elman.paper.classes import FIGURE_7, GROUPS, NOVEL_WORD, REPLACED_WORD
from elman.trees import Tree, cophenetic_correlation
from elman.trial import Trial

NOUN_BRANCHES = (
    *("animates", "inanimates", "humans", "food", "breakables"),
    *("animals", "small animals", "large animals", "other things"),
)
"""The groups of nouns that the paper names, each a branch of Figure 7."""
VERB_BRANCHES = ("object absent", "object required")
"""The two groups of verbs that are both named and branches of Figure 7."""
NOUN_CLASSES = (
    *("humans", "small animals", "large animals"),
    *("other things", "food", "breakables"),
)
"""The smallest groups of nouns, which between them hold each noun once."""


def is_word(trial: Trial) -> np.ndarray:
    """Mark the steps that read a word: all of them, unless the stream has a marker."""
    if trial.settings.marker:
        return np.array(trial.symbols, dtype=object) != MARKER
    return np.full(len(trial.symbols), True)


def likelihoods(trial: Trial) -> np.ndarray:
    """Give each step's likelihood vector: how often each word comes next."""
    return likelihood_vectors(trial.sentences, trial.network.vocabulary or [])


def scores(
    trial: Trial, outputs: np.ndarray | None = None, expected: np.ndarray | None = None
) -> dict[str, float]:
    """Measure the trial's outputs, or other predictions of its stream, as Elman did.

    ``error`` is against the next word, and ``likelihood error`` against the
    likelihood vectors. Both are squared, summed over units and averaged over steps.

    :param expected: the trial's ``likelihoods``, if you have them already.
    """
    outputs = trial.outputs if outputs is None else outputs
    expected = likelihoods(trial) if expected is None else expected
    miss, angle = np.square(outputs - expected).sum(axis=1), cosines(outputs, expected)
    return {
        "error": float(np.square(outputs - trial.targets).sum(axis=1).mean()),
        "likelihood error": float(miss.mean()),
        "likelihood error SD": float(miss.std()),
        "cosine": float(angle.mean()),
        "cosine SD": float(angle.std()),
    }


def tree(trial: Trial, linkage: str = "complete", metric: str = "euclidean") -> Tree:
    """Cluster the words by their mean hidden states, as in Figure 7."""
    words, means = type_means(trial.hidden, trial.symbols)
    if trial.settings.marker:  # it is no word, and Figure 7 has no leaf for it
        means = np.delete(means, words.index(MARKER), axis=0)
        words.remove(MARKER)
    return Tree.cluster(words, means, linkage, metric)


def resemblance(ours: Tree) -> dict[str, float]:
    """Compare a tree of the paper's 29 words with Figure 7.

    Gives the cophenetic ``correlation``, the ``lowest`` and ``highest`` joins, whether
    the ``root`` splits nouns from verbs, and whether each named group is a branch.
    """
    return {
        "correlation": cophenetic_correlation(ours, FIGURE_7),
        "lowest": min(ours.branches.values()),
        "highest": max(ours.branches.values()),
        "root": GROUPS["nouns"] in ours.root_split(),
        **{
            name: ours.has_branch(GROUPS[name])
            for name in NOUN_BRANCHES + VERB_BRANCHES
        },
    }


def zog_joins_humans(zog_tree: Tree) -> bool:
    """Say whether *zog*'s sister branch is the other three humans, as in Figure 8."""
    return zog_tree.sister(NOVEL_WORD) == GROUPS["humans"] - {REPLACED_WORD}


def largest_branch(ours: Tree, group: frozenset[str]) -> int:
    """Count the leaves of the largest branch that holds only members of a group."""
    sizes = [len(branch) for branch in ours.branches if branch <= group]
    return max(sizes, default=min(1, len(group)))


def verbs_by_object(trial: Trial) -> dict[str, frozenset[str]]:
    """Sort the verbs by whether the trial's own sentences give them an object."""
    lengths = defaultdict(set)
    for sentence in set(map(tuple, trial.sentences)):  # most of them recur many times
        lengths[sentence[1]].add(len(sentence) - trial.settings.marker)
    kinds = {"object absent": {2}, "object required": {3}, "object optional": {2, 3}}
    return {
        name: frozenset(verb for verb in lengths if lengths[verb] == kind)
        for name, kind in kinds.items()
    }


def word_classes(trial: Trial) -> dict[str, frozenset[str]]:
    """Give the nine smallest classes of page 199: six of nouns and three of verbs."""
    return {name: GROUPS[name] for name in NOUN_CLASSES} | verbs_by_object(trial)


def by_class(trial: Trial, rows: np.ndarray) -> np.ndarray:
    """Add up outputs or likelihoods over each class, and last over all other units."""
    units = trial.network.vocabulary or []
    members = [np.isin(units, list(words)) for words in word_classes(trial).values()]
    members.append(~np.any(members, axis=0))
    return np.transpose([rows[:, mask].sum(axis=1, dtype=float) for mask in members])


def boundaries(trial: Trial) -> dict[tuple[str, str], tuple[float, float]]:
    """Give, for each two classes, the gap between them and what they have in common.

    The gap is the distance between the nearest mean states on its two sides. What
    they have in common is the share of their neighbours, the symbols just before and
    just after, that they could exchange: 1 if they keep exactly the same company.
    """
    words, means = type_means(trial.hidden, trial.symbols)
    stream = encode(trial.symbols, words)
    sides = np.roll(stream, 1), np.roll(stream, -1)
    states, company = {}, {}
    for name, members in word_classes(trial).items():
        if rows := [row for row, word in enumerate(words) if word in members]:
            steps = np.isin(stream, rows)
            counts = [np.bincount(x[steps], minlength=len(words)) for x in sides]
            states[name], company[name] = means[rows], np.divide(counts, steps.sum())
    return {
        (a, b): (
            float(cdist(states[a], states[b]).min()),
            float(np.minimum(company[a], company[b]).sum() / 2),
        )
        for a, b in combinations(states, 2)
    }


def yardsticks(trial: Trial) -> dict[str, np.ndarray]:
    """Predict the trial's stream with no network, by counting on that same stream."""
    words = trial.network.vocabulary or []
    stream = encode(trial.symbols, words)
    counted = {
        name: ngram_predictions(stream, n, len(words))
        for n, name in enumerate(("unigram", "bigram", "trigram"), 1)
    }
    return counted | {"likelihoods": likelihoods(trial)}


def after(trial: Trial, opening: str) -> np.ndarray:
    """Find the steps at which the sentence so far is exactly these words."""
    words, starts = opening.split(), np.cumsum([0, *map(len, trial.sentences)])
    found = [n for n, each in enumerate(trial.sentences) if each[: len(words)] == words]
    if not (words and found):
        raise ValueError(f"no sentence begins {opening!r}")
    return starts[found] + len(words) - 1


def zog_company(zog_tree: Tree) -> str:
    """Name the smallest of the paper's groups that holds *zog*'s sister branch."""
    sister = zog_tree.sister(NOVEL_WORD)
    holders = [name for name, words in GROUPS.items() if sister <= words]
    return min(holders, key=lambda name: len(GROUPS[name]), default="nouns and verbs")
