"""Sweeps over what the paper leaves open, too long to run while the book builds.

``python tools/remake_study.py classes NAME`` makes a stored table again.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from elman.claim import outcomes
from elman.experiments.classes import claims, markers, simulation, tokens
from elman.experiments.classes.lexicons import (
    FIGURE_9,
    PARTLY_NESTED,
    SUPPORTED,
    lexicon,
)
from elman.experiments.classes.measures import (
    NOUN_BRANCHES,
    VERB_BRANCHES,
    resemblance,
    scores,
    tree,
    zog_company,
    zog_joins_humans,
)
from elman.experiments.classes.readings import READINGS
from elman.paper import classes as paper
from elman.seeds import CALIBRATION, REPORT
from elman.studies import Study
from elman.sweeps import grid

LINKAGES = ("complete", "average", "ward", "single", "centroid")

NEW_SEEDS = range(700, 740)
"""Seeds for findings that were first noticed on the book's usual ones."""


def _toggled(*overlaps: str, of: Iterable[str] = PARTLY_NESTED) -> dict[str, list[str]]:
    return lexicon(set(of) ^ set(overlaps))


def _weighted(changes: dict[int, float]) -> list[float]:
    return [changes.get(number, 1.0) for number in range(1, len(paper.TABLE_4) + 1)]


_LEXICONS = {
    "minimal": lexicon(),
    "Figure 9": lexicon(FIGURE_9),
    "partly nested": lexicon(PARTLY_NESTED),
    "nested": _toggled("humans are animate", "breakables are inanimate"),
    "smell like move": _toggled("smell is intransitive", "smell is like move"),
    "smash needs an object": _toggled("smash is like break"),
    "large animals apart": _toggled("large animals are animate"),
    "food apart": _toggled("food is inanimate"),
    "destroying is transitive": _toggled("break and smash are transitive"),
}
_FREQUENCIES = {
    # The text counts 15 templates. These are the ones that nothing printed needs.
    **{f"without {n}": _weighted({n: 0}) for n in (8, 13, 15, 16)},
    # Found by search. A quarter of the sentences still have two words.
    "less eating": _weighted(
        {1: 0.3, 8: 0.3, 16: 0.3, 5: 2.05, 9: 2.05, 4: 0.6, 7: 0.6, 11: 0.6, 12: 2.2}
    ),
}

LABELS: dict[str, dict[str, Any]] = {
    "lexicon": {
        **_LEXICONS,
        "supported": lexicon(SUPPORTED),
        "large animals not animate": _toggled(
            "large animals are animate", of=SUPPORTED
        ),
        "destroying not transitive": _toggled(
            "break and smash are transitive", of=SUPPORTED
        ),
    },
    "template_weights": {**_FREQUENCIES, "all 16": None},
    "weight_range": {
        "W 0.7, rest 0.55": {"W": 0.7, "U": 0.55, "V": 0.55, "b": 0.55, "c": 0.55},
        "W 0.8, rest 0.5": {"W": 0.8, "U": 0.5, "V": 0.5, "b": 0.5, "c": 0.5},
        "W 1": {"W": 1.0, "U": 0.6, "V": 0.6, "b": 0.6, "c": 0.6},
        "U 0.1": {"W": 0.6, "U": 0.1, "V": 0.6, "b": 0.6, "c": 0.6},
        "W 1, U 0.1": {"W": 1.0, "U": 0.1, "V": 0.6, "b": 0.6, "c": 0.6},
    },
}
"""Short names for the settings that would not fit in a table's cell."""


def spell_out(choices: dict[str, Any]) -> dict[str, Any]:
    """Replace any of ``LABELS`` by the setting that it names."""
    settings = dict(choices)
    for name, value in choices.items():
        if name in LABELS and isinstance(value, str):
            settings[name] = LABELS[name].get(value, value)
    return settings


def _rounded(row: dict[str, float]) -> dict[str, float]:
    return {name: round(float(value), 4) for name, value in row.items()}


