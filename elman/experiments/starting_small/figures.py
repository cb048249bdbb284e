"""The figures that compare regimes and follow sentences."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from elman.experiments.starting_small.simulation import REGIMES
from elman.plots import spread, style

NAMES = {"whole": "Whole", "input": "Staged input", "memory": "Growing memory"}
COLOURS = {"whole": style.BLUE, "input": style.ORANGE, "memory": style.PURPLE}


def divergences(runs: pd.DataFrame) -> np.ndarray:
    """Draw every run's divergence, with a panel for each weight range and language."""
    ranges = runs["weight_range"].unique()
    size = style.WIDTH, 0.6 + 1.4 * len(ranges)
    _, axes = plt.subplots(len(ranges), 2, sharex=True, figsize=size, squeeze=False)
    colours = {NAMES[regime]: COLOURS[regime] for regime in REGIMES}
    for row, weight_range in zip(axes, ranges, strict=True):
        for ax, semantic in zip(row, (False, True), strict=True):
            some = runs[runs["weight_range"] == weight_range]
            some = some[some["semantic"] == semantic]
            dots = {NAMES[r]: some["divergence"][some["regime"] == r] for r in REGIMES}
            spread.strip(dots, ax, colours=colours)
            ax.axvline(some["trigram"].median(), color=style.INK, ls="--", lw=1)
            language = "with meanings" if semantic else "no meanings"
            ax.set(xscale="log", title=f"±{weight_range:g}, {language}")
            ax.set_xticks([0.03, 0.1, 0.3, 1], ["0.03", "0.1", "0.3", "1"])
            ax.tick_params(labelleft=not semantic)
    for ax in axes[-1]:
        ax.set_xlabel("Divergence (nats a word)")
    return axes


def path(points: np.ndarray, words: Sequence[str], ax: Axes) -> None:
    """Draw a sentence's states in a plane, numbered and joined by arrows."""
    arrow = {"arrowstyle": "->", "color": style.OURS, "alpha": 0.5, "shrinkB": 4}
    ax.scatter(points[:, 0], points[:, 1], 16, style.OURS)
    for start, end in zip(points, points[1:], strict=False):
        ax.annotate("", end, start, arrowprops=arrow)
    for n, (point, word) in enumerate(zip(points, words, strict=True)):
        # Each label goes on the side that faces away from the nearest other point.
        gaps = point - np.delete(points, n, axis=0)
        above = gaps[np.linalg.norm(gaps, axis=1).argmin(), 1] > 0
        label, shift = f"{n + 1} {word}", (0, 6 if above else -13)
        side = "right" if point[0] <= np.median(points[:, 0]) else "center"
        ax.annotate(label, point, shift, textcoords="offset points", ha=side, size=9)
    ax.margins(0.22, 0.15)
