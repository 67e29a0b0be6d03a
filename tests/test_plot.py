import io
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from gensim_affect import Word2Vec, plot, specialise


@pytest.fixture(scope="module")
def wv(news):
    return Word2Vec(news, vector_size=10, lexicon=None, workers=1).wv


def test_a_map_has_both_panels_and_no_label_covers_another(wv):
    figure = plot.affect_map({"before": wv, "$after_{$": specialise(wv)}, words=60)
    figure.savefig(io.BytesIO())
    for axes in figure.axes[:2]:
        assert [len(dots.get_offsets()) for dots in axes.collections] == [30, 30, 0]
        assert (len(axes.patches), len(axes.texts) > 15) == (2, True)
        assert not any(a.get_window_extent().overlaps(b.get_window_extent()) for a, b in combinations(axes.texts, 2))


def test_a_map_needs_rated_words(wv):
    with pytest.raises(ValueError, match="not 1"):
        plot.affect_map(wv, words=["good", "the"])


def test_an_ellipse_holds_95_percent():
    points = np.random.default_rng(0).multivariate_normal([3, -1], [[4, 1.7], [1.7, 1]], 5000)
    assert plot.ellipse(points, plot.BLUE).contains_points(points, radius=0).mean() == pytest.approx(0.95, abs=0.01)


def test_loss_curves_have_a_panel_for_each_term():
    plain = SimpleNamespace(losses=[{"corpus": 3}, {"corpus": 2}])
    affect = SimpleNamespace(losses=[{"corpus": 4, "strength": 1}])
    figure = plot.loss_curves({"plain": plain, "affect": affect})
    lines = {axes.get_title(): [line.get_xydata().tolist() for line in axes.lines] for axes in figure.axes}
    assert lines == {"corpus": [[[1, 3], [2, 2]], [[1, 4]]], "strength": [[[1, 1]]]}
    with pytest.raises(ValueError, match="compute_loss"):
        plot.loss_curves(SimpleNamespace(losses=[]))


def test_a_sweep_averages_seeds_in_order_of_weight():
    figure = plot.weight_sweep(pd.DataFrame({"flips": [4, 20, 30], "note": "x"}, index=[2, 0, 0]))
    (axes,) = figure.axes
    assert axes.lines[0].get_xydata().tolist() == [[0, 25], [2, 4]]
