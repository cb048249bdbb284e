"""The tree of states, and the three experiments that use larger networks."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd

from elman.experiments.reber import language
from elman.experiments.reber.language import OUTPUTS, every_string, node_after, prefixes
from elman.experiments.reber.simulation import SETTINGS, evaluate, network, train
from elman.network import SRN
from elman.paper import reber as paper
from elman.search import first_success, starts
from elman.seeds import generator
from elman.settings import Settings
from elman.trees import Tree

PHASES = ("letters", "arcs", "paths")
EPOCHS = np.unique(np.geomspace(1, paper.EPOCHS, 50).round().astype(int))
"""The epochs after which the phases are measured."""


def tree(net: SRN) -> Tree:
    """Cluster the states after every prefix of the strings of up to six letters."""
    strings = every_string(6)
    inputs, _, resets = language.lesson(strings)
    hidden = net.run(inputs, resets=resets).hidden
    states = dict(zip(prefixes(strings), hidden, strict=True))
    return Tree.cluster(list(states), list(states.values()))


def grouped(leaves: Iterable[str], key: Callable[[str], Any]) -> dict[Any, list[str]]:
    """Sort prefixes into groups, leaving out the bare B, which is always alone."""
    groups = defaultdict(list)
    for leaf in sorted(set(leaves) - {"B"}):
        groups[key(leaf)].append(leaf)
    return dict(sorted(groups.items()))


def branches(tree: Tree, key: Callable[[str], Any] = node_after) -> int:
    """Count the groups of prefixes that have a branch to themselves."""
    return sum(map(tree.has_branch, grouped(tree.labels, key).values()))


def limited_strings(seed: int, n: int, first_node: int = 0) -> list[str]:
    """Choose some strings within the length limit, among them those of Table 1.

    From node 1, which leaves out the opening T, we have the reduced grammar.
    """
    skip = first_node  # letters that come before that node
    needed = ["B" + s[skip:] + "E" for s in ("TSSXXVPS", "TSSXXVV", "TSSSXXVV")]
    others = [
        s for s in every_string(paper.LIMIT - skip, first_node) if s not in needed
    ]
    rng = generator(seed, "reber limited")
    chosen = needed + rng.permutation(others).tolist()[: n - len(needed)]
    return rng.permutation(chosen).tolist()


def large(settings: Settings, passes: int = paper.EPOCHS) -> Settings:
    """Change to the paper's larger network, with its "very small" starting weights."""
    passes = passes if settings.passes else 0  # an untrained control stays untrained
    return settings.but(n_hidden=paper.N_HIDDEN_LARGE, weight_range=0.1, passes=passes)


def table_1(net: SRN) -> pd.DataFrame:
    """Give the outputs after the two prefixes of the paper's Table 1."""
    rows = [evaluate(net, [f"B{letters}E"]).outputs[-1] for letters in paper.TABLE_1]
    return pd.DataFrame(rows, list(paper.TABLE_1), list(OUTPUTS))


def knows_limit(net: SRN) -> bool:
    """Say whether a network predicts just what the paper's does in Table 1."""
    printed = pd.DataFrame(paper.TABLE_1).T[list(OUTPUTS)]
    return (table_1(net) > paper.THRESHOLD).equals(printed > paper.THRESHOLD)


def limited_network(seed: int, settings: Settings = SETTINGS) -> SRN:
    """Search for a network that learns the limit from 22 strings, in up to 8 starts."""
    inputs, _, resets = language.lesson(limited_strings(seed, paper.N_LIMITED))
    nets = starts(seed, large(settings).but(n_starts=8), len(OUTPUTS), inputs, resets)
    return first_success(nets, knows_limit)


def phases(seed: int, settings: Settings = SETTINGS) -> pd.DataFrame:
    """Train on 12 strings of the reduced grammar, and see what is learnt when.

    The best prediction is a sum: what the present letter adds to knowing nothing, what
    its arc adds to that, and what the whole path adds. For each of ``EPOCHS``, this
    gives the share of each part that is in the outputs: the slope of a regression.
    """
    strings = limited_strings(seed, paper.N_REDUCED, first_node=1)
    inputs, targets, resets = language.lesson(strings)
    paths = prefixes(strings)
    arcs = [f"{path[-1]}{node_after(path, 1)}" for path in paths]
    following = pd.DataFrame(np.eye(len(OUTPUTS))[targets])
    keys = np.zeros(len(inputs)), inputs, np.array(arcs), np.array(paths)
    best = [following.groupby(key).transform("mean") for key in keys]
    parts = np.diff(best, axis=0)

    settings = large(settings)
    steps = np.minimum(EPOCHS, settings.passes) * len(inputs)
    net = train(network(seed, settings), strings, snapshots=steps)
    outputs = [net.snapshots[t].run(inputs, resets=resets).outputs for t in steps]
    shares = [(y * parts).sum((1, 2)) / np.square(parts).sum((1, 2)) for y in outputs]
    return pd.DataFrame(shares, EPOCHS, PHASES)


def halfway(shares: pd.DataFrame) -> pd.Series:
    """Give the first epoch at which each part is half learnt, or NaN if it never is."""
    return (shares >= 0.5).idxmax().where((shares >= 0.5).any())


def embedded_network(seed: int, bias: float, settings: Settings = SETTINGS) -> SRN:
    """Train on the embedded grammar: 25 passes through 10,000 strings."""
    rng, n = generator(seed, "reber embedded"), 10_000
    strings = language.draw(language.embedded(bias), n, rng)
    return train(network(seed, large(settings, paper.N_EMBEDDED // n)), strings)


def recall(net: SRN) -> pd.Series:
    """Give the share of closing letters that is right, by the embedded string's length.

    Every string is embedded after both T and P, so that only memory can beat a half.
    """
    inner = [string[1:-1] for string in every_string(16)]
    lengths = np.array([len(letters) for letters in inner])
    right = []
    for opening, other in "TP", "PT":
        inputs, _, resets = language.lesson([f"B{opening}{s}E" for s in inner])
        last = net.run(inputs, resets=resets).outputs[np.roll(resets, -1)]
        right.append(last[:, OUTPUTS.index(opening)] > last[:, OUTPUTS.index(other)])
    return pd.Series(np.mean(right, axis=0)).groupby(lengths).mean()


def overall(by_length: pd.Series) -> float:
    """Average over lengths, each weighted by its probability in Reber's grammar."""
    counts = np.bincount([len(string) - 2 for string in every_string(16)])
    weights = [counts[n] / 2**n for n in by_length.index]
    return float(np.average(by_length, weights=weights))
