"""The papers' pictures, for any ``KeyedVectors``. Each returns a matplotlib Figure. Needs the extra ``plot``."""

# ruff: noqa: E402
from .extras import require

require("plot")

from collections.abc import Hashable, Mapping, Sequence
from itertools import compress, cycle
from typing import Any

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from .evaluate.words import polarity_of, unit_rows
from .lexicon import Lexicon
from .lexicon.counts import commonest_first
from .lexicon.ratings import POLAR, LexiconLike, as_lexicon

# Okabe and Ito's colours, which stay distinct under colour blindness.
BLUE = "#0072B2"
VERMILION = "#D55E00"
COLOURS = (BLUE, VERMILION, "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
MARKERS = "os^vDP"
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
    """A t-SNE map of rated words, with an ellipse round 95% of each polarity, or of each emotion.

    Parameters
    ----------
    vectors : KeyedVectors, or a dict of title to these
        Each gets a panel.
    lexicon : str, path, dict, DataFrame or Lexicon, default="auto"
        If it trains on emotions or other intensities, each word is shown under its strongest.
    words : int or list of str, default=80
        A number takes the commonest strongly polar words, as many of each sign or emotion. A label that would cover
        another or a point is left out.
    seed : int, default=0

    Returns
    -------
    Figure

    Examples
    --------
    >>> affect_map({"before": plain, "after": model.wv}).savefig("map.png")
    """
    from sklearn.manifold import TSNE

    panels = dict(vectors) if isinstance(vectors, Mapping) else {"": vectors}
    lexicon = as_lexicon(lexicon)
    emotions = list(compress(lexicon.trained_dimensions, lexicon.is_intensity))
    lexicon = lexicon.select(*emotions) if emotions else polarity_of(lexicon)
    shown = _chosen_words(list(panels.values()), lexicon, words)
    ratings = lexicon.ratings_for(shown)
    figure = _figure(6 * len(panels) + 0.6, 5.6)
    places = {}
    for axes, (title, wv) in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels.items(), strict=True):
        directions = unit_rows(wv, [wv.key_to_index[word] for word in shown])
        start = "pca" if wv.vector_size > 1 and np.ptp(directions, axis=0).any() else "random"
        tsne = TSNE(perplexity=min(30, (len(shown) - 1) / 3), init=start, random_state=seed)
        places[axes] = points = tsne.fit_transform(np.pad(directions, [(0, 0), (0, 1)]))
        if emotions:
            _draw_emotions(axes, points, ratings, emotions)
        else:
            _draw_polarities(axes, points, ratings[:, 0])
        axes.set(xticks=[], yticks=[])
        axes.set_title(title, parse_math=False)
        axes.autoscale_view()
    if emotions:
        _legend(figure, *axes.get_legend_handles_labels(), loc="outside right center")
    else:
        bar = figure.colorbar(ScalarMappable(Normalize(-1, 1), RATING_COLOURS), ax=figure.axes, shrink=0.7)
        bar.set_label(lexicon.trained_dimensions[0], parse_math=False)
    figure.draw_without_rendering()  # settles the layout, so that labels can be measured
    for axes, points in places.items():
        _label(axes, shown, points)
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
    >>> loss_curves(model).savefig("loss.png")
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
    >>> weight_sweep(table).savefig("sweep.png")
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


def _legend(figure: Figure, handles: Any, labels: Any, **placing: Any) -> None:
    """The labels are users' text, so dollar signs in them start no formula."""
    for text in figure.legend(handles, labels, frameon=False, **placing).get_texts():
        text.set_parse_math(False)


def _draw_polarities(axes: Axes, points: NDArray[Any], ratings: NDArray[Any]) -> None:
    for chosen, marker, colour in ((ratings > 0, "^", BLUE), (ratings < 0, "v", VERMILION), (ratings == 0, "o", "")):
        x, y = points[chosen].T
        axes.scatter(x, y, 30, ratings[chosen], marker=marker, cmap=RATING_COLOURS, vmin=-1, vmax=1)
        if colour and chosen.sum() > 2:
            axes.add_patch(ellipse(points[chosen], colour))


def _draw_emotions(axes: Axes, points: NDArray[Any], ratings: NDArray[Any], emotions: list[str]) -> None:
    ratings = np.nan_to_num(ratings)
    strongest = np.where(ratings.any(axis=1), ratings.argmax(axis=1), len(emotions))
    styles = zip([*emotions, "none"], cycle(COLOURS), cycle(MARKERS))
    for number, (name, colour, marker) in enumerate(styles):
        chosen = points[strongest == number]
        if len(chosen):
            axes.scatter(
                chosen[:, 0], chosen[:, 1], 30, "#BBBBBB" if name == "none" else colour, marker=marker, label=name
            )
        if len(chosen) > 2 and name != "none":
            axes.add_patch(ellipse(chosen, colour))


def _chosen_words(sets: list[KeyedVectors], lexicon: Lexicon, words: int | Sequence[Hashable]) -> list[Hashable]:
    given = [sets[0].index_to_key[row] for row in commonest_first(sets[0])] if isinstance(words, int) else words
    known = [word for word in dict.fromkeys(given) if all(word in wv.key_to_index for wv in sets)]
    ratings = lexicon.ratings_for(known)
    rows = np.flatnonzero(~np.isnan(ratings).all(axis=1))
    if isinstance(words, int):
        sides = np.nan_to_num(ratings if lexicon.is_intensity.all() else np.hstack([ratings, -ratings])).clip(0)
        leads = 2 * sides - sides.sum(axis=1, keepdims=True)  # a word of several emotions is typical of none
        strong_first = np.argsort(leads.max(axis=1) < STRONGLY_POLAR, kind="stable")
        strong_first = strong_first[sides[strong_first].max(axis=1) >= POLAR]
        strongest = sides[strong_first].argmax(axis=1)
        each = max(words // sides.shape[1], 1)
        rows = np.sort(np.concatenate([strong_first[strongest == side][:each] for side in range(sides.shape[1])]))
    chosen = [known[row] for row in rows]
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
        for (name, table), colour, marker in zip(tables.items(), cycle(COLOURS), cycle(MARKERS)):
            if measure in table:
                summary = table[measure].groupby(level=0).agg(["mean", "min", "max"])
                (lines[name],) = axes.plot(summary.index, summary["mean"], color=colour, marker=marker, markersize=4)
                axes.fill_between(summary.index, summary["min"], summary["max"], color=colour, alpha=0.15, lw=0)
        axes.set_title(str(measure), parse_math=False)
        axes.set_xlabel(x_label)
        axes.grid(color="0.92")
    if any(tables):
        _legend(figure, lines.values(), map(str, lines), loc="outside lower center", ncols=4)
    return figure
