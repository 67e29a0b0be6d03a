"""What the tables of every format have in common."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, time
from typing import Any, TypeVar

from .streams import Source

MOST_COLUMNS = 16_384  # as in Excel
SAMPLED_ROWS = 1000
CHUNK_ROWS = 10_000
CHUNK_CHARACTERS = 10_000_000

Row = list[Any]
ExtendedRows = Iterable[tuple[Row, Row]]  # each row of a table, with the cells to add to it
Item = TypeVar("Item")


@dataclass(frozen=True)
class ReadOptions:
    """What the user has said about a file. Whatever is None is worked out from the file."""

    format: str | None = None
    encoding: str = "utf-8"
    separator: str | None = None
    quoted: bool | None = None
    header_row: int | None = None  # counted from 1; 0 if there is none
    sheet: str | None = None
    columns: tuple[str, ...] = ()  # those that will be asked for, which helps to find the header


class Table(ABC):
    """A file of rows, which can be read many times."""

    source: Source
    headings: list[str]  # as many as the widest row has cells
    row_count: int
    has_header = True  # if not, the headings are positions
    preamble: tuple[Row, ...] = ()  # rows above the header, such as a title
    decimal_mark = "."

    @abstractmethod
    def rows(self) -> Iterator[Row]:
        """The rows below the header, empty ones included. A row may have fewer cells than there are headings."""

    def check_column(self, column: int) -> None:  # noqa: B027 (most formats have nothing to check)
        """Raise ValueError if a column that is about to be used cannot be read."""

    def sample(self) -> list[Row]:
        """The first rows that have any cells."""
        return first_rows(filter(None, self.rows()))

    def padded(self, row: Row) -> Row:
        """The row with a cell for each heading."""
        return row + [None] * (len(self.headings) - len(row))

    def top_rows(self, new_headings: list[str]) -> list[Row]:
        """The rows to write above the data, in a format that has a header."""
        if not self.has_header:
            return list(self.preamble)
        return [*self.preamble, self.headings + new_headings]


def check_width(width: int, source: Source) -> None:
    """Refuse a table that has too many columns."""
    if width > MOST_COLUMNS:
        raise ValueError(f"{source.name} has over {MOST_COLUMNS:,} columns, the limit for a table")


def cell_text(cell: Any) -> str:
    """A cell of any format as a string."""
    if isinstance(cell, str):
        return cell
    if cell is None:
        return ""
    if isinstance(cell, bool | list | dict):
        return json.dumps(cell, ensure_ascii=False)
    if isinstance(cell, datetime) and cell.time() == time():  # a workbook stores a date as its midnight
        return str(cell.date())
    return str(cell)


def text_at(row: Row, column: int) -> str | None:
    """The text in a row's cell, or None if that is missing or blank."""
    if column >= len(row):
        return None
    return cell_text(row[column]).strip() or None


def row_size(row: Row) -> int:
    """Roughly how many characters a row holds."""
    return len(row) + sum(map(len, map(str, row)))


def chunks(items: Iterable[Item], size: Callable[[Item], int], most: int = CHUNK_ROWS) -> Iterator[list[Item]]:
    """Lists of up to `most` items, cut short where their sizes add up to `CHUNK_CHARACTERS`."""
    chunk = []
    characters = 0
    for item in items:
        chunk.append(item)
        characters += size(item)
        if len(chunk) == most or characters >= CHUNK_CHARACTERS:
            yield chunk
            chunk = []
            characters = 0
    if chunk:
        yield chunk


def first_rows(rows: Iterable[Row]) -> list[Row]:
    """Enough rows to judge a table by."""
    return next(chunks(rows, row_size, SAMPLED_ROWS), [])
