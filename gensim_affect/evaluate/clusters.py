"""The outlier test of Camacho-Collados and Navigli (2016)."""

import os
import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors

from ..affect.space import Floats, unit
from ..lexicon.files import read_lines
from ..lexicon.matching import Matcher

Topic = tuple[Sequence[str], Sequence[str]]  # members, outliers


def outliers(vectors: KeyedVectors, topics: str | os.PathLike[str] | Mapping[str, Topic]) -> pd.DataFrame:
    """How surely an outlier is the word that is least like a topic's members.

    Parameters
    ----------
    vectors : KeyedVectors
    topics : path or dict
        A dict of name to (members, outliers), or a folder of text files that list members, a blank line and outliers.

    Returns
    -------
    DataFrame
        A row for each topic, and "all". ``position`` is 100 if the outlier always ranks last, and ``accuracy`` is the
        percentage of times that it does. Unknown words are left out, and ``coverage`` is the share that is known.

    Examples
    --------
    >>> outliers(model.wv, {"fruit": (["apple", "pear", "plum"], ["car"])})
    """
    if not isinstance(topics, Mapping):
        topics = {path.stem: _read_topic(path) for path in sorted(Path(topics).glob("*.[tT][xX][tT]"))}
    if not topics:
        raise ValueError("there are no topics: give a dict of them, or a folder with a .txt file for each")
    vocabulary = Matcher(vectors.index_to_key)
    positions = {}
    known = {}
    for name, topic in topics.items():
        members, strangers = (_known_vectors(vectors, vocabulary, phrases) for phrases in topic)
        known[name] = [len(members) + len(strangers), len(topic[0]) + len(topic[1])]
        positions[name] = [_position(members, stranger) for stranger in strangers if len(members) > 1]
    rows = [_summary(positions[name], *known[name]) for name in topics]
    every = [position for found in positions.values() for position in found]
    rows.append(_summary(every, *np.sum(list(known.values()), axis=0)))
    return pd.DataFrame(rows, pd.Index([*topics, "all"], name="topic"), ["position", "accuracy", "coverage"])


def _read_topic(path: Path) -> Topic:
    lines = [line.strip() for line in read_lines(path, encoding=None)]
    lists = [list(group) for is_filled, group in groupby(lines, bool) if is_filled]
    if len(lists) != 2:
        raise ValueError(f"{path} must list members, a blank line and outliers, but has {len(lists)} lists")
    return lists[0], lists[1]


def _known_vectors(vectors: KeyedVectors, vocabulary: Matcher, phrases: Sequence[str]) -> Floats:
    """A phrase that is no key itself is the mean of its known words."""
    found = []
    for phrase in phrases:
        words = [phrase] if vocabulary.find(phrase) is not None else re.split("[_ ]", phrase)
        if rows := [row for row in map(vocabulary.find, words) if row is not None]:
            found.append(vectors.vectors[rows].mean(axis=0))
    return unit(np.array(found, dtype=np.float32).reshape(-1, vectors.vector_size))


def _position(members: Floats, outlier: Floats) -> float:
    """The share of members that are more like the rest than the outlier is."""
    words = np.vstack([members, outlier])
    cosines = words @ words.T
    likeness = cosines.sum(axis=1) - cosines.diagonal()
    return float(np.mean(likeness[:-1] > likeness[-1]))


def _summary(positions: list[float], known: int, listed: int) -> tuple[float, float, float]:
    found = pd.Series(positions, dtype=float)
    return 100 * found.mean(), 100 * (found == 1).mean(), known / max(listed, 1)
