"""The analogy test of Mikolov et al. (2013)."""

import os
from collections.abc import Mapping, Sequence
from importlib.resources import files
from itertools import chain

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors
from numpy.typing import NDArray

from ..affect.space import Floats
from ..lexicon.counts import commonest_first
from ..lexicon.files import read_lines
from ..lexicon.matching import Matcher
from .words import COSINES_AT_ONCE, unit_rows

Questions = Mapping[str, Sequence[Sequence[str]]]


def analogies(
    vectors: KeyedVectors, questions: str | os.PathLike[str] | Questions | None = None, *, among: int = 30_000
) -> pd.DataFrame:
    """How often b - a + c is nearest to d, for questions such as "man is to king as woman is to queen".

    Parameters
    ----------
    vectors : KeyedVectors
    questions : path or dict, optional
        A file with a line ``: name`` above each section's questions, or a dict of name to a list of (a, b, c, d).
        The default is Mikolov's English questions, which come with gensim.
    among : int, default=30000
        Only this many of the commonest words count, in questions and as answers.

    Returns
    -------
    DataFrame
        A row for each section, and "all", with the ``accuracy`` in percent and the number of known ``questions``.

    Examples
    --------
    >>> analogies(model.wv).accuracy["family"]
    """
    if questions is None:
        questions = str(files("gensim") / "test/test_data/questions-words.txt")
    if not isinstance(questions, Mapping):
        questions = _read_questions(questions)
    rows = commonest_first(vectors)[:among]
    vocabulary = Matcher(vectors.index_to_key[row] for row in rows)
    directions = unit_rows(vectors, rows)

    results = {}
    for name, section in questions.items():
        if any(len(question) != 4 for question in section):
            raise ValueError(f"each question must have four words, and one in {name!r} has not")
        found = vocabulary.rows(list(chain.from_iterable(section))).reshape(-1, 4)
        results[name] = _are_answered(directions, found[(found >= 0).all(axis=1)])
    results["all"] = np.concatenate([np.zeros(0, dtype=bool), *results.values()])
    table = [(100 * answered.mean() if len(answered) else np.nan, len(answered)) for answered in results.values()]
    return pd.DataFrame(table, pd.Index(list(results), name="section"), ["accuracy", "questions"])


def _are_answered(directions: Floats, questions: NDArray[np.intp]) -> NDArray[np.bool_]:
    answered = np.zeros(len(questions), dtype=bool)
    step = max(1, COSINES_AT_ONCE // max(len(directions), 1))
    for start in range(0, len(questions), step):
        part = questions[start : start + step]
        a, b, c, d = part.T
        cosines = (directions[b] - directions[a] + directions[c]) @ directions.T
        np.put_along_axis(cosines, part[:, :3], -np.inf, axis=1)
        answered[start : start + step] = cosines.argmax(axis=1) == d
    return answered


def _read_questions(path: str | os.PathLike[str]) -> Questions:
    sections: dict[str, list[list[str]]] = {}
    name = "questions"
    for line in map(str.strip, read_lines(path, encoding=None)):
        if line.startswith(":"):
            name = line[1:].strip()
        elif line:
            sections.setdefault(name, []).append(line.split())
    return sections
