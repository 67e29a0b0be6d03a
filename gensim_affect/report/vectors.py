"""Gathers the measures for the page that compares two sets of vectors."""

import io
import os
from base64 import b64encode
from collections.abc import Hashable, Sequence
from typing import Any

import matplotlib
import numpy as np
from gensim.models import KeyedVectors

from .. import evaluate, plot
from ..evaluate.words import counts_of, polarity_of, rated_rows
from ..lexicon import Lexicon
from ..lexicon.ratings import POLAR, LexiconLike, as_lexicon

SHOWN_WORDS_A_SIDE = 5
NEIGHBOURS = 8
ANALOGY_WORDS = 15_000
USUAL_MIN_COUNT = 20
ENOUGH_POLAR_WORDS = 100


def about_vectors(
    before: KeyedVectors,
    after: KeyedVectors,
    lexicon: LexiconLike,
    seen: Any,
    words: Sequence[Hashable] | None,
    similarity_sets: Any,
    names: tuple[str, str],
) -> dict[str, Any]:
    lexicon = polarity_of(as_lexicon(lexicon))
    both = (before, after)
    if len(set(names)) != 2:
        raise ValueError(f"names must be two different names, not {names}")
    for vectors in both:
        lexicon.check_matches(vectors)
    if isinstance(seen, str | os.PathLike):
        seen = as_lexicon(seen)
        seen.check_matches(after)
    moved = evaluate.moved_most(before, after, topn=15)
    rows, ratings = rated_rows(before, lexicon, min_count=0)
    polar = rows[np.abs(ratings) >= POLAR]
    # A small corpus has too few frequent words to measure.
    min_count = USUAL_MIN_COUNT if (counts_of(before)[polar] >= USUAL_MIN_COUNT).sum() >= ENOUGH_POLAR_WORDS else 1
    if words is None:
        sides = (
            rows[sign * ratings >= np.max(sign * ratings, initial=POLAR) * 0.7][:SHOWN_WORDS_A_SIDE] for sign in (1, -1)
        )
        words = [before.index_to_key[row] for side in sides for row in side]
    words = [words] if isinstance(words, str) else list(words)

    return {
        "names": names,
        "vectors": both,
        "lexicon": lexicon,
        "min_count": min_count,
        "coverage": [lexicon.coverage(wv) for wv in both],
        "flips": [evaluate.polarity_flips(wv, lexicon, seen, min_count=min_count) for wv in both],
        "similarity": [evaluate.word_similarity(wv, similarity_sets) for wv in both],
        "analogies": [evaluate.analogies(wv, among=ANALOGY_WORDS) for wv in both],
        "kept": evaluate.neighbours_kept(before, after, lexicon),
        "leans": [evaluate.prejudice(wv, lexicon=lexicon)["lean"].dropna() for wv in both],
        "map": _map(dict(zip(names, both, strict=True)), lexicon),
        "words": words,
        "moved": moved["change"],
        "neighbours": [_signed_neighbours(wv, [*words, *moved.index], lexicon) for wv in both],
        "signs": _signs([*words, *moved.index], lexicon),
    }


def _signs(words: Sequence[Hashable], lexicon: Lexicon) -> dict[Hashable, int]:
    ratings = np.nan_to_num(lexicon.ratings_for(words)[:, 0])
    return dict(zip(words, (np.sign(ratings) * (np.abs(ratings) >= POLAR)).astype(int).tolist(), strict=True))


def _signed_neighbours(
    vectors: KeyedVectors, words: Sequence[Hashable], lexicon: Lexicon
) -> dict[Hashable, list[tuple[Hashable, int]]]:
    table = evaluate.neighbours(vectors, dict.fromkeys(words), NEIGHBOURS)
    signs = _signs(table["neighbour"].tolist(), lexicon)
    found = {word: list[Any]() for word in words}
    for word, other in zip(table["word"], table["neighbour"], strict=True):
        found[word].append((other, signs[other]))
    return found


def _map(panels: dict[str, KeyedVectors], lexicon: Lexicon) -> str | None:
    """Base 64 of an SVG, or None if too few words are rated."""
    try:
        figure = plot.affect_map(panels, lexicon)
    except plot.WordCountError:
        return None
    # Text stays text, so that the browser's fonts draw every script.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "report"}):
        figure.savefig(picture := io.BytesIO(), format="svg", metadata={"Date": None})
    return b64encode(picture.getvalue()).decode()
