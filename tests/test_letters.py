import re
from dataclasses import replace

import numpy as np
import pytest
from matplotlib.figure import Figure

from elman.claim import outcomes
from elman.experiments import letters
from elman.paper import letters as paper
from elman.trial import Trial

CLAIMS = {claim.id: claim for claim in letters.CLAIMS}


@pytest.fixture(scope="module")
def trials():
    return [letters.run(seed) for seed in range(5)]


@pytest.fixture(scope="module")
def untrained():
    return letters.run(0, passes=0)


def test_the_papers_sample_expands_as_printed():
    consonants, text = paper.EXAMPLE
    assert letters.simulation.expand(consonants) == text


def test_the_papers_figures_show_a_legal_stream():
    assert re.fullmatch("(ba|dii|guuu)+", letters.measures.FRAGMENT)
    readings = np.array([paper.FIGURE_4, paper.FIGURE_5A, paper.FIGURE_5B])
    assert readings.shape == (3, len(paper.FIGURE_TARGETS))
    assert np.nanmin(readings[0] - readings[1] - readings[2]) > -0.02


def test_a_stream_is_equally_common_syllables():
    text = letters.stream(0, letters.SETTINGS.but(n_consonants=3000))
    assert re.fullmatch("(ba|dii|guuu){3000}", text)
    assert [text.count(c) for c in "bdg"] == pytest.approx([1000] * 3, abs=80)


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="n_consonants"):
        letters.run(n_consonants=0)
    with pytest.raises(ValueError, match="'x'"):
        letters.to_features("bax")
    with pytest.raises(TypeError, match="rate"):
        letters.run(rate=0.1)


def test_places_count_the_vowels():
    assert letters.measures.places("badiiguuu") == list(letters.measures.PLACES)


def test_the_test_stream_is_new_and_the_target_is_the_next_letter(untrained):
    assert "".join(untrained.symbols) != letters.stream(untrained.seed)
    following = [list(paper.CODES[letter]) for letter in untrained.symbols[1:]]
    assert untrained.targets[:-1].tolist() == following
    assert untrained.hidden.shape == (len(untrained.symbols), 20)


def test_the_ideal_predictor_has_the_errors_worked_out_on_paper(untrained):
    by_letter = {"b": 2 / 9, "d": 5 / 9, "g": 5 / 9}
    expected = [by_letter.get(letter, 0) for letter in paper.FIGURE_TARGETS]
    assert letters.measures.fragment_errors(untrained, best=True).sum(
        axis=1
    ) == pytest.approx(expected)
    perfect = replace(
        untrained, outputs=letters.measures.ideal(untrained, untrained.symbols)
    )
    floor = {"consonant": 4 / 9, "vowel": 0}
    assert letters.measures.errors(perfect) == pytest.approx(floor, abs=0.02)
    assert letters.measures.steps(perfect)["right"].all()


def test_the_median_network_meets_the_targets(trials):
    errors = [letters.measures.errors(trial) for trial in trials]
    assert np.median([error["vowel"] for error in errors]) <= 0.05
    assert 0.42 <= np.median([error["consonant"] for error in errors]) <= 0.55


@pytest.mark.parametrize("claim", [id for id in CLAIMS if id != "L5"])
def test_each_claim_but_l5_needs_training(claim, trials, untrained):
    assert any(CLAIMS[claim].check(trial)[1] for trial in trials)
    assert not CLAIMS[claim].check(untrained)[1]


def test_without_a_context_only_the_claims_about_pairs_hold():
    found = outcomes(letters.CLAIMS, letters.run(0, feedback="none", passes=20))
    assert [id for id in found if found[id].holds] == ["L5", "L6", "L8"]


def test_l5_fails_where_the_letter_alone_tells_the_count(monkeypatch):
    monkeypatch.setattr(paper, "SYLLABLES", {"b": "ba", "d": "di", "g": "gu"})
    assert CLAIMS["L5"].check(letters.run(0, passes=20)) == (1, False)


def test_always_expecting_a_consonant_fails_l3(untrained):
    eager = replace(untrained, outputs=np.ones_like(untrained.outputs))
    assert CLAIMS["L3"].check(eager) == (1, False)


def test_a_network_a_little_worse_than_elmans_fails_only_strictly(untrained):
    outputs = letters.measures.ideal(untrained, untrained.symbols)
    outputs[:, [0, 1]] = abs(outputs[:, [0, 1]] - 0.3)  # 0.09 of error on each
    found = outcomes([CLAIMS["L1"], CLAIMS["L3"]], replace(untrained, outputs=outputs))
    assert found["L1"] == (pytest.approx(0.18), True, False)
    assert found["L3"] == (pytest.approx(0.09), True, False)


def test_the_best_without_memory_has_the_error_worked_out_on_paper(untrained):
    # An i gets half of a vowel's code and a u two thirds; the rest is the consonants'.
    i, u = (3 + 5 / 9) / 4, (3 + 8 / 9) / 9
    best = letters.measures.errors(letters.measures.best_without_memory(untrained))
    assert best["vowel"] == pytest.approx((i + 2 * u) / 6, abs=0.01)


def test_the_measures_follow_a_code_that_is_not_the_papers(untrained):
    inputs = np.eye(6)[["bdgaiu".index(letter) for letter in untrained.symbols]]
    trial = Trial.record(untrained.network, inputs, untrained.symbols)
    best = letters.measures.fragment_errors(trial, best=True).sum(axis=1)
    assert best == pytest.approx([2 / 3 * (c in "bdg") for c in paper.FIGURE_TARGETS])
    perfect = replace(trial, outputs=letters.measures.ideal(trial, trial.symbols))
    assert letters.measures.steps(perfect)["right"].all()


def test_figure_5b_peaks_at_d_the_only_high_consonant(trials):
    left, right = Figure().subplots(1, 2)
    letters.figures.fragment(trials, "5b", left, right)
    tallest = np.argsort(right.lines[-1].get_ydata())[-3:]
    assert [paper.FIGURE_TARGETS[step] for step in tallest] == ["d"] * 3
    with pytest.raises(ValueError, match="5a"):
        letters.figures.fragment(trials, "5", left, right)
