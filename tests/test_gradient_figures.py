import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import same_color
from matplotlib.patches import FancyArrowPatch

from elman.plots import gradient_figures, style


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def names(ax):
    return {text.get_text(): tuple(text.xy) for text in ax.texts if text.get_text()}


@pytest.mark.parametrize(("length", "links"), [(1, 0), (3, 5), (4, 6), (8, 7)])
def test_the_gradient_stops_at_each_cut(length, links):
    ax = gradient_figures.segments({"row": length}, steps=8)
    arrows = [p for p in ax.patches if isinstance(p, FancyArrowPatch)]
    backwards = [p for p in arrows if same_color(p.get_edgecolor(), style.VERMILION)]
    assert len(backwards) == 2 * links  # a shaft and a head each
    assert len(arrows) - len(backwards) == 2 * 7


def test_losses_are_medians_between_named_levels():
    runs = {"a": [[1, 2], [3, 4], [9, 9]], "b": [[5, 6]]}
    ax = gradient_figures.loss_by_segment([1, 4], runs, entropy=0.5, bigram=7)
    drawn = [list(line.get_ydata()) for line in ax.lines]
    assert drawn == [[3, 4], [5, 6], [0.5, 0.5], [7, 7]]
    assert names(ax)["the grammar's entropy"] == (4, 0.5)


def test_each_scale_is_named_at_the_end_of_its_line():
    runs = {scale: np.array([scale ** np.arange(4.0)]) for scale in (0.5, 2.0)}
    ax = gradient_figures.size_by_lag(runs)
    assert names(ax) == {"0.5": (3, 0.125), "2": (3, 8)}
    assert ax.get_yscale() == "log"


def test_steps_land_on_the_loss_curve():
    ax = gradient_figures.cliff([0, 1, 2], [4, 0, 2], 0, {"far": 1.5, "near": 0.5})
    assert names(ax) == {"start": (0, 4), "far": (1.5, 1), "near": (0.5, 2)}


def test_the_cell_state_is_only_multiplied_and_added_to():
    texts = gradient_figures.lstm_cell().texts
    top = max(text.get_position()[1] for text in texts)
    path = sorted((*t.get_position(), t.get_text()) for t in texts)
    assert [name for _, y, name in path if y == top] == ["$s_{t-1}$", "×", "+", "$s_t$"]


def test_shares_are_drawn_as_percentages():
    shares = {"a": [1, 0.5], "b": [0.25, 0], "c": [1, 1]}
    ax = gradient_figures.delays_learnt([1, 2], shares)
    drawn = {line.get_label(): list(line.get_ydata()) for line in ax.lines}
    assert drawn == {"a": [100, 50], "b": [25, 0], "c": [100, 100]}
