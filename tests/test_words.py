from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

from elman import SRN, boundaries
from elman.experiments import words
from elman.experiments.words import measures
from elman.paper import words as paper
from elman.trial import Trial

CLAIMS = {claim.id: claim for claim in words.CLAIMS}
SEEDS = range(1000, 1005)


def holds(claim, trial):
    return CLAIMS[claim].check(trial)[1]


def with_errors(trial, error):
    """Give the trial outputs that have this error on each predicted letter."""
    distance = np.sqrt(np.roll(error, -1) / 5)[:, None]
    return replace(trial, outputs=trial.targets + distance)


@pytest.fixture(scope="module")
def trained():
    return [words.run(seed) for seed in SEEDS]


@pytest.fixture(scope="module")
def untrained():
    return [words.run(seed, passes=0) for seed in SEEDS]


def test_the_code_is_table_2():
    for letter, bits in paper.TABLE_2.items():
        assert words.to_bits(letter).tolist() == [list(map(int, bits))]


def test_the_grammar_has_the_papers_statistics():
    sentences = words.language.GRAMMAR.sentences()
    n_words = sum(p * len(s) for s, p in sentences.items()) * paper.N_SENTENCES
    n_letters = sum(p * len("".join(s)) for s, p in sentences.items()) * 200
    assert len(words.language.GRAMMAR.words) == paper.LEXICON_SIZE
    assert set(map(len, sentences)) == set(paper.SENTENCE_LENGTHS)
    assert n_words == pytest.approx(paper.N_WORDS, rel=0.01)
    assert n_letters == pytest.approx(paper.N_LETTERS, rel=0.01)


def test_the_grammar_makes_figure_6():
    assert words.language.GRAMMAR.can_make(paper.PASSAGE[:8])
    assert words.language.GRAMMAR.can_make(paper.PASSAGE[8:14])
    assert any(
        word.startswith(paper.PASSAGE[14])
        for word in words.language.GRAMMAR.next_word()
    )


def test_figure_6_cuts_into_its_words_but_for_one():
    table = measures.figure_6()
    pieces = boundaries.cut("".join(table["letter"]), boundaries.peaks(table["error"]))
    assert " ".join(pieces) == " ".join(paper.PASSAGE).replace("a boy", "aboy")


def test_a_trial_is_one_new_stream_of_letters_and_sentences(trained):
    trial = trained[0]
    assert trial.symbols == [c for s in trial.sentences for word in s for c in word]
    assert len(trial.sentences) == 200
    assert trial.sentences != words.stream(trial.seed)
    assert np.array_equal(trial.targets[:-1], words.to_bits(trial.symbols[1:]))
    assert trial.hidden.shape == (len(trial.symbols), 20)
    again = words.run(trial.seed, **trial.settings)
    assert np.array_equal(again.outputs, trial.outputs)


def test_an_error_is_filed_under_the_letter_predicted(untrained):
    network = SRN(5, 3, 5)
    network.V, network.c = np.zeros((5, 3)), np.full(5, -40.0)  # always says 00000
    ones = [bin(ord(letter) - 96).count("1") for letter in "".join(paper.PASSAGE)]
    assert measures.passage_error(
        replace(untrained[0], network=network)
    ) == pytest.approx(ones)


def test_bigram_baselines_on_a_small_text():
    # After a comes b (00010) or c (00011), equally often; after those, always a.
    trial = words.evaluate(words.network(0), [["abac"]])
    assert measures.bigram_error(trial).tolist() == [0, 0.25, 0, 0.25]
    assert measures.bigram_surprisal(trial) == pytest.approx(np.log([1, 2, 1, 2]))


def test_a_baseline_uses_the_code_that_the_network_was_given():
    trial = Trial.record(words.network(0), np.eye(5)[[0, 1, 0, 2]], "abac")
    assert measures.bigram_error(trial).tolist() == [0, 0.5, 0, 0.5]


def test_ideal_error_against_a_large_sample():
    sentences = words.stream(1000, words.SETTINGS.but(n_sentences=4000))
    lines = ["".join(sentence) for sentence in sentences]
    starts = np.cumsum([0, *map(len, lines[:-1])])
    text, error = (
        "".join(lines),
        measures.ideal_error(words.evaluate(words.network(0), sentences)),
    )
    # The letter after an opening "the" is a free choice: m, b, g or the y of "they".
    steps = [start + 3 for start in starts if text.startswith("the", start)]
    variance = words.to_bits([text[step] for step in steps]).var(axis=0).sum()
    assert error[steps].mean() == pytest.approx(variance, rel=0.02)
    assert not error[np.array(steps) - 1].any()


def test_onsets_stand_out_more_than_for_bigrams(trained):
    areas = [CLAIMS["W3"].check(trial)[0] for trial in trained]
    tokens = list(chain(*trained[0].sentences))
    bigram = measures.tabulate(tokens, measures.bigram_error(trained[0]))
    assert np.median(areas) >= 0.9 > measures.detection(bigram)["ROC area"]


@pytest.mark.parametrize("claim", ["W1", "W3", "W4", "W5", "W6"])
def test_claims_that_hold_after_training(claim, trained):
    assert sum(holds(claim, trial) for trial in trained) >= 4


@pytest.mark.parametrize("claim", ["W1", "W2", "W3", "W4", "W5"])
def test_claims_fail_without_training(claim, untrained):
    assert not any(holds(claim, trial) for trial in untrained)


@pytest.mark.parametrize("claim", ["W2", "W3"])
def test_the_stricter_claims_hold_for_a_falling_sawtooth(claim, trained):
    position = measures.letter_errors(trained[0])["position"].to_numpy()
    sawtooth = with_errors(trained[0], 2 / position)
    assert holds(claim, sawtooth) and CLAIMS[claim].strict(sawtooth)


def test_the_y_of_they_may_break_the_fall_but_no_other_letter(trained):
    table = measures.letter_errors(trained[0])
    fourth, they = table["position"] == 4, table["word"] == "they"
    slope = 2 - table["position"] / 100
    excused = with_errors(trained[0], slope + 2 * (fourth & they))
    assert holds("W2", excused) and not CLAIMS["W2"].strict(excused)
    assert not holds("W2", with_errors(trained[0], slope + 2 * (fourth & ~they)))


def test_ripples_spoil_the_peaks_but_not_the_clue(trained):
    position = measures.letter_errors(trained[0])["position"].to_numpy()
    rippled = with_errors(trained[0], (position == 1) + 0.01 * (position % 2))
    assert CLAIMS["W3"].check(rippled) == (1, True)
    assert not CLAIMS["W3"].strict(rippled)


def test_phrases_do_not_fuse_after_training_on_shuffled_words():
    ratios = []
    for seed in SEEDS:
        tokens = list(chain(*words.stream(seed)))
        inputs = words.to_bits("".join(np.random.default_rng(seed).permutation(tokens)))
        network = SRN(5, 20, 5, seed=seed)
        network.fit(inputs, np.roll(inputs, -1, axis=0), passes=10, momentum=0.9)
        trial = words.evaluate(
            network, words.stream(seed, purpose="test"), seed, words.SETTINGS
        )
        ratios.append(CLAIMS["W5"].check(trial)[0])
    assert np.median(ratios) > 0.8


def test_error_is_not_high_for_the_ideal_predictor(trained):
    ideal = with_errors(trained[0], measures.ideal_error(trained[0]))
    assert not holds("W6", ideal)


def test_bad_settings_and_letters_are_refused():
    with pytest.raises(TypeError, match="rate"):
        words.run(rate=0.1)
    with pytest.raises(ValueError, match="'A' is not in"):
        words.to_bits("Ab")
