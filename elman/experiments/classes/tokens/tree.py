"""The tree of tokens that the paper describes but does not print (p. 205)."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from elman import checks
from elman.experiments.classes.tokens.measures import first_after
from elman.files import write_atomically
from elman.measures import correlation
from elman.trees import Tree
from elman.trees.newick import Join
from elman.trial import Trial

STORED = Path(__file__).parents[1] / "stored"


@dataclass(frozen=True)
class TokenTree:
    """A tree of tokens, with each largest branch of a single word folded into a leaf.

    We call such a leaf a *piece*. If the paper is right, each word is in one piece.
    """

    words: list[str]
    """Each piece's word."""
    sizes: list[int]
    """Each piece's number of tokens."""
    joins: list[Join]
    """The joins above the pieces, as in a :class:`~elman.trees.Tree`."""

    @classmethod
    def cluster(
        cls, vectors: np.ndarray, symbols: Sequence[str], linkage: str = "complete"
    ) -> "TokenTree":
        """Cluster tokens. For n tokens it takes 8 n² bytes."""
        if len(vectors) != len(symbols) or len(set(symbols)) < 2:
            raise ValueError("need a vector for each token, and two or more words")
        word: list[str | None] = list(symbols)  # for each node; None if it is mixed
        size, mixed = [1] * len(word), {}
        for a, b, height, count in hierarchy.linkage(vectors, linkage).tolist():
            a, b = int(a), int(b)
            if word[a] is not None and word[a] == word[b]:
                word.append(word[a])
            else:
                mixed[len(word)] = a, b, height
                word.append(None)
            size.append(int(count))
        pieces = [n for join in mixed.values() for n in join[:2] if n not in mixed]
        number = {node: new for new, node in enumerate([*pieces, *mixed])}
        return cls(
            [str(word[node]) for node in pieces],
            [size[node] for node in pieces],
            [(number[a], number[b], height) for a, b, height in mixed.values()],
        )

    @property
    def whole(self) -> list[str]:
        """The words whose tokens are exactly one branch."""
        return sorted(word for word, n in Counter(self.words).items() if n == 1)

    def correlation(self, types: Tree) -> float:
        """Correlate the mean heights at which words' tokens meet with a word tree's."""
        pieces = Tree(map(str, range(len(self.words))), self.joins)
        heights, sizes = pieces.cophenetic(), np.array(self.sizes)
        rows = [np.equal(self.words, word) for word in types.labels]
        for _ in range(2):  # average over one word's tokens, and then the other's
            heights = np.array([np.average(heights[r], 0, sizes[r]) for r in rows]).T
        ours = squareform(heights, checks=False)
        return correlation(ours, squareform(types.cophenetic()))


def stand_in(trial: Trial, linkage: str = "complete") -> TokenTree:
    """Cluster a sample of the tokens, with one of each word for each different past.

    Complete linkage heeds how far a word's tokens spread, and the word before causes
    most of that, so a few hundred tokens cover it. Single linkage heeds the gaps
    between tokens, and gets a few thousand: one for each two words before.
    """
    n_before = 2 if linkage == "single" else 1
    steps = list(first_after(trial, n_before + 1).values())
    words = [trial.symbols[step] for step in steps]
    return TokenTree.cluster(trial.hidden[steps], words, linkage)


def provenance(trial: Trial) -> dict[str, Any]:
    """Give a trial's seed, and a checksum of its stream and weights."""
    digest = sha256(" ".join(trial.symbols).encode())
    for weights in trial.network.weights:
        digest.update(weights.astype("<f8").tobytes())
    return {"seed": trial.seed, "checksum": digest.hexdigest()}


def store(tree: TokenTree, trial: Trial, linkage: str) -> None:
    """Write a trial's tree, and what made it, with one field on each line."""
    joins = [(a, b, round(height, 6)) for a, b, height in tree.joins]
    record = provenance(trial) | vars(tree) | {"joins": joins}
    lines = (f'"{name}": {json.dumps(value)}' for name, value in record.items())
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    write_atomically(_path(linkage), text.encode(), overwrite=True)


def stored(trial: Trial, linkage: str = "complete") -> TokenTree | None:
    """Read a tree of all a trial's tokens, as ``tools/token_tree.py`` stored it.

    Gives ``None`` unless this trial has the very stream and weights behind it.
    """
    record = json.loads(_path(linkage).read_text(encoding="utf-8"))
    if record["checksum"] != provenance(trial)["checksum"]:
        return None
    joins = [(a, b, height) for a, b, height in record["joins"]]
    return TokenTree(record["words"], record["sizes"], joins)


def _path(linkage: str) -> Path:
    checks.choice("linkage", linkage, "complete", "single")
    return STORED / f"token-tree-{linkage}.json"
