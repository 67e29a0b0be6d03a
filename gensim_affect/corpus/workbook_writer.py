"""Writes a table as a new xlsx workbook."""

import io
import math
import re
from itertools import chain
from typing import IO, Any

import openpyxl
from openpyxl.cell import WriteOnlyCell

from .table import ExtendedRows, Table, cell_text

LONGEST_CELL = 32_767
LARGEST_EXACT_INTEGER = 10**15  # a spreadsheet keeps 15 digits

# XML cannot hold most control characters and turns CR into LF, so xlsx spells them as in _x000D_.
NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(table: Table, headings: list[str], rows: ExtendedRows, file: IO[bytes]) -> None:
    """Write the table with new `headings`, and the new cells that come with its `rows`."""
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    body = (table.padded(row) + added for row, added in rows)
    archive = io.BytesIO()  # a zip file is not written in order, so it cannot go straight to a pipe or a compressor
    try:
        for number, row in enumerate(chain(table.top_rows(headings), body), start=1):
            sheet.append([_cell(sheet, value, number) for value in row])
    finally:
        workbook.save(archive)  # which also removes openpyxl's temporary file
    file.write(archive.getbuffer())


def escaped(text: str) -> str:
    """Text as an xlsx file holds it."""
    return NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _cell(sheet: Any, value: Any, row_number: int) -> Any:
    if value is None or value == "":
        return None
    if isinstance(value, int) and abs(value) < LARGEST_EXACT_INTEGER:
        return value
    if isinstance(value, float) and math.isfinite(value):
        return value
    text = escaped(cell_text(value))
    if len(text) > LONGEST_CELL:  # openpyxl would cut it short
        raise ValueError(f"row {row_number} has a cell of over {LONGEST_CELL:,} characters, which xlsx cannot hold")
    if not text.startswith(("=", "#")):
        return text
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"  # openpyxl takes "=1+1" for a formula, and "#N/A" for an error
    return cell