def measure(
    seed: int, reading: str = "reconstruction", variant: str = "", **choices: Any
) -> dict[str, float]:
    """Train one network and compare it with all the printed evidence.

    Keywords change the ``reading``: they are settings of ``classes.run``, or their
    ``LABELS``. The tree is made by complete linkage, except in the columns that name
    another. ``zog`` says whether its sister branch holds only humans.

    :param variant: of the marker, as for ``markers.run``.
    """
    settings = READINGS[reading].but(**spell_out(choices))
    if variant:
        trial = markers.run(seed, variant, **settings)
    else:
        trial = simulation.run(seed, **settings)
    found = {name: resemblance(tree(trial, name)) for name in LINKAGES}
    novel = tree(simulation.zog(trial))
    row = {
        **scores(trial),
        **found.pop("complete"),
        "zog": zog_company(novel) == "humans",
        "zog as printed": zog_joins_humans(novel),
        **{f"root, {name}": one["root"] for name, one in found.items()},
        **{f"correlation, {name}": one["correlation"] for name, one in found.items()},
    }
    return _rounded(row)


def recheck(seed: int, reading: str, **choices: Any) -> dict[str, float]:
    """Train one network, describe its tree, and say which of four claims it passes.

    ``zog animate`` says whether the branch that *zog* joins holds only animates.
    """
    trial = simulation.run(seed, **READINGS[reading].but(**spell_out(choices)))
    doubted = ("S7c", "Z1", "T4", "T6")
    chosen = [c for c in claims.CLAIMS + tokens.CLAIMS if c.id in doubted]
    row = resemblance(tree(trial))
    for name, outcome in outcomes(chosen, trial).items():
        row[name] = outcome.holds
    sister = tree(simulation.zog(trial)).sister(paper.NOVEL_WORD)
    row["zog animate"] = sister <= paper.GROUPS["animates"]
    return _rounded(row)


def measure_tokens(seed: int, **choices: Any) -> dict[str, float]:
    """Change the reconstruction, and cluster a sample of its tokens by two linkages.

    ``whole`` counts the words that are one branch. ``shape`` correlates the tree of
    tokens with the tree of means by the same linkage, and ``Figure 7`` correlates it
    with the paper's. The other columns describe the usual tree of means.
    """
    trial = simulation.run(seed, **spell_out(choices))
    row = {"cosine": scores(trial)["cosine"], **resemblance(tree(trial))}
    for linkage in "complete", "single":
        sample = tokens.tree.stand_in(trial, linkage)
        row[f"whole, {linkage}"] = len(sample.whole)
        row[f"shape, {linkage}"] = sample.correlation(tree(trial, linkage))
        row[f"Figure 7, {linkage}"] = sample.correlation(paper.FIGURE_7)
    return _rounded(row)


def misfit(runs: pd.DataFrame) -> pd.Series:
    """Score each run against all the evidence at once; Elman's own would score 0.

    The scales are our judgement: 1 is the cost of missing the root split.
    """
    printed = resemblance(paper.FIGURE_7)
    branches = runs[[*NOUN_BRANCHES, *VERB_BRANCHES]]
    return (
        (paper.COSINE - runs["cosine"]).clip(lower=0) / 0.01
        + abs(runs["likelihood error"] - paper.LIKELIHOOD_ERROR) / 0.04
        + abs(runs["likelihood error SD"] - paper.LIKELIHOOD_ERROR_SD) / 0.08
        + (1 - runs["correlation"]) / 0.05
        + abs(runs["lowest"] - printed["lowest"]) / 0.5
        + abs(runs["highest"] - printed["highest"]) / 1.0
        + (1 - branches).sum(axis=1) / 2
        + (1 - runs["root"])
        + (1 - runs["zog as printed"])
    )


def _searched(seed: int, **choices: Any) -> dict[str, float]:
    """Measure as the search did, which judged *zog* only as Figure 8 prints it."""
    return {k: v for k, v in measure(seed, **choices).items() if k != "zog"}


def _changes(**options: Iterable[Any]) -> list[dict[str, Any]]:
    """List settings that each change one thing."""
    return [{name: value} for name, values in options.items() for value in values]


