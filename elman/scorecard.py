"""Put every claim of the paper to its test, over many seeds, and give the verdicts."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import binomtest

from elman.claim import Claim, verdict
from elman.experiments import (
    classes,
    classes_claims,
    letters,
    tokens_claims,
    words,
    xor,
)
from elman.experiments.trial import Trial
from elman.seeds import REPORT
from elman.sweeps import sweep

DEFAULT = "default"
"""The name of an experiment's reading, where it has only one."""
VERDICTS = (verdict(1), verdict(0.5), verdict(0))
UNTESTABLE = "cannot be tested"

IDENTITIES = {
    "A1": "The context is the previous hidden state, and starts at 0.5 (p. 183).",
    "A2": "A shifted pattern is a distant vector (p. 181).",
}
"""Two claims that are true by construction, and so are unit tests with no verdict."""


@dataclass(frozen=True)
class Experiment:
    """A simulation, and the claims that are tested on each of its trials."""

    run: Callable[..., Trial]
    claims: tuple[Claim, ...]
    fitted: Mapping[str, frozenset[str]]
    """For each reading that was tuned, the claims that it was tuned to."""
    readings: Mapping[str, Mapping[str, Any]] = field(
        default_factory=lambda: {DEFAULT: {}}
    )


EXPERIMENTS = {
    "xor": Experiment(xor.run, xor.CLAIMS, {DEFAULT: xor.FITTED}),
    "letters": Experiment(letters.run, letters.CLAIMS, {DEFAULT: letters.FITTED}),
    "words": Experiment(words.run, words.CLAIMS, {DEFAULT: words.FITTED}),
    "classes": Experiment(
        classes.run,
        classes_claims.CLAIMS + tokens_claims.CLAIMS,
        {"reconstruction": classes_claims.FITTED},
        classes.READINGS,
    ),
}


def run(
    experiments: str | Iterable[str] = tuple(EXPERIMENTS),
    seeds: Iterable[int] = REPORT,
    *,
    n_jobs: int = -1,
) -> pd.DataFrame:
    """Train one network for each experiment, reading and seed, and test its claims.

    The table has a row for each claim of each network, with the statistic's ``value``
    and whether the claim ``holds``. If training ``diverged``, no claim holds.
    """
    names = {experiments} if isinstance(experiments, str) else set(experiments)
    if unknown := names - set(EXPERIMENTS):
        known = ", ".join(EXPERIMENTS)
        raise ValueError(f"no experiment {min(unknown)!r}; there are {known}")
    seeds = list(seeds)
    if len(set(seeds)) < len(seeds):
        raise ValueError("a seed is repeated, so its network would count twice")
    settings = [
        {"experiment": name, "reading": reading}
        for name, experiment in EXPERIMENTS.items()
        for reading in experiment.readings
        if name in names
    ]
    rows = []
    for row in sweep(_outcomes, seeds, settings, n_jobs=n_jobs).to_dict("records"):
        for claim in EXPERIMENTS[row["experiment"]].claims:
            if claim.check:
                value, holds = (np.nan, False) if row["diverged"] else row[claim.id]
                outcome = {"claim": claim.id, "value": value, "holds": holds}
                rows.append(row | outcome)
    columns = ["experiment", "reading", "seed", "claim", "value", "holds", "diverged"]
    return pd.DataFrame(rows, columns=columns)


def _outcomes(seed: int, experiment: str, reading: str) -> dict[str, Any]:
    chosen = EXPERIMENTS[experiment]
    trial = chosen.run(seed, **chosen.readings[reading])
    checked = {claim.id: claim.check(trial) for claim in chosen.claims if claim.check}
    return {id: (float(value), bool(holds)) for id, (value, holds) in checked.items()}


def summarise(runs: pd.DataFrame) -> pd.DataFrame:
    """Turn the table of :func:`run` into one row for each claim and reading.

    ``low`` and ``high`` are the 10th and 90th percentiles of the statistic, and
    ``share_low`` and ``share_high`` come from :func:`interval`.
    """
    rows = []
    for name in runs["experiment"].unique():
        experiment = EXPERIMENTS[name]
        for claim in experiment.claims:
            described = {k: v for k, v in vars(claim).items() if k != "check"}
            about = {"experiment": name, "claim": described.pop("id"), **described}
            for reading in experiment.readings:
                ours = runs[(runs["claim"] == claim.id) & (runs["reading"] == reading)]
                if claim.check and ours.empty:
                    continue
                fitted = claim.id in experiment.fitted.get(reading, ())
                rows.append(
                    {**about, "reading": reading, "fitted": fitted, **_results(ours)}
                )
    return pd.DataFrame(rows)


