"""The parts of a drawn tree: its branches, its leaves and the names of its groups.

Leaf ``i`` of ``tree.leaves`` is drawn at ``y = i``.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_hex, to_rgb
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import ScaledTranslation, Transform

from elman.plots.style import BLUE, GREEN, GREY, ORANGE, PURPLE, SKY, VERMILION
from elman.trees import Branch, Tree

# Sky comes last because, darkened to be read as text, it is close to blue.
_HUES = BLUE, VERMILION, GREEN, ORANGE, PURPLE, "#7A4FB5", "#8C6D31", SKY
_PALETTE = (*_HUES, *(to_hex(0.55 * np.array(to_rgb(hue))) for hue in _HUES))


class Coloured(frozenset[str]):
    """A set of leaves that has its own colour, in whatever figure it appears."""

    colour: str


class Groups:
    """Named sets of leaves, and their colours. The smallest set that fits wins."""

    def __init__(
        self,
        groups: Mapping[str, Iterable[str]] | None,
        colours: Mapping[str, str] | None,
    ) -> None:
        groups = groups or {}
        if any(isinstance(words, str) for words in groups.values()):
            raise ValueError("groups must map each name to a list of leaves")
        self.members = {name: frozenset(words) for name, words in groups.items()}
        self.colours = dict(zip(groups, cycle(_PALETTE)))
        for name, words in groups.items():
            if isinstance(words, Coloured):
                self.colours[name] = words.colour
        self.colours.update(colours or {})

    def holder(self, leaves: Collection[str]) -> str | None:
        """Name the smallest group that holds all of these leaves."""
        names = [n for n, words in self.members.items() if words.issuperset(leaves)]
        return min(names, key=lambda name: len(self.members[name]), default=None)

    def colour(self, leaves: Collection[str], default: str = GREY) -> str:
        """Give the colour of the smallest group that holds all of these leaves."""
        name = self.holder(leaves)
        return default if name is None else self.colours[name]


def draw_branches(
    ax: Axes,
    tree: Tree,
    groups: Groups,
    x_of: Callable[[float], float] = float,
    widths: Mapping[Branch, float] | None = None,
) -> None:
    """Draw each join at ``x_of(height)``, with a stem to each of its children."""
    places = [(x_of(0), float(start)) for start, _ in tree.spans[: len(tree.labels)]]
    lines = []
    for upper, lower, height in tree.joins:
        x, top, bottom = x_of(height), places[upper][1], places[lower][1]
        lines += [
            ([places[upper], (x, top)], tree.under(upper)),
            ([places[lower], (x, bottom)], tree.under(lower)),
            ([(x, top), (x, bottom)], tree.under(len(places))),
        ]
        places.append((x, (top + bottom) / 2))
    ax.add_collection(
        LineCollection(
            [line for line, _ in lines],
            colors=[groups.colour(branch) for _, branch in lines],
            linewidths=[(widths or {}).get(branch, 1.3) for _, branch in lines],
            capstyle="round",
            clip_on=False,
        ),
        autolim=False,
    )


def write(ax: Axes, x: float, y: float, text: str, colour: str, **style: Any) -> Text:
    """Write text as it is, even if it has dollar signs, in a legible shade."""
    style = {"va": "center_baseline", **style}
    return ax.text(x, y, text, color=_legible(colour), parse_math=False, **style)


def width_of(texts: Iterable[Text]) -> float:
    """Measure the widest of some texts, in points."""
    widths = (t.get_window_extent().width * 72 / t.figure.dpi for t in texts)
    return max(widths, default=0.0)


def beside(ax: Axes, edge: int, points: float) -> Transform:
    """Place ``x = edge`` some points outside the left (0) or right (1) of the axes."""
    inches = points / 72 if edge else -points / 72
    shift = ScaledTranslation(inches, 0, ax.figure.dpi_scale_trans)
    return ax.get_yaxis_transform() + shift


def row_height(ax: Axes, rows: int) -> float:
    """Give the room for each row, in points."""
    return ax.bbox.height * 72 / ax.figure.dpi / rows


def name_groups(
    ax: Axes, tree: Tree, groups: Groups, edge: int, offset: float, size: float
) -> dict[str, tuple[int, int]]:
    """Bracket and name the groups whose leaves are neighbours, innermost first.

    The bracket is dotted if they are not also a branch. Gives the first and last row
    of each group that it named.
    """
    named: dict[str, tuple[int, int]] = {}
    for depth, column in enumerate(_columns(tree, groups)):
        texts = []
        for name, (first, last) in column.items():
            colour = groups.colours[name]
            text = write(
                ax, edge, (first + last) / 2, name, colour, size=size, style="italic"
            )
            if depth:
                text.set(style="normal", weight="bold")
                room = (last - first + 1) * row_height(ax, len(tree.labels))
                if width_of([text]) > room:
                    text.remove()
                    continue
                text.set(rotation=90, va="center")
            text.set(
                transform=beside(ax, edge, offset + 5), ha="left" if edge else "right"
            )
            bracket = Line2D([edge] * 2, [first - 0.38, last + 0.38], clip_on=False)
            bracket.set(color=colour, linewidth=1.0 if depth else 2.2)
            bracket.set(transform=beside(ax, edge, offset), solid_capstyle="butt")
            if not tree.has_branch(tree.leaves[first : last + 1]):
                bracket.set_linestyle((0, (1, 1)))
            ax.add_artist(bracket)
            texts.append(text)
            named[name] = first, last
        offset += width_of(texts) + 12 if texts else 0
    return named


def add_legend(
    ax: Axes, leaves: Iterable[str], groups: Groups, named: Collection[str], drop: float
) -> None:
    """List the groups that colour some leaf but could not be named beside it.

    :param drop: how far below the axes, in points.
    """
    used = {groups.holder([leaf]) for leaf in leaves}.difference(named)
    names = [name for name in groups.members if name in used]
    if not names:
        return
    keys = [Line2D([], [], color=groups.colours[name], lw=3) for name in names]
    columns = max(1, int(ax.bbox.width / ax.figure.dpi / 1.2))
    below = ax.transAxes + ScaledTranslation(0, -drop / 72, ax.figure.dpi_scale_trans)
    legend = ax.legend(
        keys,
        names,
        loc="upper left",
        bbox_to_anchor=(0, 0),
        bbox_transform=below,
        ncols=columns,
        columnspacing=1,
        fontsize=8.5,
        frameon=False,
        handlelength=0.9,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)


def _columns(tree: Tree, groups: Groups) -> list[dict[str, tuple[int, int]]]:
    """Arrange the unbroken groups in columns, each outside the groups that it holds."""
    row_of = {leaf: row for row, leaf in enumerate(tree.leaves)}
    rows = {
        name: {row_of[word] for word in words if word in row_of}
        for name, words in groups.members.items()
    }
    depths: dict[str, int] = {}
    for name in sorted(filter(rows.get, rows), key=lambda name: len(rows[name])):
        inner = [depth for other, depth in depths.items() if rows[other] < rows[name]]
        depths[name] = max(inner, default=-1) + 1
    columns: list[dict[str, tuple[int, int]]] = [{} for _ in rows]
    for name, depth in depths.items():
        own = rows[name]
        outermost = depth and not any(own < other for other in rows.values())
        column = columns[max(depths.values()) if outermost else depth]
        unbroken = max(own) - min(own) + 1 == len(own)
        if unbroken and not any(own & rows[other] for other in column):
            column[name] = min(own), max(own)
    return columns


def _legible(colour: str) -> str:
    rgb = np.array(to_rgb(colour))
    brightness = (rgb * (0.30, 0.59, 0.11)).sum()
    return to_hex(tuple(rgb * 0.5 / max(brightness, 0.5)))
