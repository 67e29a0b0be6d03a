"""Fills a page and writes it."""

import os
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
from gensim.models import KeyedVectors

from ..atomic import replacing
from ..lexicon.ratings import LexiconLike
from ..rater import TextRater
from .texts import about_texts
from .vectors import about_vectors


def write_report(
    before: KeyedVectors | TextRater,
    after: Any,
    path: str | os.PathLike[str],
    lexicon: LexiconLike = "auto",
    *,
    seen: Any = None,
    words: Sequence[Hashable] | None = None,
    similarity_sets: Any = None,
    names: tuple[str, str] = ("Before", "After"),
) -> None:
    """Write a page that needs no other file, no script and no network.

    Given two sets of vectors, it compares them. Given a fitted rater and texts, it shows the spread of their ratings,
    the field's strongest words, and the most positive, most negative and least certain texts, explained.

    Parameters
    ----------
    before, after : KeyedVectors, or a TextRater and its texts
    path : path
        The HTML file to write. The arguments after it are only for vectors.
    lexicon : str, path, dict, DataFrame or Lexicon, default="auto"
        It judges polarity. For a fair test it should rate words that training did not.
    seen : lexicon or list of str, optional
        What training was given.
    words : list of str, optional
        Those whose neighbours are shown. By default, the commonest polar ones.
    similarity_sets : optional
        As in ``evaluate.word_similarity``.
    names : (str, str), default=("Before", "After")

    Examples
    --------
    >>> write_report(plain, specialise(plain), "vectors.html")
    >>> write_report(TextRater().fit(reviews), reviews, "reviews.html")
    """
    if isinstance(before, TextRater):
        template = "texts.html"
        content = about_texts(before, after)
    else:
        template = "vectors.html"
        content = about_vectors(before, after, lexicon, seen, words, similarity_sets, names)
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."), autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.filters["figure"] = lambda value, style: "none" if np.isnan(value) else format(value, style)
    page = environment.get_template(template).render(content)
    with replacing(path) as new:
        Path(new).write_text(page, encoding="utf-8", errors="backslashreplace")