def _results(runs: pd.DataFrame) -> dict[str, Any]:
    n, held = len(runs), int(runs["holds"].sum())
    values = runs["value"][np.isfinite(runs["value"])]
    median, low, high = values.quantile([0.5, 0.1, 0.9])
    share_low, share_high = interval(held, n) if n else (np.nan, np.nan)
    return {
        "median": median,
        "low": low,
        "high": high,
        "runs": n,
        "held": held,
        "diverged": int(runs["diverged"].sum()),
        "share": held / n if n else np.nan,
        "share_low": share_low,
        "share_high": share_high,
        "verdict": verdict(held / n) if n else UNTESTABLE,
    }


def interval(held: int, runs: int) -> tuple[float, float]:
    """Give the exact (Clopper-Pearson) 95% confidence interval for a share of seeds."""
    low, high = binomtest(held, runs).proportion_ci()
    return float(low), float(high)


def tally(summary: pd.DataFrame) -> pd.DataFrame:
    """Count each reading's verdicts. A claim with one reading counts towards all."""
    named = [name for name in summary["reading"].unique() if name != DEFAULT]
    counts = {
        name: summary["verdict"][summary["reading"].isin([name, DEFAULT])]
        .value_counts()
        .reindex([*VERDICTS, UNTESTABLE], fill_value=0)
        for name in named or [DEFAULT]
    }
    return pd.DataFrame(counts).T.rename_axis(index="reading", columns=None)


def never_replicated(summary: pd.DataFrame) -> list[str]:
    """Name the claims that were tested, and replicate in no reading."""
    best = summary.groupby("claim", sort=False)["share"].max().dropna()
    return [str(id) for id, share in best.items() if verdict(share) != VERDICTS[0]]


def describe(row: Mapping[Any, Any]) -> tuple[str, str, str]:
    """Write out a tested row of the summary: its statistic, share and verdict."""
    bounds = f"{100 * row['share_low']:.0f}-{row['share_high']:.0%}"
    notes = ["fitted"] if row["fitted"] else []
    notes += [f"{row['diverged']} diverged"] if row["diverged"] else []
    return (
        _spread(row["median"], row["low"], row["high"]),
        f"{row['held']}/{row['runs']} ({bounds})",
        ", ".join([row["verdict"], *notes]),
    )


def _spread(*values: float) -> str:
    """Write a median and its interval, with about three figures in the largest."""
    if np.isnan(values).any():
        return "no value"
    decimals = sum(max(map(abs, values)) < size for size in (100, 10, 1, 0.01))
    while decimals and np.allclose(np.round(values, decimals - 1), values, 0, 1e-9):
        decimals -= 1
    # The nudge settles ties such as 0.6625, which a percentile's last bit might tip.
    return "{} ({} to {})".format(*(f"{v + 1e-9:z,.{decimals}f}" for v in values))


def to_text(summary: pd.DataFrame) -> str:
    """Lay the summary out for a terminal, with a block of lines for each claim."""
    layout = "    {:14}  {:25} {:15} {}".format
    lines = [layout("Reading", "Median (10th to 90th)", "Holds (95% CI)", "Verdict")]
    for id, group in summary.groupby("claim", sort=False):
        rows = group.to_dict("records")
        claim = rows[0]
        paper = f" (paper: {claim['paper']})" if claim["paper"] else ""
        detail = f"Statistic: {claim['statistic']}{paper}"
        if claim["untestable"]:
            rows, detail = [], f"{UNTESTABLE.capitalize()}. {claim['untestable']}"
        heading = f"{id}  (p. {claim['page']}) {claim['statement']}"
        lines += ["", fill(heading, 80, subsequent_indent="    ")]
        lines += [fill(detail, 80, initial_indent="    ", subsequent_indent="    ")]
        lines += [layout(row["reading"], *describe(row)) for row in rows]
    lines += ["", "In all"]
    for reading, counts in tally(summary).iterrows():
        totals = ", ".join(f"{name} {count}" for name, count in counts.items())
        lines.append(f"    {reading:14}  {totals}")
    return "\n".join(lines)


def to_json(summary: pd.DataFrame, seeds: Iterable[int]) -> str:
    """Write the seeds and the summary's rows as JSON. What is missing is ``null``."""
    rows = summary.astype(object).where(summary.notna() & summary.ne(""), None)
    record = {"seeds": list(map(int, seeds)), "claims": rows.to_dict("records")}
    return json.dumps(record, indent=2, allow_nan=False)
