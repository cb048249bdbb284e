"""Answer two questions: does a claim hold, and is the paper's number like ours?"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from elman.claim import Claim, Outcome, needs_learning, verdict

DEFAULT = "default"
"""The name of an experiment's reading, where it has only one."""
VERDICTS = (verdict(1), verdict(0.5), verdict(0))
UNTESTABLE = "cannot be tested"
UNLEARNT = "Untrained networks often pass, so a pass does not show learning."


def tabulate(
    claims: Iterable[Claim], sweep: pd.DataFrame, untrained: pd.DataFrame | None = None
) -> pd.DataFrame:
    """Turn a sweep of :func:`~elman.claim.outcomes` into a row for each outcome.

    A network whose training diverged has no value, and fails every test. The same
    sweep of ``untrained`` networks adds the column ``untrained_holds``.
    """
    tested, rows = [claim for claim in claims if claim.check], []
    for run in sweep.to_dict("records"):
        diverged = run.get("diverged", False)
        for claim in tested:
            failure = Outcome(np.nan, False, False if claim.strict else None)
            value, holds, strict = failure if diverged else run[claim.id]
            network = run.get("reading", DEFAULT), run.get("seed")
            rows.append((*network, claim.id, value, holds, diverged, strict))
    columns = ["reading", "seed", "claim", "value", "holds", "diverged", "strict"]
    runs = pd.DataFrame(rows, columns=columns)
    if untrained is None:
        return runs
    controls = tabulate(tested, untrained)
    if not controls[["reading", "seed"]].equals(runs[["reading", "seed"]]):
        raise ValueError(
            "the untrained sweep needs the same readings and seeds, in order"
        )
    return runs.assign(untrained_holds=controls["holds"])


def summarise(claims: Iterable[Claim], runs: pd.DataFrame) -> pd.DataFrame:
    """Turn the table of :func:`tabulate` into one row for each claim and reading."""
    rows = []
    for claim in claims:
        about = {"claim": claim.id, **vars(claim)}
        del about["id"], about["check"], about["strict"]
        for reading, all_claims in runs.groupby("reading", sort=False):
            ours = all_claims[all_claims["claim"] == claim.id]
            if claim.check and ours.empty:
                continue
            which = {"reading": reading, "fitted": reading in claim.fitted}
            found = _holds(claim, ours) | _among_ours(claim, ours)
            rows.append(about | which | found | _control(claim, ours))
    return pd.DataFrame(rows)


def interval(held: int, runs: int) -> tuple[float, float]:
    """Give the exact (Clopper-Pearson) 95% confidence interval for a share of seeds."""
    from scipy.stats import binomtest  # slow to import, and no worker needs it

    low, high = binomtest(held, runs).proportion_ci()
    return float(low), float(high)


def prediction_interval(values: np.ndarray) -> tuple[float, float, float]:
    """Give two of the values, and the chance that one more run falls between them.

    The n values leave n + 1 gaps, and a new one is as likely to fall in any. So this
    assumes nothing about their distribution. From 39 values on, the chance is at
    least 95%. With fewer it is less, though the interval is their whole range.
    """
    ranked, gaps = np.sort(values), len(values) + 1
    outer = max(gaps // 40, 1)
    return ranked[outer - 1], ranked[-outer], 1 - 2 * outer / gaps


def _finite(runs: pd.DataFrame) -> pd.Series:
    return runs["value"][np.isfinite(runs["value"])]


def _holds(claim: Claim, runs: pd.DataFrame) -> dict[str, Any]:
    n, held = len(runs), int(runs["holds"].sum())
    # A check that gave NaN for every sound network has tested nothing.
    values = runs.loc[~runs["diverged"].astype(bool), "value"]
    tested = n > 0 and (held > 0 or values.empty or bool(values.notna().any()))
    median, low, high = _finite(runs).quantile([0.5, 0.1, 0.9])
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
        "verdict": verdict(held / n) if tested else UNTESTABLE,
        "settled": tested and verdict(share_low) == verdict(share_high),
        "strict_share": runs["strict"].sum() / n if claim.strict else np.nan,
    }


def _control(claim: Claim, runs: pd.DataFrame) -> dict[str, Any]:
    if runs.empty or "untrained_holds" not in runs:
        return {"untrained_share": np.nan}
    share = runs["untrained_holds"].mean()
    by_rule = "" if needs_learning(share) else UNLEARNT
    return {"untrained_share": share, "aside": claim.aside or by_rule}


def _among_ours(claim: Claim, runs: pd.DataFrame) -> dict[str, Any]:
    values, printed = _finite(runs), claim.printed
    low = high = coverage = percentile = np.nan
    place = ""
    if printed is not None and len(values):
        low, high, coverage = prediction_interval(values.to_numpy())
        percentile = 100 * ((values < printed).mean() + (values == printed).mean() / 2)
        if low <= printed <= high:
            place = "within ours"
        elif abs(printed - values.median()) <= claim.margin:
            place = "near ours"
        else:
            place = "above ours" if printed > high else "below ours"
    return {
        "predicted_low": low,
        "predicted_high": high,
        "coverage": coverage,
        "percentile": percentile,
        "place": place,
    }
