import numpy as np
import pytest
from scipy.signal import find_peaks

from elman import boundaries


@pytest.mark.parametrize(
    ("signal", "expected"),
    [
        ([], []),
        ([5], [0]),
        ([3, 1, 2, 0, 4], [0, 2, 4]),
        ([0, 2, 2, 1], [1]),
        ([0, 2, 2, 3, 1], [3]),
        ([3, 2, 2, 1], [0]),
    ],
)
def test_peaks_at_ends_and_on_flat_tops(signal, expected):
    marks = boundaries.peaks(signal)
    assert marks.shape == (len(signal),)
    assert np.flatnonzero(marks).tolist() == expected


def test_peaks_agree_with_scipy():
    signal = np.random.default_rng(0).integers(0, 4, 500)
    _, found = find_peaks(np.pad(signal, 1, constant_values=-1), plateau_size=1)
    assert np.array_equal(
        np.flatnonzero(boundaries.peaks(signal)), found["left_edges"] - 1
    )


def test_score_counts_hits_misses_and_false_alarms():
    score = boundaries.score([1, 1, 0, 0, 0, 0], [1, 0, 1, 1, 1, 0])
    assert score == pytest.approx((1 / 2, 1 / 4, 1 / 3))
    assert boundaries.score([0, 0], [1, 0]) == (0, 0, 0)


def test_cutting_at_the_true_onsets_gives_the_words_back():
    words = ["a", "boy", "时间", "i"]
    assert boundaries.positions(words).tolist() == [0, 0, 1, 2, 0, 1, 0]
    assert boundaries.cut("".join(words), boundaries.onsets(words)) == words


def test_cut_loses_nothing():
    assert boundaries.cut("abc", [False, False, True]) == ["ab", "c"]
    assert boundaries.cut("", []) == []


@pytest.mark.parametrize(
    "call",
    [
        lambda: boundaries.peaks([1, np.nan]),
        lambda: boundaries.peaks([[1, 2]]),
        lambda: boundaries.score([True], [True, False]),
        lambda: boundaries.score([0.3, 0.9], [True, False]),
        lambda: boundaries.cut("abc", [0, 2]),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(ValueError, match="must be"):
        call()
