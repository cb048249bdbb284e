"""Show a result over many seeds: its median, and how much it varies."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from elman.plots.style import INK, OURS, PAPER, WIDTH

_GOLDEN = (5**0.5 - 1) / 2


def band(
    x: ArrayLike,
    runs: ArrayLike,
    ax: Axes | None = None,
    color: str = OURS,
    label: str | None = None,
) -> Axes:
    """Draw the median of some runs, one a row, in a 10th to 90th percentile band."""
    x, runs = np.asarray(x), np.asarray(runs, dtype=float)
    if runs.ndim != 2 or runs.shape[1:] != x.shape or not runs.size:
        raise ValueError(
            f"need a row for each run and a column for each of {x.size} values of x, "
            f"not an array of shape {runs.shape}"
        )
    ax = ax or plt.subplots()[1]
    low, median, high = np.percentile(runs, [10, 50, 90], axis=0)
    ax.fill_between(x, low, high, color=color, alpha=0.18, linewidth=0)
    ax.plot(x, median, color=color, label=label)
    return ax


def strip(
    values: Mapping[str, ArrayLike],
    ax: Axes | None = None,
    reference: float | None = None,
    *,
    reference_label: str = "paper",
    colours: Mapping[str, str] | None = None,
) -> Axes:
    """Draw a row for each name, with a dot for each seed and a bar at the median.

    Values that are not finite, such as failed runs, are counted in the row's name.

    :param reference: a value to mark with a dashed line.
    :param colours: a colour for some or all of the names.
    """
    rows = {name: np.asarray(row, dtype=float).ravel() for name, row in values.items()}
    if not rows:
        raise ValueError("there are no values to draw")
    ax = ax or plt.subplots(figsize=(WIDTH, 0.9 + 0.42 * len(rows)))[1]
    labels = []
    for y, (name, row) in enumerate(rows.items()):
        dots = row[np.isfinite(row)]
        missing = len(row) - len(dots)
        labels.append(f"{name} ({missing} not shown)" if missing else str(name))
        # Golden-ratio steps spread the dots evenly, with no random numbers.
        jitter = (0.5 + np.arange(len(dots)) * _GOLDEN) % 1 - 0.5
        colour = (colours or {}).get(name, OURS)
        ax.scatter(np.sort(dots), y + 0.45 * jitter, 18, colour, alpha=0.6, linewidth=0)
        if len(dots):
            ax.vlines(float(np.median(dots)), y - 0.33, y + 0.33, INK, linewidth=1.8)
    if reference is not None:
        ax.axvline(reference, color=PAPER, linestyle=(0, (4, 3)), linewidth=1)
        top = ax.get_xaxis_transform()
        style = {"ha": "center", "va": "bottom", "size": 9, "parse_math": False}
        ax.text(reference, 1.01, reference_label, style, transform=top)
    ax.set_yticks(range(len(rows)), labels, parse_math=False)
    ax.set_ylim(len(rows) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    return ax
