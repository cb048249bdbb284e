"""What all the experiments share: frozen settings, the same steps, one registry."""

import copy
import inspect

import numpy as np
import pytest

import elman
from elman import scorecard
from elman.experiments import OF_1990, REGISTRY, classes
from elman.settings import Settings

every_experiment = pytest.mark.parametrize("name", REGISTRY)


@pytest.mark.parametrize(
    "change",
    [
        lambda settings: settings.__setitem__("n_hidden", 30),
        lambda settings: settings["weight_range"].update(W=2),
        lambda settings: settings["lexicon"]["NOUN-HUM"].append("baby"),
    ],
)
def test_settings_cannot_change_at_any_depth(change):
    with pytest.raises(TypeError, match="keyword"):
        change(classes.LITERAL)


def test_a_copy_of_a_part_is_the_callers_own():
    lexicon = copy.deepcopy(classes.SETTINGS["lexicon"])
    lexicon["NOUN-HUM"].append("baby")
    mine = classes.SETTINGS.but(lexicon=lexicon)
    lexicon["NOUN-HUM"].append("aunt")
    assert set(mine.grammar.words) - set(classes.SETTINGS.grammar.words) == {"baby"}


@pytest.mark.parametrize(
    ("decay", "rates"),
    [
        (0.5, [1, 0.5, 0.25, 0.125]),
        ("linear", [1, 0.75, 0.5, 0.25]),
        ("late", [1] * 8 + [0.3, 0.1]),
        (0.5, []),
    ],
)
def test_the_rate_in_each_pass(decay, rates):
    options = {"passes": len(rates), "learning_rate": 1, "rate_decay": decay}
    assert Settings(n_hidden=1, **options).rates == rates


@pytest.mark.parametrize(
    "wrong",
    [
        {"rate_decay": "slowly"},
        {"passes": 10**9},
        {"passes": 2, "learning_rate": [0.2, 0.1], "rate_decay": 0.5},
    ],
)
def test_a_senseless_schedule_is_refused(wrong):
    with pytest.raises(ValueError, match="rate_decay|passes"):
        classes.run(**wrong)


@every_experiment
def test_a_misspelt_setting_names_the_call_and_the_setting(name):
    with pytest.raises(TypeError, match=rf"{name}\.run\(\).*did you mean 'n_hidden'"):
        scorecard.experiment(name).run(hidden=3)


@every_experiment
def test_the_steps_are_the_same_everywhere(name):
    experiment = scorecard.experiment(name)
    for step in "stream", "network", "train", "evaluate", "run":
        ours, model = (
            list(inspect.signature(getattr(one, step)).parameters)
            for one in (experiment, classes)
        )
        if step in ("train", "evaluate"):  # each has its own name for its stream
            del ours[1], model[1]
        assert ours == model
    assert experiment.SETTINGS in experiment.READINGS.values()
    assert experiment.measures and experiment.figures
    assert len({claim.id for claim in experiment.CLAIMS}) == len(experiment.CLAIMS)
    for claim in experiment.CLAIMS:
        assert claim.name and set(claim.fitted) <= set(experiment.READINGS)


@pytest.mark.parametrize("name", OF_1990)
def test_every_simulation_obeys_the_same_settings(name):
    # Fewer hidden units, or more for XOR, would need a kernel of their own.
    small = {"n_hidden": 2 if name == "xor" else 9, "passes": 1}
    run = scorecard.experiment(name).run
    plain = run(1000, **small)
    assert plain.hidden.shape[1] == small["n_hidden"]
    assert not run(1000, **small, biases=False).network.b.any()
    for change in {"clip": 0.01}, {"bptt": 3}, {"activation": "tanh"}:
        assert not np.array_equal(run(1000, **small, **change).outputs, plain.outputs)
    assert np.array_equal(run(plain.seed, **plain.settings).outputs, plain.outputs)


def test_a_trial_has_the_seed_and_the_grammar_of_its_network():
    first = classes.run(7, **classes.LITERAL.but(n_hidden=9, passes=1, n_sentences=500))
    again = classes.evaluate(first.network, first.sentences)
    assert (again.seed, again.settings) == (7, first.settings)
    assert classes.zog(again).sentences == classes.zog(first).sentences


def test_a_network_of_unknown_origin_needs_its_seed_and_settings():
    net, sentences = elman.SRN(31, 9, 31), [["cat", "move"]]
    net.vocabulary = classes.vocabulary()
    with pytest.raises(ValueError, match="seed and settings"):
        classes.evaluate(net, sentences)
    assert classes.evaluate(net, sentences, 4, classes.LITERAL).seed == 4
