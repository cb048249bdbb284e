"""The page of assumptions is plain text, so these tests keep it true."""

from pathlib import Path

import pytest

from elman.experiments import classes, letters, words, xor
from elman.experiments.classes import lexicons, measures, studies
from elman.paper import classes as paper

PAGE = (Path(__file__).parents[1] / "book/assumptions.md").read_text(encoding="utf-8")

SPELLINGS = {
    "yes": True,
    "no": False,
    "equal": None,
    "equal, without the last": [1] * 15 + [0],
    "supported": lexicons.lexicon(lexicons.SUPPORTED),
    "Table 4": paper.TABLE_4,
    "cross-entropy": "cross_entropy",
    "1 (output biases 0.1)": {**dict.fromkeys("WUVb", 1), "c": 0.1},
    **studies.LABELS["lexicon"],
}


def table(corner):
    block = next(b for b in PAGE.split("\n\n") if b.startswith(f"| {corner} |"))
    head, _, *rows = (
        [cell.strip(" `") for cell in line.strip("|").split("|")]
        for line in block.splitlines()
    )
    return {row[0]: dict(zip(head, map(value, row), strict=True)) for row in rows}


def value(cell):
    try:
        return float(cell)
    except ValueError:
        return SPELLINGS.get(cell, cell)


@pytest.mark.parametrize("reading", classes.READINGS)
def test_lists_every_setting_of_each_reading(reading):
    listed = {name: row[reading.title()] for name, row in table("Setting").items()}
    assert type(classes.SETTINGS)(**listed) == classes.READINGS[reading]


@pytest.mark.parametrize("reading", classes.READINGS)
def test_the_overlaps_make_each_lexicon(reading):
    overlaps = [name for name, row in table("Overlap").items() if row[reading.title()]]
    assert lexicons.lexicon(overlaps) == classes.READINGS[reading]["lexicon"]


def test_lists_the_settings_of_the_smaller_simulations():
    rows = table("Simulation").values()
    for row, module in zip(rows, (xor, letters, words), strict=True):
        for name in "learning_rate", "momentum", "weight_range":
            assert row[name] == module.SETTINGS[name]
        assert module.SETTINGS["loss"] == "squared"


def test_counts_the_sentences_that_figure_9_could_show():
    literal, fitted, punctuated = (
        sum(
            sentence.count("boy") == 1 and "girl" not in sentence
            for sentence in settings.grammar.sentences()
        )
        for settings in classes.READINGS.values()
    )
    assert f"makes exactly {literal} sentences" in PAGE
    assert f"the reconstruction's makes {fitted}," in PAGE
    assert f"the punctuated reading's {punctuated}," in PAGE


@pytest.mark.parametrize("reading", ["literal", "reconstruction"])
def test_no_predictor_could_have_the_papers_error_as_a_root(reading):
    trial = classes.run(0, **classes.READINGS[reading].but(passes=0))
    floor = classes.scores(trial, measures.likelihoods(trial))["error"]
    assert floor < paper.FINAL_ERROR < floor**0.5


def test_compares_the_heights_of_figures_7_and_8():
    shared = set(paper.WORDS) - {"man"}
    old = paper.FIGURE_7.restricted(shared).branches
    new = paper.FIGURE_8.restricted(shared).branches
    rises = {branch: round(new[branch] - old[branch], 2) for branch in old}
    verbs = [rises[branch] for branch in rises if branch <= paper.GROUPS["verbs"]]
    nouns = [rises[branch] for branch in rises if branch <= paper.GROUPS["nouns"]]
    level = [rise for rise in verbs if abs(rise) <= 0.02]
    raised = [rise for rise in nouns if rise >= 0.14]
    assert abs(rises[frozenset(shared)]) <= 0.02
    assert rises[paper.GROUPS["breakables"]] in raised
    assert (
        f"Its root and {len(level)} of its {len(verbs)} joins of verbs equal "
        f"Figure 7's to within 0.02, while {len(raised)} of {len(nouns)} joins of "
        f"nouns are {min(raised)} to {max(raised)} higher, *plate* with "
        "*glass* among them."
    ) in PAGE
