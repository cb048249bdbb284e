import numpy as np
import pytest

from elman.experiments.tasks import race
from elman.measures import encode, ngram_predictions

SEED = 1000


def test_a_window_holds_the_latest_rows_oldest_first():
    rows = np.array([[1, 2], [3, 4], [5, 6]])
    assert race.windows(rows, 2).tolist() == [[0, 0, 1, 2], [1, 2, 3, 4], [3, 4, 5, 6]]


def test_the_target_is_the_next_symbol_and_is_not_in_the_window():
    net = race.network("short window", "syllables")
    inputs, targets = race.examples(net, "badii")
    letters = np.array(net.vocabulary)
    assert "".join(letters[targets]) == "adiib"
    assert "".join(letters[inputs[2].reshape(3, 6).argmax(axis=1)]) == "bad"


@pytest.mark.parametrize(("task", "width"), [("syllables", 3), ("recall", 7)])
def test_counting_reaches_the_floor_with_this_window_and_no_shorter(task, width):
    text = race.stream(race.TASKS[task], 8000, SEED, "test")
    indices = encode(text, race.alphabet(task))

    def bits(k):
        chances = ngram_predictions(indices, k + 1, 6)
        return -np.log2(chances[range(len(text)), np.roll(indices, -1)]).sum() / 8000

    assert bits(width) == pytest.approx(race.floor(task), abs=0.01)
    assert bits(width - 1) > race.floor(task) + 0.2


def test_a_uniform_guess_costs_log2_of_six_for_each_symbol():
    net = race.network("Elman", "syllables", weight_range=0.0)
    expected = 3 * np.log2(6) - np.log2(3)  # a syllable has three letters on average
    assert race.excess(net, "syllables", SEED) == pytest.approx(expected, abs=0.3)


@pytest.mark.parametrize("task", race.TASKS)
def test_the_runners_have_about_equally_many_weights(task):
    counts = [race.network(runner, task).n_parameters for runner in race.RUNNERS]
    assert max(counts) < 1.05 * min(counts)


@pytest.mark.parametrize(
    ("runner", "passes", "share"),
    [
        ("Elman", 10, 1),
        ("long window", 10, 1),
        ("short window", 10, 0.5),
        ("Elman", 0, 0.5),
    ],
)
def test_recall_needs_both_memory_and_training(runner, passes, share):
    net = race.train(runner, "recall", SEED, passes=passes)
    assert race.recall(net, SEED) == pytest.approx(share, abs=0.1)


def test_the_smuggler_recalls_through_its_outputs_and_only_whispers():
    net = race.smuggler()
    assert race.recall(net, SEED, [1, 40]) == 1
    outputs = net.run(race.examples(net, "x.....")[0]).outputs
    assert outputs[:, encode("XY", net.vocabulary)].max() < 0.0011
    net.U[:] = 0
    assert race.recall(net, SEED) < 0.6


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: race.train("Elman", "chess"), "task"),
        (lambda: race.train("Hopfield", "recall"), "runner"),
        (lambda: race.train("Elman", "recall", passes=-1), "passes"),
        (lambda: race.windows(np.eye(2), 0), "width"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
