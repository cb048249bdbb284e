"""Diagrams of the networks."""

from matplotlib.axes import Axes

from elman.plots.drawing import Box, Point, arrow, box, canvas, curved_arrow, label
from elman.plots.style import GREY, OURS


def architecture(
    n_inputs: int | None = None,
    n_hidden: int | None = None,
    n_outputs: int | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the simple recurrent network (the paper's Figure 2), with any sizes given.

    Dashed arrows are weights that learn. The solid one is the fixed copy.
    """
    ax = canvas(4.9, 2.4, ax)
    inputs = _layer(ax, (0.9, 0.25), "Input", n_inputs)
    context = _layer(ax, (3.1, 0.25), "Context", n_hidden, OURS)
    hidden = _layer(ax, (2.0, 1.2), "Hidden", n_hidden, OURS)
    outputs = _layer(ax, (2.0, 2.15), "Output", n_outputs)

    arrow(ax, inputs.top(0.2), hidden.bottom(-0.35), dashed=True)
    arrow(ax, context.top(-0.2), hidden.bottom(0.35), dashed=True)
    arrow(ax, hidden.top(), outputs.bottom(), dashed=True)
    curved_arrow(ax, hidden.right(), context.top(0.55), bend=-0.42, colour=OURS)
    label(ax, (1.17, 0.8), "$W$")
    label(ax, (2.82, 0.8), "$U$")
    label(ax, (1.84, 1.66), "$V$")
    label(ax, (3.58, 1.08), "copy", color=OURS, ha="left")

    arrow(ax, (3.3, 2.25), (3.75, 2.25), dashed=True)
    arrow(ax, (3.3, 2.02), (3.75, 2.02), colour=OURS)
    label(ax, (3.82, 2.25), "learnt", ha="left", size=9)
    label(ax, (3.82, 2.02), "fixed, one to one", ha="left", size=9)
    return ax


def _layer(
    ax: Axes, centre: Point, name: str, units: int | None, colour: str = GREY
) -> Box:
    if units is not None:
        name += f": {units:,} unit" + ("" if units == 1 else "s")
    return box(ax, centre, name, size=(1.65, 0.4), colour=colour)