_SWEEPS: dict[str, tuple] = {  # each has its measure, its seeds and its settings
    "readings": (measure, REPORT, grid(reading=list(READINGS))),
    "search": (
        _searched,
        CALIBRATION[930:946],
        grid(
            lexicon=["partly nested"],
            learning_rate=[0.04, 0.05, 0.06],
            weight_range=[0.6, "W 0.7, rest 0.55", "W 0.8, rest 0.5"],
            loss=["cross_entropy"],
            rate_decay=[0.5],
            repeats=[True, False],
            biases=[True],
        ),
    ),
    "choices": (
        measure,
        REPORT[:5],
        grid(
            lexicon=["Figure 9", "partly nested", "nested"],
            loss=["squared", "cross_entropy"],
            learning_rate=[0.01, 0.05, 0.1, 0.3],
            rate_decay=[1.0, 0.5],
            weight_range=[0.1, 0.5, 1.0],
        ),
    ),
    "changes": (
        measure,
        REPORT[:20],
        _changes(
            lexicon=_LEXICONS,
            template_weights=_FREQUENCIES,
            repeats=[False],
            loss=["squared"],
            learning_rate=[0.01, 0.02, 0.06, 0.1, 0.2],
            rate_decay=[1.0],
            momentum=[0.5],
            weight_range=[0.1, 0.3, 1.0, "W 0.8, rest 0.5"],
            biases=[False],
            target_margin=[0.1],
            feedback=["none"],
            passes=[0],
        ),
    ),
    "marker-choices": (
        measure,
        REPORT[:3],
        grid(
            reading=["punctuated"],
            template_weights=["all 16"],
            lexicon=["Figure 9", "supported", "partly nested"],
            loss=["squared", "cross_entropy"],
            learning_rate=[0.015, 0.05, 0.15],
            weight_range=[0.2, 0.5],
            marker=[False, True],
        ),
    ),
    "marker-changes": (
        measure,
        REPORT,
        [
            {"reading": "punctuated", **change}
            for change in (
                {},
                {"template_weights": "all 16"},
                {"template_weights": "without 8"},
                {"lexicon": "destroying not transitive"},
                {"lexicon": "large animals not animate"},
                {"learning_rate": 0.03},
                {"loss": "squared", "learning_rate": 0.1},
                {"variant": markers.UNPREDICTED},
                {"variant": markers.BLANK},
                {"variant": markers.BLANK, "repeats": False},
            )
        ],
    ),
    "recheck": (
        recheck,
        NEW_SEEDS,
        [
            {**setting, "passes": passes}
            for setting in (
                {"reading": "literal"},
                {"reading": "reconstruction"},
                {"reading": "punctuated"},
                {"reading": "punctuated", "template_weights": "all 16"},
                {"reading": "literal", "loss": "cross_entropy", "weight_range": 0.5},
            )
            for passes in (0, paper.PASSES)
        ],
    ),
    "tokens": (
        measure_tokens,
        NEW_SEEDS[:20],
        grid(weight_range=[0.6, "W 1", "U 0.1", "W 1, U 0.1"], passes=[paper.PASSES])
        + grid(weight_range=[0.6, "W 1, U 0.1"], passes=[0]),
    ),
}
_STORED = Path(__file__).parent / "stored"
STUDIES = {
    name: Study(_STORED / f"study-{name}.csv", *plan) for name, plan in _SWEEPS.items()
}
"""What each study holds. What a row leaves unsaid is its reading's.

- ``readings``: each reading, on the book's usual seeds.
- ``search``: the last stage of the search for the reconstruction, on calibration seeds.
- ``choices``: every combination of five open choices.
- ``changes``: the reconstruction, with one thing changed.
- ``marker-choices``: four open choices, with and without a full stop.
- ``marker-changes``: the punctuated reading, with a change or two.
- ``recheck``: each reading and two variants, before training and after, on new seeds.
- ``tokens``: the tree of tokens, from other starting weights.
"""
