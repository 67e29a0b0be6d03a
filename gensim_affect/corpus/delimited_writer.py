"""Writes CSV and TSV files in which text stays text and numbers stay numbers."""

import codecs
import re
from collections.abc import Iterable
from itertools import chain
from typing import IO, Any

from .delimited import Dialect
from .table import ExtendedRows, Row, Table, cell_text, chunks

SIGNS = r"=+\-@\N{FULLWIDTH EQUALS SIGN}\N{FULLWIDTH PLUS SIGN}\N{FULLWIDTH HYPHEN-MINUS}\N{FULLWIDTH COMMERCIAL AT}"
FORMULA = re.compile(rf'[\s"]*[{SIGNS}]|[\t\r]')
# Signed numbers and amounts, and dashes that stand for no value. None of these can compute anything.
HARMLESS = re.compile(r" *(?:[+-][$€£¥]?[.,]?\d(?:[.,']?\d|\s(?=\d{3}))*(?:[eE][+-]?\d+)?\s?[%$€£¥]?|-+) *")


def as_text(text: str) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    return f"'{text}" if FORMULA.match(text) else text


def write_delimited(table: Table, headings: list[str], rows: ExtendedRows, file: IO[bytes], dialect: Dialect) -> None:
    """Write the table with new `headings`, and the new cells that come with its `rows`."""
    formatter = _Formatter(dialect, table.decimal_mark)
    has_columns = len(table.headings) > 1
    # In a table of one column, an empty line is a missing text. In a wider one it is no row at all.
    body = (table.padded(row) + added if row or not has_columns else row for row, added in rows)
    lines: Iterable[str] = map(formatter.line, chain(table.top_rows(headings), body))
    if dialect.declared:
        lines = chain([f"sep={dialect.separator}{dialect.newline}"], lines)
    encoder = codecs.getincrementalencoder(dialect.encoding)()
    for chunk in chunks(lines, len):
        file.write(encoder.encode("".join(chunk)))


class _Formatter:
    """The csv module cannot be told which cells to quote, and before Python 3.13 it may leave a CR unquoted."""

    def __init__(self, dialect: Dialect, decimal_mark: str) -> None:
        self.dialect = dialect
        self.decimal_mark = "." if dialect.separator == "," else decimal_mark
        # A spreadsheet that splits at another separator must not find a formula inside a text.
        self.needs_quotes = re.compile(rf'["\r\n{re.escape(dialect.separator)}]|[,;\t]\s*[{SIGNS}]')

    def line(self, row: Row) -> str:
        return self.dialect.separator.join(map(self.cell, row)) + self.dialect.newline

    def cell(self, cell: Any) -> str:
        if isinstance(cell, float):
            return str(cell).replace(".", self.decimal_mark)
        text = cell_text(cell)
        if text.isalnum():  # most ids and labels, which need no more thought
            return text
        if FORMULA.match(text) and not HARMLESS.fullmatch(text):
            text = as_text(text)
        if self.dialect.quoted and self.needs_quotes.search(text):
            return '"' + text.replace('"', '""') + '"'
        return text
