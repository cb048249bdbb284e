"""Figures for real text: a tree of words in any script, and evidence for cuts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from elman import boundaries
from elman.experiments import segment
from elman.plots.dendrograms import dendrogram
from elman.plots.spread import strip
from elman.plots.style import BASELINE, CONTROL, FAINT, GREY, OURS, WIDTH
from elman.trees import Tree

_LONGEST_LABEL = 30


def word_tree(
    tree: Tree,
    groups: Mapping[str, Iterable[str]] | None = None,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Draw a ``dendrogram`` of a text's words, shortening any endless ones."""
    names = {w: w[:_LONGEST_LABEL] + "…" for w in tree.labels if w[_LONGEST_LABEL:]}
    return dendrogram(tree, groups, ax, **{"names": names, **options})


def gaps(words: Sequence[str], evidence: np.ndarray, ax: Axes | None = None) -> Axes:
    """Draw the evidence at each gap of some words, with dots where it makes a cut."""
    ax = ax or plt.subplots(figsize=(WIDTH, 2.7))[1]
    letters = "".join(words)
    x, cuts = np.arange(len(letters)) - 0.5, segment.onsets(evidence)
    for place in x[boundaries.onsets(words)]:
        ax.axvline(place, color=FAINT, linewidth=3, zorder=0)
    ax.axhline(segment.THRESHOLD, color=GREY, linestyle=(0, (4, 3)), linewidth=1)
    side = ax.get_yaxis_transform()
    ax.text(1.01, segment.THRESHOLD, "threshold", va="center", size=9, transform=side)
    ax.plot(x, evidence, color=OURS)
    ax.plot(x[cuts], evidence[cuts], "o", color=OURS)
    ax.set_xticks(range(len(letters)), list(letters), parse_math=False)
    ax.tick_params(axis="x", length=0)
    ax.set(xlim=(-1, len(letters) - 0.5), ylabel="Evidence (standard deviations)")
    return ax


def ladder(
    networks: Mapping[str, Iterable[float]],
    baselines: Mapping[str, float],
    target: float,
    measure: str,
    ax: Axes | None = None,
) -> Axes:
    """Draw the scores of networks, a dot a seed, above those of methods that count."""
    rows = {name: list(scores) for name, scores in networks.items()}
    colours = {name: CONTROL for name in rows if name.startswith("untrained")}
    colours |= dict.fromkeys(baselines, BASELINE)
    rows |= {name: [score] for name, score in baselines.items()}
    ax = strip(rows, ax, target, reference_label="our target", colours=colours)
    places = range(len(rows) - len(baselines), len(rows))
    ax.plot(list(baselines.values()), places, "D", color=BASELINE)
    ax.set_xlabel(measure)
    return ax
