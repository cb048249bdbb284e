"""Draw one tree, or two trees face to face."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import groupby

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from elman.plots.branches import (
    Groups,
    add_legend,
    beside,
    draw_branches,
    name_groups,
    row_height,
    width_of,
    write,
)
from elman.plots.fonts import families_for
from elman.plots.style import GREY, INK, WIDTH
from elman.trees import Branch, Tree

_HIGHLIGHT = {"boxstyle": "round,pad=0.15", "facecolor": "#FFF0A8", "linewidth": 0}
_TALL = 60  # leaves; more than fit on a screen


def dendrogram(
    tree: Tree,
    groups: Mapping[str, Iterable[str]] | None = None,
    ax: Axes | None = None,
    *,
    title: str = "",
    highlight: Collection[str] = (),
    colours: Mapping[str, str] | None = None,
    names: Mapping[str, str] | None = None,
    scale: str | None = "Distance",
    legend: bool = True,
    brackets: bool = True,
) -> Axes:
    """Draw a tree with its root at the left, as the paper does.

    :param groups: named sets of leaves, which may nest. Each leaf and branch takes the
        colour of the smallest group that holds it. A group is named at the side if
        its leaves are neighbours, with a dotted bracket unless they are a branch, and
        otherwise in a legend.
    :param ax: where to draw; by default a new figure, as tall as the tree needs.
    :param highlight: leaves to pick out.
    :param colours: a colour for some or all of the groups.
    :param names: text to show in place of some or all of the labels.
    :param scale: the title of the axis, or ``None`` if the heights mean nothing.
    :param legend: false leaves it out, as when another panel names the groups.
    :param brackets: false names no group at the side, which leaves the tree more room.
    """
    n = len(tree.labels)
    ax, size = _prepare(ax, n, inches_a_row=0.17 if n <= _TALL else 0.14)
    palette = Groups(groups, colours)
    draw_branches(ax, tree, palette)
    ax.set_xlim(1.02 * _height(tree), 0)
    if scale is None:
        ax.set_xticks([])
        ax.spines["bottom"].set_visible(False)
    else:
        ax.set_xlabel(scale, parse_math=False)
        ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
        ax.tick_params(top=n > _TALL, labeltop=n > _TALL)

    labels = [(names or {}).get(leaf, leaf) for leaf in tree.leaves]
    fonts = families_for("".join([title, *labels, *palette.members]))
    with plt.rc_context({"font.family": fonts}):
        ax.set_title(title, parse_math=False, family=fonts)
        texts, place = [], beside(ax, 1, 4)
        picked = {highlight} if isinstance(highlight, str) else set(highlight)
        for row, leaf in enumerate(tree.leaves):
            label, colour = labels[row], palette.colour([leaf], INK)
            texts.append(write(ax, 1, row, label, colour, size=size, transform=place))
            if leaf in picked:
                texts[-1].set(weight="bold", bbox=_HIGHLIGHT)
        offset = width_of(texts) + 12
        named = name_groups(ax, tree, palette, 1, offset, size) if brackets else {}
        if legend:
            add_legend(ax, tree.leaves, palette, named, 4 if scale is None else 32)
    return ax


def tanglegram(
    left: Tree,
    right: Tree,
    groups: Mapping[str, Iterable[str]] | None = None,
    titles: Sequence[str] = ("", ""),
    support: Mapping[Branch, float] | None = None,
    ax: Axes | None = None,
    *,
    colours: Mapping[str, str] | None = None,
) -> Axes:
    """Draw two trees face to face, with a ribbon from each leaf to its namesake.

    The left tree keeps its order. The right one is rotated to cross the fewest ribbons,
    which changes none of its branches. Each tree has its own scale.

    :param support: for branches of the left tree, the share of runs that have them,
        from :func:`elman.trees.support`. It is shown as a percentage inside each fork,
        and by the weight of the line.
    """
    if support and not support.keys() <= left.branches.keys():
        raise ValueError("support must be for the branches of the left tree")
    right = right.ordered_like(left)
    n = max(len(left.labels), len(right.labels))
    ax, size = _prepare(ax, n, inches_a_row=0.205)
    palette = Groups(groups, colours)
    ax.spines["bottom"].set_visible(False)
    ax.set_title(titles[0], loc="left", weight="bold", parse_math=False)
    ax.set_title(titles[1], loc="right", weight="bold", parse_math=False)
    named = name_groups(ax, left, palette, 0, 0, size - 1)
    add_legend(ax, left.leaves + right.leaves, palette, named, 32)

    # Words have a fixed width, so settle the layout and then measure x in points.
    ax.set_xticks([])
    ax.figure.canvas.draw()
    total = ax.bbox.width * 72 / ax.figure.dpi
    ax.set_xlim(0, total)
    left_words, right_words = (
        [
            write(ax, 0, row, leaf, palette.colour([leaf], INK), size=size, ha=align)
            for row, leaf in enumerate(tree.leaves)
        ]
        for tree, align in ((left, "left"), (right, "right"))
    )
    words = width_of(left_words + right_words) + 8
    room = max(total - 2 * words, total / 4)
    left_tips, right_tips = 0.44 * room, total - 0.38 * room
    plt.setp(left_words, x=left_tips + 4)
    plt.setp(right_words, x=right_tips - 4)

    left_x = _draw_scale(ax, left, left_tips, 8)
    right_x = _draw_scale(ax, right, right_tips, total - 8)
    widths = {branch: 0.5 + 1.7 * share for branch, share in (support or {}).items()}
    widths.pop(frozenset(left.labels), None)  # every tree has the root
    draw_branches(ax, left, palette, left_x, widths)
    draw_branches(ax, right, palette, right_x)
    _draw_ribbons(ax, left, right, palette, left_tips + words, right_tips - words)
    _tint(ax, left, palette, 0, left_tips + words)
    _tint(ax, right, palette, right_tips - words, total)
    if support:
        _write_support(ax, left, palette, support, left_x, size - 2.5)
    key = ". Each percentage is the share of runs with that branch." if support else ""
    ax.set_xlabel("Distance" + key, size=size - 1)
    ax.tick_params(labelsize=size - 1)
    return ax


def _prepare(ax: Axes | None, rows: int, inches_a_row: float) -> tuple[Axes, float]:
    """Give axes with one row a leaf, and the font size that fits those rows."""
    if ax is None:
        figsize = WIDTH, 0.9 + inches_a_row * max(rows, 8)
        ax = plt.subplots(figsize=figsize, layout="constrained")[1]
        size = min(9.5, 72 * inches_a_row * 0.8)
    else:
        size = min(9.5, row_height(ax, rows) * 0.9)
    ax.set(ylim=(rows - 0.2, -0.7), yticks=[])
    ax.spines[["left", "top", "right"]].set_visible(False)
    return ax, size


def _height(tree: Tree) -> float:
    return max(height for *_, height in tree.joins) or 1.0


def _draw_scale(
    ax: Axes, tree: Tree, tips: float, root: float
) -> Callable[[float], float]:
    """Add an axis for a tree between two values of x, and give its map of heights."""
    top = _height(tree)

    def x_of(height: float) -> float:
        return tips + (root - tips) * height / top

    ticks = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(0, top)
    ticks = [tick for tick in ticks if 0 <= tick <= top]
    labels = [text.get_text() for text in ax.get_xticklabels()]
    ax.set_xticks(
        [*ax.get_xticks(), *map(x_of, ticks)], labels + [f"{t:g}" for t in ticks]
    )
    ax.hlines(ax.get_ylim()[0], tips, root, GREY, linewidth=0.8, clip_on=False)
    return x_of


def _tint(ax: Axes, tree: Tree, groups: Groups, start: float, stop: float) -> None:
    """Shade each run of leaves that belong to one group."""
    holders = [groups.holder([leaf]) for leaf in tree.leaves]
    for name, run in groupby(range(len(holders)), holders.__getitem__):
        if name is not None:
            rows = list(run)
            band = ax.fill_between([start, stop], rows[0] - 0.38, rows[-1] + 0.38)
            band.set(color=groups.colours[name], alpha=0.07, linewidth=0)


def _draw_ribbons(
    ax: Axes, left: Tree, right: Tree, groups: Groups, start: float, stop: float
) -> None:
    along = np.linspace(0, 1, 40)
    eased = along * along * (3 - 2 * along)
    for row, leaf in enumerate(left.leaves):
        if leaf in right.leaves:
            x = start + (stop - start) * along
            y = row + (right.leaves.index(leaf) - row) * eased
            colour = groups.colour([leaf])
            ax.plot(x, y, color=colour, lw=4.5, alpha=0.35, solid_capstyle="butt")


def _write_support(
    ax: Axes,
    tree: Tree,
    groups: Groups,
    support: Mapping[Branch, float],
    x_of: Callable[[float], float],
    size: float,
) -> None:
    for node, (upper, _, height) in enumerate(tree.joins[:-1], len(tree.labels)):
        branch = tree.under(node)
        if branch in support:
            # No line ever crosses the gap between a fork's two sets of leaves.
            gap = tree.spans[upper][1] - 0.5
            text, colour = f"{support[branch]:.0%}", groups.colour(branch, INK)
            write(ax, x_of(height) + 3, gap, text, colour, size=size)
