"""Figures for the chapters on training through time and on vanishing gradients."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator
from numpy.typing import ArrayLike

from elman.plots import style
from elman.plots.drawing import DASHED, arrow, box, canvas, label
from elman.plots.spread import band

METHOD_COLOURS = (style.SKY, style.OURS, "#5B2A86")
"""Elman's rule and BPTT, in their blues from the first race, and then the LSTM."""


def segments(lengths: Mapping[str, int], steps: int = 8) -> Axes:
    """Draw a row of states for each named segment length, and the gradient's reach."""
    ax = canvas(1.5 + 0.68 * steps, 0.62 * len(lengths) + 0.3)
    for row, (name, length) in enumerate(reversed(list(lengths.items()))):
        y = 0.3 + 0.62 * row
        label(ax, (0.02, y), name, ha="left", parse_math=False)
        centres = [(1.95 + 0.68 * t, y) for t in range(steps)]
        states = [
            box(ax, at, f"$h_{{{t}}}$", size=(0.36, 0.38), colour=style.OURS)
            for t, at in enumerate(centres, 1)
        ]
        for t in range(1, steps):
            before, after = states[t - 1], states[t]
            arrow(ax, before.right(0.08), after.left(0.08), colour=style.OURS)
            if t % length:
                ends = after.left(-0.08), before.right(-0.08)
                arrow(ax, *ends, colour=style.VERMILION)
    top = ax.get_ylim()[1] - 0.13
    label(ax, (1.77, top), "activity →", ha="left", size=9, color=style.OURS)
    label(ax, (2.65, top), "← gradient", ha="left", size=9, color=style.VERMILION)
    return ax


def loss_by_segment(
    lengths: Sequence[int],
    runs: Mapping[str, ArrayLike],
    entropy: float,
    bigram: float,
    ax: Axes | None = None,
) -> Axes:
    """Draw held-out loss against segment length, for two named sets of runs."""
    ax = ax or plt.subplots()[1]
    colours = style.OURS, style.CONTROL
    for (name, rows), colour in zip(runs.items(), colours, strict=True):
        band(lengths, rows, ax, colour, name)
    for level, name, colour in (
        (entropy, "the grammar's entropy", style.IDEAL),
        (bigram, "the best with no memory", style.BASELINE),
    ):
        ax.axhline(level, color=colour, linestyle=DASHED, linewidth=1.1)
        _name(ax, (lengths[-1], level), name, colour)
    _doubling_axis(ax, lengths, "Steps in a segment")
    ax.set_ylabel("Held-out loss (nats a word)")
    ax.legend(loc="upper right", bbox_to_anchor=(1, 0.8))
    return ax


def size_by_lag(
    runs: Mapping[float, np.ndarray], title: str = "", ax: Axes | None = None
) -> Axes:
    """Draw gradient size against lag. Each scale of U has a row a run, from lag 0."""
    ax = ax or plt.subplots()[1]
    shades = plt.get_cmap("viridis")(np.linspace(0, 0.75, len(runs)))
    ax.axhline(1, color=style.GREY, linestyle=DASHED, linewidth=1)
    for (scale, rows), shade in zip(runs.items(), shades, strict=True):
        lags = np.arange(rows.shape[1])
        band(lags, rows, ax, shade)
        _name(ax, (lags[-1], np.median(rows[:, -1])), f"{scale:g}", shade)
    ax.set(yscale="log", xlabel="Steps back", ylabel="Length of the gradient")
    ax.set_title(title, parse_math=False)
    ax.yaxis.set_major_locator(LogLocator(1e5))
    ax.margins(x=0)
    ax.label_outer()
    return ax


