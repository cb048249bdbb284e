import numpy as np
import pandas as pd
import pytest

from elman.experiments import classes
from elman.experiments.classes import robustness, robustness_figures, studies
from elman.experiments.classes.measures import NOUN_BRANCHES, VERB_BRANCHES, resemblance
from elman.measures import encode, ngram_predictions
from elman.paper import classes as paper


def test_counts_are_those_worked_by_hand():
    words = list("abcab")  # wraps round: ab, bc, ca, ab, ba
    following = np.array([[1, 3, 1], [2, 1, 2], [2, 1, 1]]) / [[5], [5], [4]]
    previous = np.array([[1, 2, 2], [3, 1, 1], [1, 2, 1]]) / [[5], [5], [4]]
    both = np.hstack([previous, following])
    for name, shares in {"next": following, "previous": previous, "both": both}.items():
        labels, found = robustness.count_vectors(words, name)
        assert labels == ["a", "b", "c"]
        assert found == pytest.approx(shares)
    with pytest.raises(ValueError, match="'last' is not one of"):
        robustness.count_vectors(words, "last")


def test_only_previous_words_tell_apart_two_classes_with_one_future():
    words = ("eat bread . eat cake . smash cup . smash jug . " * 20).split()
    for power in 1, 0.5:
        tree = robustness.count_tree(words, "previous", power)
        assert tree.has_branch({"bread", "cake"}) and tree.has_branch({"cup", "jug"})
        assert classes.readings.MARKER not in tree.labels
    heights = robustness.count_tree(words, "next").cophenetic(["bread", "jug"])
    assert heights.max() == 0


def test_a_run_has_learnt_if_it_beats_the_unigram():
    trial = classes.run(0, passes=0)
    inputs = encode(trial.symbols, trial.network.vocabulary)
    limit = classes.scores(trial, ngram_predictions(inputs, 1, 31))["error"]
    errors = [limit - 1e-6, limit + 1e-6, np.nan]
    runs = pd.DataFrame({"lexicon": "partly nested", "error": errors})
    assert robustness.has_learnt(runs).tolist() == [True, False, False]


def test_a_diverged_run_counts_against_its_group():
    perfect = dict.fromkeys([*NOUN_BRANCHES, *VERB_BRANCHES, "root", "zog"], 1.0)
    runs = pd.DataFrame([{**perfect, "cosine": 0.9}, {}]).assign(group="one")
    row = robustness.summary(runs, "group").loc["one"]
    assert row[["root", "zog", "verb branches", "whole tree"]].tolist() == [0.5] * 4
    assert (row["noun branches"], row["cosine"]) == (4.5, 0.9)


def test_the_curve_draws_every_setting_under_every_linkage():
    runs = studies.STUDIES["choices"].load()
    table = robustness.specifications(runs)
    assert len(table) == runs["setting"].nunique() * len(studies.LINKAGES)
    first = runs[runs["setting"] == runs["setting"][0]]
    ward = table[table["linkage"] == "ward"].iloc[0]
    assert ward["correlation"] == first["correlation, ward"].median()

    top, bottom = robustness_figures.specification_curve(table, robustness.CHOICES)
    assert top.lines[0].get_ydata().tolist() == sorted(table["correlation"])
    marks = sum(len(row.get_segments()) for row in bottom.collections)
    assert marks == len(table) * len(robustness.CHOICES)


def test_a_tree_is_whole_only_with_every_branch():
    printed = resemblance(paper.FIGURE_7) | {"zog": True}
    needed = ["root", *NOUN_BRANCHES, *VERB_BRANCHES]
    runs = [printed, printed | {"zog": False}, *(printed | {n: False} for n in needed)]
    found = robustness.findings(pd.DataFrame(runs))
    assert found["whole tree"].tolist() == [True, True] + [False] * 12
    assert found["whole tree and zog"].tolist() == [True] + [False] * 13


@pytest.mark.parametrize(
    ("study", "example"),
    [("changes", "momentum: 0.5"), ("marker-changes", "template_weights: all 16")],
)
def test_exactly_one_change_is_no_change(study, example):
    runs = studies.STUDIES[study].load().query("seed == 0")
    names = robustness.changes_made(runs).tolist()
    assert names.count("no change") == 1
    assert example in names and len(set(names)) == len(names)
