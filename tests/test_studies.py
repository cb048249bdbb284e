import json

import pandas as pd
import pytest

from elman import seeds
from elman.experiments import classes
from elman.experiments.classes import studies
from elman.experiments.classes.measures import resemblance
from elman.paper import classes as paper


def test_only_the_search_uses_calibration_seeds():
    for name, study in studies.STUDIES.items():
        never_tuned_on = range(seeds.CALIBRATION.start)
        allowed = seeds.CALIBRATION if name == "search" else never_tuned_on
        assert set(study.seeds) <= set(allowed)


def test_the_winner_of_the_search_is_the_reconstruction():
    runs = studies.STUDIES["search"].load()
    assert not runs["diverged"].any()
    winner = json.loads(studies.misfit(runs).groupby(runs["setting"]).mean().idxmin())
    assert classes.LITERAL.but(**studies.spell_out(winner)) == classes.RECONSTRUCTION


def test_misfit_is_0_for_the_paper_and_1_without_its_root_split():
    printed = {
        **resemblance(paper.FIGURE_7),
        "cosine": paper.COSINE,
        "likelihood error": paper.LIKELIHOOD_ERROR,
        "likelihood error SD": paper.LIKELIHOOD_ERROR_SD,
        "zog as printed": 1,
    }
    changes = {}, {"root": 0}, {"cosine": 0.95}, {"cosine": 0.896}, {"food": 0}
    runs = pd.DataFrame([printed | change for change in changes], dtype=float)
    assert studies.misfit(runs).tolist() == pytest.approx([0, 1, 0, 2, 0.5])


def test_each_run_with_a_marker_has_a_twin_without():
    runs = (
        studies.STUDIES["marker-choices"].load().loc[:, :"seed"].drop(columns="setting")
    )
    marked, plain = (
        rows.drop(columns="marker").to_dict("records")
        for _, rows in runs.groupby("marker")
    )
    assert marked == plain