def cliff(
    biases: ArrayLike,
    losses: ArrayLike,
    start: float,
    landings: Mapping[str, float],
    ax: Axes | None = None,
) -> Axes:
    """Draw loss against one bias, and where two named steps from ``start`` land."""
    ax = ax or plt.subplots(figsize=(style.WIDTH, 2.8))[1]
    xs, ys = np.asarray(biases, float), np.asarray(losses, float)
    ax.plot(xs, ys, color=style.GREY)
    here = start, float(np.interp(start, xs, ys))
    ax.plot(*here, "o", color=style.INK)
    _name(ax, here, "start", style.INK, offset=(-30, 0))
    colours = style.VERMILION, style.BLUE
    for (name, bias), colour in zip(landings.items(), colours, strict=True):
        there = bias, float(np.interp(bias, xs, ys))
        ax.plot(*there, "o", color=colour)
        look = {"arrowstyle": "-|>", "color": colour, "shrinkA": 4, "shrinkB": 4}
        ax.annotate(
            "", there, here, arrowprops=look | {"connectionstyle": "arc3,rad=-0.2"}
        )
        _name(ax, there, name, colour, offset=(6, -9))
    ax.set(xlabel="The bias $b$", ylabel="Loss", ylim=(-0.12 * ys.max(), None))
    return ax


def lstm_cell(ax: Axes | None = None) -> Axes:
    """Draw one step of an LSTM cell, with its state running along the top."""
    ax = canvas(6.4, 2.75, ax)
    top, middle, gates, blue = 2.45, 1.7, 0.95, style.OURS
    small, wide = (0.34, 0.34), (1.0, 0.4)
    before = box(ax, (0.4, top), "$s_{t-1}$", size=(0.6, 0.4), colour=blue)
    keep = box(ax, (1.45, top), "×", size=small)
    add = box(ax, (2.65, top), "+", size=small)
    after = box(ax, (5.05, top), "$s_t$", size=(0.6, 0.4), colour=blue)
    for source, sink in (before, keep), (keep, add), (add, after):
        arrow(ax, source.right(), sink.left(), colour=blue)
    arrow(ax, after.right(), (6.3, top), colour=blue)

    write = box(ax, (2.65, middle), "×", size=small)
    show = box(ax, (5.05, middle), "×", size=small)
    hidden = box(ax, (6.0, middle), "$h_t$", size=(0.6, 0.4))
    arrow(ax, write.top(), add.bottom())
    arrow(ax, after.bottom(), show.top())
    arrow(ax, show.right(), hidden.left())
    label(ax, (4.98, 2.08), "tanh", ha="right", size=9)

    sources = box(ax, (3.25, 0.22), "$h_{t-1}$ and $x_t$", size=(4.6, 0.36))
    for x, name, end in (
        (1.45, "forget $f_t$", keep.bottom()),
        (2.65, "input $i_t$", write.bottom()),
        (3.85, "update $u_t$", write.right()),
        (5.05, "output $o_t$", show.bottom()),
    ):
        gate = box(ax, (x, gates), name, size=wide)
        arrow(ax, sources.top(x - sources.x), gate.bottom())
        arrow(ax, gate.top(), end)
    return ax


def delays_learnt(
    delays: Sequence[int], shares: Mapping[str, ArrayLike], ax: Axes | None = None
) -> Axes:
    """Draw the share of runs that learn each delay, for three named methods."""
    ax = ax or plt.subplots()[1]
    looks = zip(shares.items(), METHOD_COLOURS, "os^", strict=True)
    for (name, share), colour, marker in looks:
        percent = 100 * np.asarray(share)
        ax.plot(delays, percent, marker=marker, color=colour, label=name, clip_on=False)
    _doubling_axis(ax, delays, "Steps from cue to question")
    ax.set(ylabel="Runs that learn it (%)", ylim=(0, 104))
    ax.legend(loc="lower left")
    return ax


def _doubling_axis(ax: Axes, values: Sequence[int], title: str) -> None:
    ax.set_xscale("log", base=2)
    ax.set_xticks(values, map(str, values))
    ax.set(xlabel=title, xlim=(values[0], values[-1]))


def _name(
    ax: Axes,
    point: tuple[float, float],
    text: str,
    colour: str,
    offset: tuple[float, float] = (4, 0),
) -> None:
    note = ax.annotate(text, point, offset, textcoords="offset points")
    note.set(color=colour, size=9, va="center", parse_math=False, annotation_clip=False)
