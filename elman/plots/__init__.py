"""Figures. Each function draws on the ``Axes`` that it is given, or on a new one."""

from elman.plots.dendrograms import dendrogram, tanglegram
from elman.plots.spread import band, strip
from elman.plots.style import use_style

__all__ = ["band", "dendrogram", "strip", "tanglegram", "use_style"]
