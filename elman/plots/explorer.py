"""What the explorers share: data that travels to a web page in a cell's output.

Every number is computed in Python. The scripts in ``web/`` look them up and draw them.
"""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

from elman.files import write_atomically
from elman.plots.style import WIDTH

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Play with the network</title>
<style>
  :root { color-scheme: light dark; font-family: system-ui, sans-serif; }
  body { margin: 1rem auto; max-width: 48rem; padding: 0 0.5rem; }
</style>
"""

Named = Mapping[str, Iterable[str]]


class Explorer:
    """Data for a script to draw. In a notebook, make it a cell's last line."""

    kind: str
    data: dict[str, Any]

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self.data['words'])} words>"

    def _repr_html_(self) -> str:
        text = json.dumps(self.data, separators=(",", ":"), allow_nan=False)
        text = text.replace("<", r"\u003c")  # so that no word can close the element
        return (
            f'<div class="explorer mathjax_ignore" data-kind="{self.kind}">'
            "<p>This explorer needs JavaScript, and the book's web page or one "
            "written by its <code>save</code> method.</p>"
            f'<script type="application/json">{text}</script></div>'
        )

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write a web page that holds all it needs, to open in any browser."""
        style, *scripts = (
            (files("elman.plots") / "web" / name).read_text(encoding="utf-8")
            for name in ("explorer.css", "explorer.js", f"{self.kind}.js")
        )
        page = f"{_HEAD}<style>{style}</style>{self._repr_html_()}"
        page += f"<script>{''.join(scripts)}</script>\n"
        write_atomically(path, page.encode(), overwrite)


def panels(n: int, rows: int) -> Sequence[Axes]:
    """Make axes side by side for a still, on one scale and tall enough for the rows."""
    size = WIDTH, 0.9 + 0.16 * max(rows, 8)
    axes = plt.subplots(1, n, figsize=size, squeeze=False, sharex=True)[1][0]
    plt.setp(axes, yticks=[], ylim=(rows - 0.4, -0.6))
    return axes
