"""Takes a file or a table to the reader of its format, or else to the general reader of tables."""

import os
from collections.abc import Mapping
from pathlib import Path

from . import formats
from .columns import Column, Columns, column_scores, listed_columns, rating_positions, word_position
from .delimited import filled_lines, separator_of, split
from .files import read_bytes, read_lines, read_text, without_compression
from .formats import categories, emotions, liwc, loughran_mcdonald, mpqa, word_list
from .headers import grid_table
from .json_tables import json_table
from .scales import Ratings, Scores, as_scores
from .sheets import read_sheets, workbook_table
from .tables import Table


def read_file(path: str | os.PathLike[str], encoding: str | None) -> Table | Ratings:
    source = str(path)
    name = without_compression(Path(path).name.lower())
    if name.endswith((".xls", ".ods", ".numbers", ".zip")):
        raise ValueError(f"{path} is in a format that cannot be read: save the table as xlsx or CSV")
    if name.endswith((".xlsx", ".xlsm")):
        sheets = read_sheets(source, read_bytes(path))
        return loughran_mcdonald.read_sheets(sheets) or workbook_table(source, sheets)
    if name.endswith((".json", ".jsonl")):
        return json_table(source, read_text(path, encoding), by_line=name.endswith(".jsonl"))

    lines = filled_lines(read_lines(path, encoding))
    if ratings := liwc.read(source, lines, name) or mpqa.read(source, lines):
        return ratings
    separator = separator_of(lines)
    return word_list.read(source, lines, name, separator) or grid_table(source, list(split(lines, separator)))


def file_table(path: str | os.PathLike[str]) -> Table:
    """Any table with numbers in it that is saved as a lexicon may be."""
    if not isinstance(table := read_file(path, None), Table):
        raise ValueError(f"{path} is a lexicon, and no table")
    return table


def scores_of(
    source: str, found: Table | Ratings, columns: Columns | None, word_column: Column | None
) -> dict[str, Scores]:
    """Each dimension's scores. `columns` name a format's dimensions if they can, and otherwise a table's columns."""
    if not isinstance(found, Table):
        if chosen := _chosen(as_scores(source, found), columns):
            return chosen
        raise ValueError(f"{source} has no column {columns!r}. Its dimensions are {', '.join(found)}")
    if not found.rows:
        raise ValueError(f"{source} rates no word")

    ratings = formats.ratings_of(found) if word_column is None else None
    if chosen := _chosen(as_scores(source, ratings or {}), columns):
        return chosen
    table = formats.described(found)
    word_at = word_position(table, word_column)
    if by_category := categories.read(table, word_at, columns):
        return _chosen(by_category, columns) or by_category
    if columns is None and (by_emotion := emotions.read(table, word_at)):
        return by_emotion
    positions = rating_positions(table, columns, word_at)
    if not positions:
        raise ValueError("columns must name at least one column")
    return {name: column_scores(table, word_at, at, name) for name, at in positions.items()}


def _chosen(scores: dict[str, Scores], columns: Columns | None) -> dict[str, Scores]:
    """Nothing, unless each of `columns` is one of the dimensions."""
    if columns is None:
        return scores
    wanted = [str(column).lower() for column in listed_columns(columns)]
    if not scores.keys() >= set(wanted):
        return {}
    names = columns if isinstance(columns, Mapping) else wanted
    return {name: scores[column] for name, column in zip(names, wanted, strict=True)}
