"""Finds the header among rows of text, and passes over titles and notes."""

import re
from difflib import get_close_matches
from statistics import mode

from .names import CATEGORIES, LABELS, POLES, meaning_of
from .tables import SAMPLED_ROWS, Row, Table, is_empty, is_label, is_number

# No heading looks like these: "0.5x", "O.5", "about 0.5", "?", "#DIV/0!", a formula, "nan".
MISTYPED_SCORE = re.compile(r"\W*[oil]?\W*(\d.*)?|.* -?\d[.,]\d+|#\S+[!?]|=.*|[-+]?(inf|infinity|nan)|n/a", re.I)


def is_entry(cells: list[str]) -> bool:
    """Whether these cells may be a word with its score, its label or its category."""
    return sum(map(bool, cells)) > 1 and any(map(_is_score, cells))


def is_header(cells: list[str]) -> bool:
    """Whether these cells are a header beyond doubt."""
    if any(map(is_number, cells)):
        return False
    names = set(map(str.lower, cells))
    return len(set(map(meaning_of, cells)) - {None}) > 1 or (len(cells) > 2 and any(map(names.issuperset, POLES)))


def grid_table(source: str, rows: list[Row]) -> Table:
    top = [cells for _, cells in rows[:SAMPLED_ROWS]]
    for at, cells in enumerate(top):
        if is_header(cells):
            return Table(source, cells, rows[at + 1 :])
    if top and list(filter(None, top[0])) in (["0", "1"], ["0", "1", "2"], ["0", "1", "2", "3"]):
        return Table(source, [], rows[1:])  # pandas's names for unnamed columns

    entries = list(filter(is_entry, top))
    if not entries:
        raise ValueError(
            f"{source} has no column of scores. A lexicon file is a table of words with numbers or labels, "
            "or a list of words with 'positive' or 'negative' in its name"
        )
    scored = [cells for cells in entries if any(map(is_number, cells))]
    if 2 * len(scored) >= len(entries):
        entries = scored  # so "word, joy, fear" is their header
    start = top.index(entries[0])
    while start and _is_unrated_or_mistyped(top[start - 1], like=entries[0]):
        start -= 1
    above = top[start - 1] if start else []
    width = mode(sum(map(bool, cells)) for cells in entries)
    has_header = len(above) >= width and sum(map(bool, above)) >= max(2, width - 1)
    return Table(source, above if has_header else [], rows[start:])


def _is_score(cell: str) -> bool:
    return is_number(cell) or is_label(cell) or cell.lower() in CATEGORIES


def _is_unrated_or_mistyped(cells: list[str], like: list[str]) -> bool:
    """Such a row is no header, although it holds no score."""
    if len(cells) != len(like):
        return False
    for cell, model in zip(cells, like, strict=True):
        if is_number(model):
            fits = is_empty(cell) or bool(MISTYPED_SCORE.fullmatch(cell))
        elif is_label(model):
            fits = is_empty(cell) or bool(get_close_matches(cell.lower(), LABELS, cutoff=0.75))
        else:
            fits = bool(cell or not model)
        if not fits:
            return False
    return True
