import numpy as np
import pytest

from elman.experiments import classes
from elman.experiments.classes import markers

SEED = 1000
SMALL = {"n_hidden": 20, "n_sentences": 2000, "passes": 3, "learning_rate": 0.1}
STOP = 20  # bit 21, counting from 1


def expected_stops(trial):
    """The marker's mean output after the verbs that always end a sentence."""
    steps = np.isin(trial.symbols, ["think", "sleep", "exist"])
    return trial.outputs[steps, STOP].mean()


def test_the_punctuated_reading_departs_and_is_not_the_default():
    assert classes.PUNCTUATED.departure == (
        "a full stop ends each sentence, and row 16 of Table 4 is left out"
    )
    as_printed = classes.PUNCTUATED.but(template_weights=None)
    assert as_printed.departure == "a full stop ends each sentence"
    assert not classes.LITERAL.departure and not classes.RECONSTRUCTION.departure
    assert len(set(classes.PUNCTUATED.rates)) == 1
    assert classes.vocabulary(classes.PUNCTUATED)[STOP] == classes.readings.MARKER


def test_a_marker_changes_nothing_else_about_a_seed():
    marked, plain = classes.PUNCTUATED, classes.PUNCTUATED.but(marker=False)
    ended = [[*words, "."] for words in classes.stream(SEED, plain)]
    assert classes.stream(SEED, marked) == ended
    twins = (classes.network(SEED, one).weights for one in (marked, plain))
    assert all(map(np.array_equal, *twins))


def test_a_blank_is_predicted_and_is_no_input():
    trial = markers.run(SEED, markers.BLANK, **SMALL)
    assert expected_stops(trial) > 0.9
    net, step = trial.network, trial.symbols.index(".")
    blank = net.run(np.zeros((1, 31)), context=trial.hidden[step - 1])
    assert blank.hidden[0] == pytest.approx(trial.hidden[step])


def test_a_marker_that_is_no_target_is_read_and_never_predicted():
    trial = markers.run(SEED, markers.UNPREDICTED, **SMALL)
    assert expected_stops(trial) < 0.01
    start = classes.network(SEED, trial.settings)
    assert not np.array_equal(trial.network.W[:, STOP], start.W[:, STOP])


def test_a_variant_needs_a_marker_and_a_known_name():
    with pytest.raises(ValueError, match="needs marker=True"):
        markers.run(SEED, markers.BLANK, marker=False)
    with pytest.raises(ValueError, match="variant"):
        markers.run(SEED, "blank")
