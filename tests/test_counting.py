"""Counting: the measures against closed forms, and the claims against controls."""

import numpy as np
import pytest

import elman
from elman import textbook
from elman.claim import outcomes
from elman.experiments import counting
from elman.experiments.counting.measures import fixed_point


@pytest.fixture(scope="module")
def counter():
    return counting.run(1000).network


def held(net):
    trial = counting.evaluate(net, [1], 0, counting.SETTINGS)
    return {id for id, one in outcomes(counting.CLAIMS, trial).items() if one.holds}


def centred(U):
    """Make a network whose fixed point, for either letter, is the origin."""
    net = elman.SRN(2, 2, 2, activation="tanh", weight_range=0, initial_context=0)
    net.U = U
    return net


def test_strings_are_encoded_with_their_next_letters_and_starts():
    inputs, targets, resets = counting.lesson([2, 1])
    assert inputs.tolist() == [0, 0, 1, 1, 0, 1]
    assert targets.tolist() == [0, 1, 1, 0, 1, 0]
    assert np.flatnonzero(resets).tolist() == [0, 4]


def test_training_has_every_length_up_to_the_longest_and_no_more():
    assert set(counting.stream(0, counting.SETTINGS.but(longest=6))) == {*range(1, 7)}


@pytest.mark.parametrize("wrong", [{"longest": 0}, {"longest": 41}, {"n_strings": 0}])
def test_a_senseless_stream_is_refused(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        counting.run(**wrong)


def test_a_stream_with_no_string_short_enough_is_refused():
    with pytest.raises(ValueError, match="n_strings"):
        counting.run(0, n_strings=1, longest=1)


def test_reach_is_the_last_n_before_a_string_goes_wrong(counter):
    def right(n):
        outputs = counter.run([0] * n + [1] * n).outputs[n:]
        return outputs.round().tolist() == [[0, 1]] * (n - 1) + [[1, 0]]

    reach = counting.reach(counter)
    assert all(map(right, range(1, reach + 1))) and not right(reach + 1)


def test_echoing_the_input_reaches_nothing():
    echo = elman.SRN(2, 2, 2, weight_range=0)
    echo.W, echo.V, echo.c = 20 * np.eye(2), 20 * np.eye(2), [-15, -15]
    assert counting.reach(echo) == 0 and not held(echo)


@pytest.mark.parametrize("letter", "ab")
def test_a_fixed_point_stays_put_and_stretches_its_axis_by_its_rate(counter, letter):
    point, unit = fixed_point(counter, letter), "ab".index(letter)
    stepped = counter.run([unit], context=point.state).hidden[0]
    assert stepped == pytest.approx(point.state, abs=1e-5)
    # So small a nudge needs double precision.
    nudge, x = 1e-6 * point.axis, np.eye(2)[[unit]]
    here, there = (
        textbook.forward(counter.weights, x, point.state + step, textbook.logistic)[0][
            -1
        ]
        for step in (0, nudge)
    )
    assert here == pytest.approx(point.state, abs=1e-7)
    assert there - here == pytest.approx(point.rates[0] * nudge, abs=1e-10)


@pytest.mark.parametrize(
    ("U", "expected"),
    [
        ([[0.5, 0], [0, 0.1]], set()),
        ([[-0.5, 0], [0, 0.1]], {"C5"}),
        ([[2, 0], [0, 0.1]], {"C4"}),
        ([[2, 0], [0, 1.5]], set()),
        ([[0.3, 0.2], [0.2, 0.3]], {"C6"}),
    ],
)
def test_each_claim_about_dynamics_answers_to_its_own_feature(U, expected):
    assert held(centred(U)) == expected


def test_fixed_points_need_an_elman_network():
    with pytest.raises(ValueError, match="one hidden layer"):
        fixed_point(elman.SRN(2, 2, 2, feedback="output"), "a")


def test_the_search_keeps_the_first_start_that_succeeds():
    nets = list(counting.simulation.trained(1002))
    first = next(net for net in nets if counting.reach(net) >= 10)
    assert first is not nets[0]
    assert np.array_equal(counting.run(1002).network.U, first.U)
    alone = counting.train(counting.network(1002), counting.stream(1002))
    assert np.array_equal(alone.U, nets[0].U)
