"""Rates the texts in a table, and writes it with the ratings added."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from typing import Any

from tqdm import tqdm

from ..corpus.columns import unused_headings
from ..corpus.formats import write_extended
from ..corpus.table import ReadOptions, Row, Table, chunks, row_size, text_at

DECIMALS = 4

Rate = Callable[[list[str]], Any]  # gives a DataFrame with a row for each text


def read_options(arguments: Namespace) -> ReadOptions:
    """What the command's flags say about its file of texts."""
    columns = (arguments.text_column, getattr(arguments, "label_column", None))
    return ReadOptions(
        format=arguments.format,
        encoding=arguments.encoding,
        separator=arguments.separator,
        quoted=arguments.quotes,
        header_row=arguments.header_row,
        sheet=arguments.sheet,
        columns=tuple(column for column in columns if column is not None),
    )


def write_rated(table: Table, column: int, rate: Rate, arguments: Namespace) -> None:
    """Write the table to the command's output, with the columns that `rate` gives for the texts in `column`."""
    headings = unused_headings(rate([]).columns, table.headings)
    rows = _rated_rows(table, column, rate, len(headings))
    hide = arguments.quiet or arguments.output is None or None  # None shows the bar only on a terminal
    with tqdm(rows, desc="rating", total=table.row_count, unit=" rows", unit_scale=True, disable=hide) as counted:
        write_extended(table, headings, counted, arguments.output)


def _rated_rows(table: Table, column: int, rate: Rate, width: int) -> Iterator[tuple[Row, Row]]:
    unrated: Row = [None] * width
    for rows in chunks(table.rows(), row_size):
        texts = [text_at(row, column) for row in rows]
        ratings = iter(_cells(rate([text for text in texts if text is not None])))
        for row, text in zip(rows, texts, strict=True):
            yield row, unrated if text is None else next(ratings)


def _cells(ratings: Any) -> list[Row]:
    """A DataFrame's rows as Python's own floats and strings, with None for NaN."""
    rounded = ratings.copy()
    floats = rounded.select_dtypes("floating").columns
    # Rounded as doubles, or a float32 would be written as 0.12340000271. Adding 0 turns -0.0 into 0.0.
    rounded[floats] = ratings[floats].astype(float).round(DECIMALS) + 0.0
    cells: list[Row] = rounded.astype(object).where(ratings.notna(), None).to_numpy().tolist()
    return cells
