"""Figures. Each function draws on the ``Axes`` that it is given, or on a new one."""

from elman.plots.style import use_style

__all__ = ["use_style"]
