"""Reads JSON as a table, in the shapes that people and pandas write."""

import json
from typing import Any

from .headers import grid_table
from .names import LABELS, VAD, category_of, meaning_of
from .tables import Row, Table, check_row_count, pairs_table

MOST_COLUMNS = 100


class Members(dict[str, Any]):
    """An object that also keeps the members whose names are repeated."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def json_table(source: str, text: str, by_line: bool) -> Table:
    if by_line:
        text = "[" + "\n".join(f"{line}," if line.strip() else "" for line in text.split("\n")).rstrip("\n,") + "]"
    try:
        # Numbers stay text, since one may be a word.
        found = json.loads(text, object_pairs_hook=Members, parse_int=str, parse_float=str, parse_constant=str)
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"{source} is not valid JSON: {error}") from error
    return _table(source, found)


def _table(source: str, found: Any) -> Table:
    if not found or not isinstance(found, list | Members):
        raise ValueError(f"{source} rates no word: it must hold an object of words and scores, or a list of entries")
    check_row_count(len(found), source)
    if isinstance(found, list):
        return _entries_table(source, found)
    parts = {name: part for name, part in found.items() if isinstance(part, list | Members)}
    if parts and all(name.lower() in LABELS and isinstance(part, list) for name, part in parts.items()):
        return pairs_table(source, [(_cell(word), label) for label, words in parts.items() for word in words])
    if _are_columns(parts):
        return _columns_table(source, parts)
    if len(parts) == 1 and not _holds_dimensions(inner := next(iter(parts.values()))):
        return _table(source, inner)  # beside a name, a version and such
    if all(_holds_dimensions(part) and "word" in map(meaning_of, part) for part in found.values()):
        return _entries_table(source, list(found.values()))  # keyed by an id
    return pairs_table(source, [(word, _score(score)) for word, score in found.pairs])


def _score(value: Any) -> Any:
    return {name: _cell(part) for name, part in value.items()} if isinstance(value, Members) else _cell(value)


def _cell(value: Any) -> str:
    if value is None:
        return ""
    return value.strip() if isinstance(value, str) else json.dumps(value)


def _entries_table(source: str, entries: list[Any]) -> Table:
    check_row_count(len(entries), source)
    if all(isinstance(entry, Members) for entry in entries):
        header = list({name: None for entry in entries[:1000] for name in entry})
        return Table(source, header, _labelled([list(map(entry.get, header)) for entry in entries]))
    return grid_table(source, _labelled([entry if isinstance(entry, list) else [entry] for entry in entries]))


def _labelled(entries: list[list[Any]]) -> list[Row]:
    return [(f"entry {at}", list(map(_cell, entry))) for at, entry in enumerate(entries, start=1)]


def _holds_dimensions(part: Any) -> bool:
    """As a word's object does. Many of its members are named valence, score and so on; few words are."""
    if isinstance(part, Members) and part and all(map(category_of, part)):
        return True
    return isinstance(part, Members) and 3 * sum(bool(meaning_of(name)) for name in part) >= len(part)


def _are_columns(parts: dict[str, Any]) -> bool:
    """Whether the headings are on the outside. They need a closer look, since "word" and "score" are words too."""
    meanings = {meaning_of(name) for name in parts} - {None}
    if not meanings or len(parts) > MOST_COLUMNS or any(map(_holds_dimensions, parts.values())):
        return False
    return len(parts) > 1 or meanings <= set(VAD)


def _columns_table(source: str, columns: dict[str, Any]) -> Table:
    keyed = [dict(enumerate(part)) if isinstance(part, list) else part for part in columns.values()]
    keys = list({key: None for column in keyed for key in column})
    check_row_count(len(keys), source)
    # The keys may be the words, as a DataFrame's index may.
    rows = _labelled([[*(column.get(key) for column in keyed), key] for key in keys])
    return Table(source, [*columns, "index"], rows)
