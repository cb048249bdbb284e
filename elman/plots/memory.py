"""Figures for the opening chapters: shifted patterns, the race, and fading memory."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from elman.plots import style
from elman.plots.drawing import box, canvas, label
from elman.plots.spread import strip

COLOURS = {
    "short window": style.BASELINE,
    "long window": style.BASELINE,
    "Jordan": style.PURPLE,
    "Elman": style.OURS,
    "Elman, one step": style.SKY,
}
"""Each runner's colour, as in its diagram."""


def patterns(rows: Mapping[str, Sequence[int]], ax: Axes | None = None) -> Axes:
    """Draw named patterns of bits, one above another."""
    pitch, left = 0.38, 1.3
    length = max(map(len, rows.values()))
    ax = canvas(left + pitch * length, 0.48 * len(rows), ax)
    for row, (name, bits) in enumerate(reversed(list(rows.items()))):
        y = 0.48 * (row + 0.5)
        label(ax, (left - 0.3, y), name, ha="right", parse_math=False)
        for place, bit in enumerate(bits):
            at = left + pitch * place, y
            box(ax, at, size=(0.34, 0.34), colour=style.OURS if bit else style.FAINT)
            label(ax, at, str(bit), color=style.INK if bit else style.GREY)
    return ax


def race(runs: pd.DataFrame, axes: Sequence[Axes] | None = None) -> Sequence[Axes]:
    """Draw each run's ``excess`` loss: a panel a ``task``, a row a ``runner``."""
    tasks = runs.groupby("task", sort=False)
    if axes is None:
        figure = plt.figure(figsize=(style.WIDTH, 2.9))
        grid = figure.subplots(1, len(tasks), sharex=True, sharey=True, squeeze=False)
        axes = list(grid[0])
    for ax, (task, rows) in zip(axes, tasks, strict=True):
        excess = dict(list(rows.groupby("runner", sort=False)["excess"]))
        strip(excess, ax, colours=COLOURS)
        ax.axvline(0, color=style.IDEAL, linewidth=1, zorder=0)
        ax.set(title=str(task).capitalize(), xlabel="Bits an episode above the floor")
    return axes


def recall_by_gap(
    counts: pd.DataFrame, trained: Sequence[int], ax: Axes | None = None
) -> Axes:
    """Draw how many networks still recall: a row for each gap, a column a runner."""
    ax = ax or plt.subplots(figsize=(style.WIDTH, 2.9))[1]
    most = counts.to_numpy().max()
    ax.axvspan(min(trained), max(trained), color=style.FAINT, alpha=0.6, linewidth=0)
    ax.text(float(np.mean(trained)), most / 2, "gaps seen\nin training", ha="center")
    for runner in counts:
        _named_line(ax, counts.index, counts[runner], runner, COLOURS[runner])
    ax.set(xticks=counts.index, xlabel="Dots in the gap", ylabel="Networks that recall")
    ax.locator_params(axis="y", integer=True, nbins=5)
    return ax


def echoes(states: Mapping[str, ArrayLike], ax: Axes | None = None) -> Axes:
    """Draw one hidden unit's course from step 1, with each line named at its end."""
    ax = ax or plt.subplots(figsize=(style.WIDTH, 2.8))[1]
    for name, course in states.items():
        _named_line(ax, np.arange(1, np.size(course) + 1), course, name)
    ax.set(xlabel="Step, $t$", ylabel="Hidden state, $h_t$")
    return ax


def _named_line(
    ax: Axes, x: ArrayLike, y: ArrayLike, name: str, colour: str | None = None
) -> None:
    (line,) = ax.plot(x, y, marker=".", color=colour)
    font = {"color": line.get_color(), "va": "center", "parse_math": False}
    ax.text(np.ravel(x)[-1], np.ravel(y)[-1], f"  {name}", font)
