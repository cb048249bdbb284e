import numpy as np
import pytest
from scipy.spatial.distance import cdist

from elman import neighbours
from elman.experiments import classes


def all_distances(points):
    distances = cdist(points, points)
    np.fill_diagonal(distances, np.inf)
    return distances


def brute_strays(points, symbols):
    distances, same = all_distances(points), np.equal.outer(symbols, symbols)
    own, other = (np.where(x, distances, np.inf).min(axis=1) for x in (same, ~same))
    return other <= own


def clouds(gap, size=20, n=600):
    rng = np.random.default_rng(0)
    symbols = rng.integers(7, size=n)
    return gap * rng.normal(size=(7, size))[symbols] + rng.normal(
        size=(n, size)
    ), symbols


def test_nearest_agrees_with_brute_force_across_blocks():
    points, _ = clouds(1, n=900)
    rows, distances = neighbours.nearest(points)
    assert np.array_equal(rows, all_distances(points).argmin(axis=1))
    assert distances == pytest.approx(all_distances(points).min(axis=1))


def test_nearest_sees_differences_that_a_matrix_product_loses():
    points = 1e4 + 1e-6 * clouds(1, n=100)[0]
    assert np.array_equal(
        neighbours.nearest(points)[0], all_distances(points).argmin(axis=1)
    )


def test_nearest_keeps_to_the_candidates_and_gives_ties_to_the_first():
    points = [[0.0], [1.0], [-1.0], [0.1]]
    assert neighbours.nearest(points, [0], [0, 1, 2])[0].tolist() == [1]
    assert neighbours.nearest(points, [0], [2, 1])[0].tolist() == [2]
    for among in [0], []:
        rows, distances = neighbours.nearest(points, [0], among)
        assert (rows[0], distances[0]) == (-1, np.inf)


@pytest.mark.parametrize("gap", [0, 0.5, 1, 5])
@pytest.mark.parametrize("size", [2, 20, 100])
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-6, 100), (1e30, 0)])
def test_strays_agree_with_brute_force(gap, size, scale, shift):
    points, symbols = clouds(gap, size, n=300)
    points = shift + scale * points
    assert np.array_equal(
        neighbours.strays(points, symbols), brute_strays(points, symbols)
    )


def test_strays_agree_with_brute_force_on_ties_and_lone_tokens():
    points, symbols = clouds(2, size=2)
    points, symbols[0] = points.round(), 99
    expected = brute_strays(points, symbols)
    assert expected[0] and not expected.all()
    assert np.array_equal(neighbours.strays(points, symbols), expected)


def test_strays_agree_with_brute_force_on_a_network():
    trial = classes.run(1000, n_sentences=3000, n_hidden=10)
    points, symbols = trial.hidden[:2500], np.array(trial.symbols[:2500])
    expected = brute_strays(points, symbols)
    assert 0 < expected.mean() < 0.5
    assert np.array_equal(neighbours.strays(points, symbols), expected)


@pytest.mark.parametrize(
    ("points", "symbols", "message"),
    [
        ([[0.0]], "a", "two or more"),
        ([0.0, 1.0], "ab", "one a row"),
        ([[0.0], [np.nan]], "ab", "NaN"),
        ([[0.0], [1.0]], "abc", "for each symbol"),
    ],
)
def test_bad_input_is_refused(points, symbols, message):
    with pytest.raises(ValueError, match=message):
        neighbours.strays(points, symbols)
