"""Measure a trial's tokens: how they are arranged, and what they remember."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import compress

import numpy as np
from scipy.spatial.distance import pdist

from elman.experiments.classes.measures import is_word, largest_branch
from elman.experiments.classes.readings import LITERAL
from elman.experiments.tasks import delay
from elman.measures import correlation, cosines, encode
from elman.paper import tokens as paper
from elman.seeds import generator
from elman.trees import Tree
from elman.trial import Trial

PAIR = ("boy", "girl")
"""The two words of Figure 9."""

LAGS = np.arange(9)
"""The steps after a changed word at which :func:`memory` looks for its effect."""


@cache
def figure_9_labels(word: str) -> tuple[str, ...]:
    """Give the 52 sentences of one tree in Figure 9, with the word in capitals.

    Many are cut off in print. These are the sentences of the literal grammar that hold
    the word once and do not hold its partner, and they fit the labels one for one.
    """
    if word not in PAIR:
        raise ValueError(f"Figure 9 shows only boy and girl, not {word!r}")
    return tuple(
        " ".join(w.upper() if w == word else w for w in sentence)
        for sentence in sorted(LITERAL.grammar.sentences())
        if [w for w in sentence if w in PAIR] == [word]
    )


def occurrences(trial: Trial, word: str) -> dict[str, list[int]]:
    """List the steps at which a word is read, by sentence: ``"man see BOY"``."""
    steps, start = defaultdict(list), 0
    for sentence in trial.sentences:
        if word in sentence:
            words = sentence[:-1] if trial.settings.marker else sentence
            for place in (n for n, w in enumerate(words) if w == word):
                label = [*words[:place], word.upper(), *words[place + 1 :]]
                steps[" ".join(label)].append(start + place)
        start += len(sentence)
    if not steps:
        raise ValueError(f"{word!r} is not a word of this trial")
    return dict(steps)


def figure_9(trial: Trial, word: str, average: bool = False) -> Tree:
    """Cluster a word's token in the first occurrence of each sentence of Figure 9.

    A sentence that the stream happens to lack is left out.

    :param average: use the mean over all of a sentence's occurrences instead.
    """
    wanted, steps = figure_9_labels(word), occurrences(trial, word)
    labels = [label for label in wanted if label in steps]
    chosen = [steps[label] if average else steps[label][:1] for label in labels]
    states = [trial.hidden[rows].mean(axis=0, dtype=float) for rows in chosen]
    return Tree.cluster(labels, states)


def printed_figure_9(word: str) -> Tree:
    """Give the paper's tree with its labels as leaves. Spaces tell repeats apart."""
    seen: Counter[str] = Counter()
    names = {}
    for leaf, label in paper.FIGURE_9_LABELS[word].items():
        names[leaf] = label + " " * seen[label]
        seen[label] += 1
    return paper.FIGURE_9[word].renamed(names)


def positions(labels: Iterable[str]) -> dict[str, frozenset[str]]:
    """Sort Figure 9's labels into ``"initial"`` and ``"final"`` tokens."""
    labels = frozenset(labels)
    initial = frozenset(label for label in labels if label[0].isupper())
    return {"initial": initial, "final": labels - initial}


def together(tree: Tree, position: str = "initial") -> float:
    """Give the share of initial, or final, tokens in their largest unmixed branch."""
    group = positions(tree.labels)[position]
    return largest_branch(tree, group) / len(group)


def together_by_chance(tree: Tree, seed: int, n_shuffles: int = 200) -> float:
    """Give the value of :func:`together` that 95% of shuffles of the labels stay under.

    The shuffles keep the tree, and choose at random which of its leaves are initial.
    """
    n, rng = len(positions(tree.labels)["initial"]), generator(seed, "tokens shuffle")
    labels = np.array(tree.labels, dtype=object)
    groups = (rng.permutation(labels)[:n].tolist() for _ in range(n_shuffles))
    sizes = [largest_branch(tree, frozenset(group)) for group in groups]
    return float(np.quantile(sizes, 0.95, method="higher")) / n


def by_verb(*trees: Tree) -> float:
    """Give the share of final tokens that first join final tokens of their own verb."""
    kept = []
    for tree in trees:
        verb = {leaf: leaf.split()[1] for leaf in positions(tree.labels)["final"]}
        for leaf in verb:
            kept.append({verb.get(x) for x in tree.sister(leaf)} == {verb[leaf]})
    return float(np.mean(kept))


def first_after(trial: Trial, n_words: int) -> dict[tuple[str, ...], int]:
    """Give the step at which each different run of ``n_words`` words first ends.

    A marker between two of the words is part of the run, but is not counted.
    """
    steps, symbols = np.flatnonzero(is_word(trial)).tolist(), tuple(trial.symbols)
    first: dict[tuple[str, ...], int] = {}
    for start, end in zip(steps, steps[n_words - 1 :], strict=False):
        first.setdefault(symbols[start : end + 1], end)
    return first


