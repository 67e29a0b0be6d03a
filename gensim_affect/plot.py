"""The papers' pictures, for any ``KeyedVectors``. Each returns a matplotlib Figure. Needs the extra ``all``."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from .evaluate.words import rated_rows, unit_rows
from .lexicon import Lexicon
from .lexicon.ratings import POLAR, LexiconLike, as_lexicon

# Okabe and Ito's colours, which stay distinct under colour blindness.
BLUE = "#0072B2"
VERMILION = "#D55E00"
COLOURS = (BLUE, VERMILION, "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
RATING_COLOURS = LinearSegmentedColormap.from_list("rating", [VERMILION, "#BBBBBB", BLUE])
STRONGLY_POLAR = 0.6
SQUARED_RADIUS_95 = -2 * np.log(0.05)  # of a Gaussian in two dimensions
FEWEST_WORDS = 4
MOST_WORDS = 5000
MOST_LABELS = 200
LABEL_PLACES: list[tuple[tuple[int, int], dict[str, Any]]] = [
    ((5, 0), {"ha": "left", "va": "center"}),
    ((-5, 0), {"ha": "right", "va": "center"}),
    ((0, 4), {"ha": "center", "va": "bottom"}),
    ((0, -4), {"ha": "center", "va": "top"}),
]


class WordCountError(ValueError):
    """A map has too few or too many words."""


def affect_map(
    vectors: KeyedVectors | Mapping[str, KeyedVectors],
    lexicon: LexiconLike = "auto",
    words: int | Sequence[Hashable] = 80,
    seed: int = 0,
) -> Figure:
    """A t-SNE map of rated words, with an ellipse round 95% of each polarity.

    Parameters
    ----------
    vectors : KeyedVectors, or a dict of title to these
        Each gets a panel.
    lexicon : str, path, dict, DataFrame or Lexicon, default="auto"
    words : int or list of str, default=80
        A number takes the commonest strongly polar words, half of each sign. A label that would cover another or a
        point is left out.
    seed : int, default=0

    Returns
    -------
    Figure

    Examples
    --------
    >>> affect_map({"before": plain, "after": model.wv}).savefig("map.png")  # doctest: +SKIP
    """
    from sklearn.manifold import TSNE

    panels = dict(vectors) if isinstance(vectors, Mapping) else {"": vectors}
    lexicon = as_lexicon(lexicon)
    shown = _chosen_words(list(panels.values()), lexicon, words)
    ratings = np.array(list(shown.values()))
    figure = _figure(6 * len(panels) + 0.6, 5.6)
    places = {}
    for axes, (title, wv) in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels.items(), strict=True):
        directions = unit_rows(wv, [wv.key_to_index[word] for word in shown])
        start = "pca" if wv.vector_size > 1 and np.ptp(directions, axis=0).any() else "random"
        tsne = TSNE(perplexity=min(30, (len(shown) - 1) / 3), init=start, random_state=seed)
        places[axes] = points = tsne.fit_transform(np.pad(directions, [(0, 0), (0, 1)]))
        for chosen, marker, colour in (
            (ratings > 0, "^", BLUE),
            (ratings < 0, "v", VERMILION),
            (ratings == 0, "o", ""),
        ):
            dots = axes.scatter(*points[chosen].T, 30, ratings[chosen], marker=marker, cmap=RATING_COLOURS)
            dots.set_clim(-1, 1)
            if colour and chosen.sum() > 2:
                axes.add_patch(ellipse(points[chosen], colour))
        axes.set(xticks=[], yticks=[])
        axes.set_title(title, parse_math=False)
        axes.autoscale_view()
    figure.colorbar(dots, ax=figure.axes, shrink=0.7).set_label(lexicon.trained_dimensions[0], parse_math=False)
    figure.draw_without_rendering()  # settles the layout, so that labels can be measured
    for axes, points in places.items():
        _label(axes, list(shown), points)
    return figure


def loss_curves(models: Any) -> Figure:
    """A panel for each term's loss by epoch.

    Parameters
    ----------
    models : model, or a dict of name to model
        They must have trained with ``compute_loss=True``.

    Returns
    -------
    Figure

    Examples
    --------
    >>> loss_curves(model).savefig("loss.png")  # doctest: +SKIP
    """
    runs = {name: model.losses for name, model in (models if isinstance(models, Mapping) else {"": models}).items()}
    if not runs or not all(runs.values()):
        raise ValueError("a model has no losses: train it with compute_loss=True")
    tables = {name: pd.DataFrame(losses, index=range(1, len(losses) + 1)) for name, losses in runs.items()}
    figure = _lines(tables, "epoch")
    figure.axes[0].set_ylabel("mean loss")
    for axes in figure.axes:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return figure


def weight_sweep(results: pd.DataFrame | Mapping[str, pd.DataFrame], label: str = "affect_weight") -> Figure:
    """A panel for each measure, against the objective's weight.

    Parameters
    ----------
    results : DataFrame, or a dict of name to these
        Indexed by weight, with a column for each measure. Rows of one weight show as their mean and range.
    label : str, default="affect_weight"
        Of the horizontal axis.

    Returns
    -------
    Figure

    Examples
    --------
    >>> weight_sweep(table).savefig("sweep.png")  # doctest: +SKIP
    """
    return _lines(dict(results) if isinstance(results, Mapping) else {"": results}, label)


def ellipse(points: NDArray[Any], colour: str) -> Ellipse:
    """Where 95% of a Gaussian fitted to the points lies."""
    variances, directions = np.linalg.eigh(np.cov(points.T))
    height, width = 2 * np.sqrt(SQUARED_RADIUS_95 * variances.clip(0))
    angle = np.degrees(np.arctan2(directions[1, 1], directions[0, 1]))
    return Ellipse(points.mean(axis=0), width, height, angle=angle, edgecolor=colour, facecolor=(colour, 0.05))


def _figure(width: float, height: float) -> Figure:
    figure = Figure((width, height), layout="constrained")
    FigureCanvasAgg(figure)
    return figure


def _chosen_words(sets: list[KeyedVectors], lexicon: Lexicon, words: int | Sequence[Hashable]) -> dict[Hashable, float]:
    rows, ratings = rated_rows(sets[0], lexicon, min_count=0)
    rated = {sets[0].index_to_key[row]: rating for row, rating in zip(rows, ratings.tolist(), strict=True)}
    rated = {word: rating for word, rating in rated.items() if all(word in wv.key_to_index for wv in sets)}
    if isinstance(words, int):
        strong_first = sorted(rated, key=lambda word: abs(rated[word]) < STRONGLY_POLAR)
        sides = ([word for word in strong_first if sign * rated[word] >= POLAR][: words // 2] for sign in (1, -1))
        wanted = {word for side in sides for word in side}
        chosen = {word: rating for word, rating in rated.items() if word in wanted}
    else:
        chosen = {word: rated[word] for word in words if word in rated}
    if not FEWEST_WORDS <= len(chosen) <= MOST_WORDS:
        raise WordCountError(
            f"a map takes {FEWEST_WORDS} to {MOST_WORDS} rated words that all the vectors have, not {len(chosen)}"
        )
    return chosen


def _label(axes: Axes, words: list[Hashable], points: NDArray[Any]) -> None:
    frame = axes.get_window_extent()
    radius = 2 * axes.figure.dpi / 72
    taken = [Bbox([centre - radius, centre + radius]) for centre in axes.transData.transform(points)]
    for word, point in zip(words[:MOST_LABELS], points, strict=False):
        for shift, placing in LABEL_PLACES:
            text = axes.annotate(
                str(word), point, shift, textcoords="offset points", fontsize=9, parse_math=False, **placing
            )
            text.set_in_layout(False)
            box = text.get_window_extent().padded(1)
            if not box.count_overlaps(taken) and frame.containsx(box.x0) and frame.containsx(box.x1):
                taken.append(box)
                break
            text.remove()


def _lines(tables: dict[str, pd.DataFrame], x_label: str) -> Figure:
    measures = list(dict.fromkeys(column for table in tables.values() for column in table.select_dtypes("number")))
    if not measures:
        raise ValueError("there is no column of numbers to plot")
    figure = _figure(max(3.4 * len(measures), 5), 3.4)
    lines = {}
    for axes, measure in zip(figure.subplots(1, len(measures), squeeze=False)[0], measures, strict=True):
        for (name, table), colour, marker in zip(tables.items(), cycle(COLOURS), cycle("os^vDP")):
            if measure in table:
                summary = table[measure].groupby(level=0).agg(["mean", "min", "max"])
                (lines[name],) = axes.plot(summary.index, summary["mean"], color=colour, marker=marker, markersize=4)
                axes.fill_between(summary.index, summary["min"], summary["max"], color=colour, alpha=0.15, lw=0)
        axes.set_title(str(measure), parse_math=False)
        axes.set_xlabel(x_label)
        axes.grid(color="0.92")
    if any(tables):
        legend = figure.legend(lines.values(), map(str, lines), loc="outside lower center", ncols=4, frameon=False)
        for text in legend.get_texts():
            text.set_parse_math(False)
    return figure
