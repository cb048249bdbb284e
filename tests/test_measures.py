import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cosine
from scipy.stats import mannwhitneyu

from elman import measures


def test_symbols_become_indices_and_then_one_hot_rows():
    indices = measures.encode("cab", ["a", "b", "c"])
    assert indices.tolist() == [2, 0, 1]
    assert_array_equal(measures.one_hot(indices, 4), np.eye(4)[[2, 0, 1]])


def test_likelihood_vectors_are_keyed_by_the_sentence_so_far():
    sentences = [["a", "b"], ["a", "b", "c"], ["c", "b"]]
    expected = [
        [0, 1, 0, 0],
        [0.5, 0, 0.5, 0],  # "a b" ends once, and goes on once
        [0, 1, 0, 0],
        [0.5, 0, 0.5, 0],
        [0, 0, 1, 0],
        [0, 1, 0, 0],
        [1, 0, 0, 0],  # the stream wraps
    ]
    vocabulary = ["a", "b", "c", "unused"]
    assert_array_equal(measures.likelihood_vectors(sentences, vocabulary), expected)


@pytest.mark.parametrize("n", [1, 2, 3, 5, 40])
def test_ngrams_match_a_search_of_the_wrapped_stream(n):
    stream = np.random.default_rng(0).integers(3, size=90)
    histories = [[stream[t - lag] for lag in range(n - 1)] for t in range(90)]
    for t, row in enumerate(measures.ngram_predictions(stream, n, 4)):
        after = [
            stream[(u + 1) % 90] for u in range(90) if histories[u] == histories[t]
        ]
        assert_allclose(row, np.bincount(after, minlength=4) / len(after))


def test_cosines_match_scipy_and_a_zero_row_has_none():
    a, b = np.random.default_rng(0).normal(size=(2, 6, 5))
    expected = [1 - cosine(x, y) for x, y in zip(a, b, strict=True)]
    assert_allclose(measures.cosines(a, b), expected)
    assert np.isnan(measures.cosines([[0, 0]], [[1, 2]])).all()


def test_type_means_are_sorted_and_summed_in_double_precision():
    vectors = np.array([[2**24, 0], [5, 6], [1, 3]], dtype=np.float32)
    labels, means = measures.type_means(vectors, np.array(["z", "a", "z"]))
    assert labels == ["a", "z"]
    assert means.tolist() == [[5, 6], [2**23 + 0.5, 1.5]]


def test_roc_area_is_the_mann_whitney_statistic_even_with_ties():
    rng = np.random.default_rng(0)
    truth = rng.random(200) < 0.3
    scores = rng.integers(4, size=200) + truth
    wins = mannwhitneyu(scores[truth], scores[~truth]).statistic
    expected = wins / truth.sum() / (~truth).sum()
    assert measures.roc_area(scores, truth) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (measures.encode, (["x"], ["a"]), "'x' is not in the vocabulary"),
        (measures.encode, (["a"], ["a", "a"]), "twice"),
        (measures.encode, ([["a"]], ["a"]), "flat"),
        (measures.one_hot, ([-1], 3), "between 0 and 2"),
        (measures.one_hot, ([0.5], 3), "whole numbers"),
        (measures.likelihood_vectors, (["ab"], ["a", "b"]), "list of words"),
        (measures.likelihood_vectors, ([], ["a"]), "empty"),
        (measures.ngram_predictions, ([0, 1], 0, 2), "1 or more"),
        (measures.cosines, ([[1, 2]], [[1, 2, 3]]), "one shape"),
        (measures.type_means, ([[1.0]], ["a", "b"]), "one vector for each"),
        (measures.roc_area, ([1, 2], [True, True]), "both True and False"),
        (measures.roc_area, ([1, np.nan], [True, False]), "NaN"),
    ],
)
def test_bad_input_is_refused(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