def matched(trial: Trial) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Pair off tokens of *boy* and *girl* that come after the same two words.

    Gives those contexts, and for each word its first state in each of them.
    """
    first = first_after(trial, 3)
    a = {run[:-1]: step for run, step in first.items() if run[-1] == "boy"}
    b = {run[:-1]: step for run, step in first.items() if run[-1] == "girl"}
    shared = sorted(a.keys() & b.keys())
    if len(shared) < 3:
        raise ValueError("boy and girl share under three contexts")
    left = trial.hidden[[a[context] for context in shared]].astype(float)
    right = trial.hidden[[b[context] for context in shared]].astype(float)
    return [" ".join(context) for context in shared], left, right


def likeness(a: np.ndarray, b: np.ndarray) -> dict[str, float]:
    """Compare the arrangements of two sets of states, matched row for row.

    ``distances`` correlates the distances within one set with those within the other.
    ``directions`` is the mean cosine between matching offsets from the two sets' means.
    Both are NaN if a set has no spread.
    """
    return {
        "distances": correlation(pdist(a), pdist(b)),
        "directions": float(cosines(a - a.mean(axis=0), b - b.mean(axis=0)).mean()),
    }


def every(trial: Trial) -> tuple[np.ndarray, list[str]]:
    """Give the state and the word of every token."""
    steps = is_word(trial)
    if steps.all():  # spare a copy of all the states
        return trial.hidden, trial.symbols
    return trial.hidden[steps], list(compress(trial.symbols, steps))


def identical(trial: Trial) -> int:
    """Count the tokens whose state is, to the last bit, also another token's."""
    counts = Counter(map(np.ndarray.tobytes, every(trial)[0]))
    return sum(count for count in counts.values() if count > 1)


def memory(trial: Trial) -> np.ndarray:
    """Change single words, and give the median shift of the state at each of ``LAGS``.

    Every 25th word at the start of the stream becomes another at random, 200 in all.
    A marker is never changed, but it counts as a step: it too squashes the state.
    """
    n_changes, spacing = 200, 25
    if len(trial.symbols) < 2 * spacing:
        raise ValueError(f"the stream needs {2 * spacing} steps, to hold a change")
    word_steps = np.flatnonzero(is_word(trial))[: (n_changes + 1) * spacing]
    inputs = encode(trial.symbols[: word_steps[-1] + 1], trial.network.vocabulary or [])
    steps = word_steps[spacing : -len(LAGS) : spacing]
    words = np.unique(inputs[word_steps])
    # Moving round the list of words, by less than a full turn, always gives another.
    shifts = generator(trial.seed, "tokens memory").integers(1, len(words), len(steps))
    inputs[steps] = words[(np.searchsorted(words, inputs[steps]) + shifts) % len(words)]
    after = steps[:, None] + LAGS
    moved = trial.network.run(inputs).hidden[after] - trial.hidden[after]
    return np.median(np.sqrt(np.square(moved, dtype=float).sum(axis=2)), axis=0)


def decay(shifts: np.ndarray) -> dict[str, float]:
    """Fit curves to the shifts from lag 1 on, which only the context carries.

    Gives the ``factor`` a step of the best exponential, and the share of the variance
    of the log shifts that an ``exponential`` and a ``power law`` explain. All three are
    0 if a shift is 0.
    """
    from scipy.stats import linregress  # slow to import, and rarely needed

    lags, carried = np.arange(1, len(shifts)), shifts[1:]
    if not carried.all():
        return {"factor": 0.0, "exponential": 0.0, "power law": 0.0}
    line = linregress(lags, np.log(carried))
    curve = linregress(np.log(lags), np.log(carried))
    return {
        "factor": float(np.exp(line.slope)),
        "exponential": float(line.rvalue**2),
        "power law": float(curve.rvalue**2),
    }


def recall(trial: Trial, prompt: bool, n_steps: int = 8) -> float:
    """Train a new network of 20 units, in the trial's way, on the delay task.

    Gives the share of new cues that it names after ``n_steps`` steps of noise.

    :param prompt: ask for the cue at every step of training, and not only at the last,
        so that the error for forgetting it comes at once.
    """
    lessons = delay.episodes(n_steps, 1000, trial.seed)
    if prompt:
        lessons.targets[:] = lessons.inputs[:, :1]
    small = trial.settings.but(n_hidden=20)
    net = small.network(len(delay.SYMBOLS), len(delay.ANSWERS), trial.seed)
    delay.train(net, lessons, **small.training)
    test = delay.episodes(n_steps, 400, trial.seed, "test")
    return delay.accuracy(delay.answers(net, test), test)
