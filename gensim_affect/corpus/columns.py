"""Finds a table's columns, and names new ones."""

from collections.abc import Iterable
from itertools import count

from .cells import is_figure, name_key, names_text, word_count
from .table import Table, text_at

PROSE_WORDS = 2.5  # on average; people's names have fewer
CATEGORY_REPEATS = 10  # how often, on average, each value of a category occurs
LISTED_COLUMNS = 30


def named_column(table: Table, name: str) -> int:
    """The position of the column with this heading, in any letter case. A number may be a position from 0."""
    position = _position_of(table, name)
    table.check_column(position)
    return position


def _position_of(table: Table, name: str) -> int:
    exact = [position for position, heading in enumerate(table.headings) if heading == name]
    loose = [position for position, heading in enumerate(table.headings) if name_key(heading) == name_key(name)]
    matches = exact or loose
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise ValueError(f"{table.source.name} has several columns named {name!r}: give a position, one of {matches}")
    if name.isdecimal() and int(name) < len(table.headings):
        return int(name)
    raise ValueError(f"{table.source.name} has no column {name!r}, only {_listed(table, range(len(table.headings)))}")


def text_column(table: Table, name: str | None = None, label_column: int | None = None) -> int:
    """The position of the column with this name or, given none, of the only column that can hold the texts."""
    if name is not None:
        return named_column(table, name)
    others = [position for position in range(len(table.headings)) if position != label_column]
    candidates = others if len(others) == 1 else _text_candidates(table, others)
    if len(candidates) == 1:
        table.check_column(candidates[0])
        return candidates[0]
    raise ValueError(
        f"cannot tell which column of {table.source.name} holds the texts: "
        f"pass --text-column with one of {_listed(table, candidates or others)}"
    )


def unused_headings(wanted: Iterable[str], headings: Iterable[str]) -> list[str]:
    """Names for new columns. If "label" is taken, it becomes "predicted_label", and then "predicted_label_2"."""
    taken = set(map(name_key, headings))
    names = []
    for stem in wanted:
        name = stem
        numbers = count(2)
        if name_key(name) in taken:
            name = f"predicted_{stem}"
        while name_key(name) in taken:
            name = f"predicted_{stem}_{next(numbers)}"
        taken.add(name_key(name))
        names.append(name)
    return names


def _text_candidates(table: Table, positions: list[int]) -> list[int]:
    """The columns that hold prose or are named as if they did. If there are none, those that hold any words."""
    sample = table.sample()
    likely = []
    possible = []
    for position in positions:
        cells = [row[position] for row in sample if text_at(row, position)]
        texts = [cell for cell in cells if isinstance(cell, str) and not is_figure(cell)]
        if 2 * len(texts) < len(cells):  # mostly numbers, dates or nested JSON
            continue
        words = sum(map(word_count, texts)) / max(len(texts), 1)
        is_category = len(texts) >= CATEGORY_REPEATS * len(set(texts))
        if names_text(table.headings[position]) or (words >= PROSE_WORDS and not is_category):
            likely.append(position)
        if words >= 0.5:
            possible.append(position)
    return likely or possible


def _listed(table: Table, positions: Iterable[int]) -> str:
    """Each column by its heading, or by its position and first cell if it has no heading."""
    first_row = next(iter(table.sample()), [])
    names = []
    for position in positions:
        heading = table.headings[position].strip()
        if table.has_header and heading:
            names.append(repr(heading))
        else:
            names.append(f"{position} ({text_at(first_row, position) or '':.20})")
    if len(names) > LISTED_COLUMNS:
        names[LISTED_COLUMNS:] = [f"and {len(names) - LISTED_COLUMNS:,} more"]
    return ", ".join(names)
