"""Summarise the stored studies, and make trees of words with no network at all."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from elman.experiments.classes import studies
from elman.experiments.classes.measures import NOUN_BRANCHES, VERB_BRANCHES
from elman.experiments.classes.readings import MARKER, READINGS, SETTINGS
from elman.experiments.classes.simulation import flatten, stream
from elman.measures import encode
from elman.seeds import REPORT
from elman.trees import Tree

NEIGHBOURS = {"next": (1,), "previous": (-1,), "both": (-1, 1)}
"""Which words to count, as places after the word itself."""

CHOICES = ("lexicon", "loss", "learning_rate", "rate_decay", "weight_range", "linkage")
"""What varies in the specification curve."""


def count_vectors(
    words: Sequence[str], neighbours: str = "both"
) -> tuple[list[str], np.ndarray]:
    """Give the sorted words, and the shares of each one's ``NEIGHBOURS``, a row each.

    Every count starts at 1. Otherwise all words with no neighbour in common could be
    equally far apart, and rounding would decide the top of their tree.
    """
    if neighbours not in NEIGHBOURS:
        raise ValueError(f"{neighbours!r} is not one of {list(NEIGHBOURS)}")
    labels = sorted(set(words))
    indices, shares = encode(words, labels), []
    for place in NEIGHBOURS[neighbours]:
        counts = np.ones((len(labels), len(labels)))
        np.add.at(counts, (indices, np.roll(indices, -place)), 1)
        shares.append(counts / counts.sum(axis=1, keepdims=True))
    return labels, np.hstack(shares)


def count_tree(
    words: Sequence[str], neighbours: str = "both", power: float = 1.0
) -> Tree:
    """Cluster ``count_vectors``. A ``power`` of 0.5 gives rare neighbours more say.

    A marker counts as a neighbour, but gets no leaf.
    """
    labels, shares = count_vectors(words, neighbours)
    rows = [row for row, label in enumerate(labels) if label != MARKER]
    return Tree.cluster([labels[row] for row in rows], shares[rows] ** power)


def has_learnt(runs: pd.DataFrame) -> pd.Series:
    """Say which runs have less error than always giving the words' frequencies."""
    limits = {}
    for name in runs["lexicon"].unique():
        settings = SETTINGS.but(**studies.spell_out({"lexicon": name}))
        words = pd.Series(flatten(stream(REPORT[0], settings)))
        limits[name] = 1 - (words.value_counts(normalize=True) ** 2).sum()
    return runs["error"] < runs["lexicon"].map(limits)


def findings(runs: pd.DataFrame) -> pd.DataFrame:
    """Say what each run's tree has of Figure 7. A run that diverged has nothing.

    ``noun branches`` counts the nine named groups, ``verb branches`` means both, and
    the ``whole tree`` is all of those with the root split.
    """
    has = runs.reindex(columns=["root", *NOUN_BRANCHES, *VERB_BRANCHES]) == 1
    found = {
        "root": has["root"],
        "noun branches": has[list(NOUN_BRANCHES)].sum(axis=1),
        "verb branches": has[list(VERB_BRANCHES)].all(axis=1),
        "whole tree": has.all(axis=1),
    }
    if "zog" in runs:
        found["zog"] = runs["zog"] == 1
        found["whole tree and zog"] = found["whole tree"] & found["zog"]
    return pd.DataFrame(found)


def summary(runs: pd.DataFrame, by: Any) -> pd.DataFrame:
    """Give each group's median cosine and correlation, and its mean ``findings``."""
    keys = [runs[name] for name in np.atleast_1d(by)]
    medians = runs.filter(["cosine", "correlation"]).groupby(keys, sort=False).median()
    return medians.join(findings(runs).groupby(keys, sort=False).mean())


def specifications(runs: pd.DataFrame) -> pd.DataFrame:
    """Give each set of ``CHOICES`` its median correlation and share of root splits."""
    parts = []  # each run gets a row for each linkage
    for linkage in studies.LINKAGES:
        suffix = "" if linkage == "complete" else f", {linkage}"
        found = {name: runs[name + suffix] for name in ("root", "correlation")}
        parts.append(runs.filter(CHOICES).assign(linkage=linkage, **found))
    groups = pd.concat(parts).fillna({"root": 0}).groupby(list(CHOICES), sort=False)
    return groups.agg({"correlation": "median", "root": "mean"}).reset_index()


def changes_made(runs: pd.DataFrame) -> pd.Series:
    """Name what each run of a study changes in its reading: ``"momentum: 0.5"``."""

    def name(setting: str) -> str:
        choices = json.loads(setting)
        usual = {**READINGS[choices.pop("reading", "reconstruction")], "variant": ""}
        spelt = studies.spell_out(choices)
        changed = [f"{k}: {v}" for k, v in choices.items() if spelt[k] != usual[k]]
        return ", ".join(changed) or "no change"

    return runs["setting"].map(name)
