"""Show the scorecard: every claim at a glance, and then in tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from elman import scorecard
from elman.plots.style import BLUE, FAINT, INK, ORANGE, VERMILION, WIDTH

NAMES = {
    "X1": "Error dips on the XOR bit",
    "X2": "The rule is tried everywhere",
    "X3": "Two frequency detectors",
    "X4": "Unlike static XOR",
    "L1": "Vowels are easy",
    "L2": "Vowels are counted",
    "L3": "A consonant is foreseen",
    "L4": "The shared bit is easier",
    "L5": "Counting needs context",
    "W1": "Error peaks at onsets",
    "W2": "Error falls through a word",
    "W3": "Peaks divide the words",
    "W4": "The y of they is ambiguous",
    "W5": "Set phrases fuse",
    "W6": "Error stays high",
    "S1": "The size of the corpus",
    "S2": "Error falls to the paper's",
    "S3": "Outputs are near the likelihoods",
    "S4": "The cosine reaches the paper's",
    "S5": "Nouns split from verbs",
    "S6": "All the groups of nouns",
    "S7": "Both groups of verbs",
    "S8": "The classes are learnt",
    "S9": "The class, not the word",
    "Z1": "Zog takes man's place",
    "Z2": "Zog changes nothing else",
    "T1": "No token strays",
    "T2": "One branch of tokens a word",
    "T3": "No two tokens are the same",
    "T4": "First words cluster",
    "T5": "Last words group by verb",
    "T6": "Boy and girl are arranged alike",
    "M1": "Memory decays exponentially",
    "M2": "Delayed error hurts",
}
"""A few words for each claim, where its statement would not fit."""

_COLOURS = dict(zip(scorecard.VERDICTS, (BLUE, ORANGE, VERMILION), strict=True))
_TITLES = {"xor": "XOR", "classes": "Classes, tokens and memory"}


def overview(summary: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Draw the share of seeds in which each claim holds, with its interval."""
    ax = ax or plt.subplots(figsize=(WIDTH, 1.2 + 0.15 * len(summary)))[1]
    ax.axvspan(0.2, 0.8, color=FAINT, alpha=0.45, linewidth=0)
    margin, y = ax.get_yaxis_transform(), 0.0
    labels: dict[float, str] = {}
    for name, experiment in summary.groupby("experiment", sort=False):
        title = _TITLES.get(str(name), str(name).capitalize())
        ax.text(-0.015, y, title, transform=margin, ha="right", weight="bold", size=9)
        y += 0.2
        for id, claim in experiment.groupby("claim", sort=False):
            height = 0.6 + 0.4 * len(claim)
            middle, y = y + height / 2, y + height
            labels[middle] = f"{NAMES.get(str(id), '')}  {id}"
            ax.axhline(y, color=FAINT, linewidth=0.5, zorder=0)
            if claim["share"].isna().all():
                ax.text(0.5, middle, scorecard.UNTESTABLE, ha="center", va="center")
                ax.texts[-1].set(size=8.5, style="italic")
                continue
            for place, row in enumerate(claim.to_dict("records")):
                _mark(ax, row, middle + 0.6 * (place - (len(claim) - 1) / 2))
        y += 1.2
    for x, name in zip((0.91, 0.5, 0.09), scorecard.VERDICTS, strict=True):
        ax.text(x, -0.1, name, ha="center", weight="bold", color=_COLOURS[name])
    _key(ax)
    ax.set_yticks(list(labels), list(labels.values()), size=8.5)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.set(xlim=(-0.03, 1.03), ylim=(y - 1.2, -1), xlabel="Seeds in which it holds")
    return ax


def _mark(ax: Axes, row: Mapping[Any, Any], y: float) -> None:
    colour = _COLOURS[row["verdict"]]
    ax.hlines(y, row["share_low"], row["share_high"], colour, linewidth=1, alpha=0.6)
    face = "white" if row["reading"] == "literal" else colour
    marker = "D" if row["fitted"] else "o"
    ax.plot(row["share"], y, marker, color=colour, mfc=face, markersize=5.2)


def _key(ax: Axes) -> None:
    for label, marker, face in (
        ("literal reading", "o", "white"),
        ("reconstruction, or the only reading", "o", INK),
        ("fitted", "D", INK),
    ):
        ax.plot([], [], marker, color=INK, mfc=face, markersize=5.2, label=label)
    spacing: dict[str, Any] = {"handletextpad": 0, "borderaxespad": 0.1}
    ax.legend(
        loc="lower right", bbox_to_anchor=(1, 1), ncols=3, fontsize=8.5, **spacing
    )


@dataclass(frozen=True, repr=False)
class Card:
    """Show some claims of a summary as a table, with the readings side by side."""

    summary: pd.DataFrame
    prefixes: str | tuple[str, ...] = ""
    """Show only the claims whose ids begin like this."""

    @property
    def _rows(self) -> pd.DataFrame:
        return self.summary[self.summary["claim"].str.startswith(self.prefixes)]

    def __repr__(self) -> str:
        return scorecard.to_text(self._rows)

    def _repr_html_(self) -> str:
        readings = list(self._rows["reading"].unique())
        titles = ["ours" if name == scorecard.DEFAULT else name for name in readings]
        head = "".join(
            f"<th>{escape(title.capitalize())}</th>" for title in ["Claim", *titles]
        )
        claims = self._rows.groupby("claim", sort=False)
        body = "".join(_line(claim.to_dict("records"), readings) for _, claim in claims)
        return (
            '<table class="dataframe" style="width: 100%">'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        )


def _line(rows: list[dict[Any, Any]], readings: list[str]) -> str:
    claim = {name: escape(str(value)) for name, value in rows[0].items()}
    about = "<b>{claim}.</b> {statement} (p.&nbsp;{page})".format(**claim)
    if claim["untestable"]:
        reason = f"<b>{scorecard.UNTESTABLE}</b><br>{claim['untestable']}"
        return f'<tr><td>{about}</td><td colspan="{len(readings)}">{reason}</td></tr>'
    paper = f" <b>Paper: {claim['paper']}</b>" if claim["paper"] else ""
    if claim["test"] == "none":  # "Test: none" would read as if there were no test
        claim["test"] = "exactly 0"
    about += (
        '<div style="font-size: 0.85em; margin-top: 0.2em">'
        "<i>Statistic:</i> {statistic}.{0}<br><i>Test:</i> {test}.</div>"
    ).format(paper, **claim)
    results = {row["reading"]: _result(row) for row in rows}
    cells = "".join(results.get(reading, "<td></td>") for reading in readings)
    return f"<tr><td>{about}</td>{cells}</tr>"


def _result(row: Mapping[Any, Any]) -> str:
    statistic, share, verdict = scorecard.describe(row)
    colour = _COLOURS[row["verdict"]]
    return (
        '<td><div style="white-space: nowrap">'
        f'<span aria-hidden="true" style="color: {colour}">'
        f"{'◆' if row['fitted'] else '●'}</span> <b>{verdict}</b>"
        f'<div style="font-size: 0.85em">holds in {share}<br>{statistic}</div>'
        "</div></td>"
    )
