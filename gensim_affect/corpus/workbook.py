"""Reads a sheet of an xlsx workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any
from xml.etree.ElementTree import ParseError

import openpyxl
from openpyxl.utils.escape import unescape

from .cells import is_heading, name_key, names_text
from .header import SEARCHED_ROWS, find_top
from .streams import Source
from .table import ReadOptions, Row, Table, cell_text, first_rows

LARGEST_WORKBOOK_BYTES = 512 << 20  # unpacked
MOST_SHEET_ROWS = 1_048_576


class Sheet(Table):
    """One sheet's values, held in memory. A formula is read as the result that was saved with it."""

    def __init__(self, source: Source, options: ReadOptions) -> None:
        self.source = source
        with source.open_bytes() as file:
            self.archive = file.read(LARGEST_WORKBOOK_BYTES + 1)
        try:
            self._check_size()
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # they tell what openpyxl would lose on saving, which it does not do
                workbook = openpyxl.load_workbook(io.BytesIO(self.archive), read_only=True, data_only=True)
                sheet = _chosen_sheet(workbook, options, source.name)
                rows = list(_rows(sheet))
        except (zipfile.BadZipFile, KeyError, ParseError) as error:
            raise ValueError(f"{source.name} is not an xlsx workbook, or is damaged or has a password") from error
        while rows and not rows[-1]:
            rows.pop()
        top = find_top(first_rows(rows), options, source.name)
        self.member: str = sheet._worksheet_path  # the sheet's file in the archive
        self.preamble = top.preamble
        self.has_header = top.header is not None
        self.headings = top.headings(max(map(len, rows[len(top.preamble) :]), default=0))
        self._rows = rows[top.height :]
        self.row_count = len(self._rows)

    def rows(self) -> Iterator[Row]:
        return iter(self._rows)

    def _check_size(self) -> None:
        size = len(self.archive)
        if size <= LARGEST_WORKBOOK_BYTES:
            with zipfile.ZipFile(io.BytesIO(self.archive)) as archive:
                size = sum(member.file_size for member in archive.infolist())
        if size > LARGEST_WORKBOOK_BYTES:
            raise ValueError(
                f"{self.source.name} unpacks to over {LARGEST_WORKBOOK_BYTES >> 20} MB, the limit for a workbook: "
                "save its sheet as CSV"
            )


def _rows(sheet: Any) -> Iterator[Row]:
    """Every row from the first, each up to its last filled cell."""
    sheet.reset_dimensions()  # some programs record a wrong size, past which rows would be lost
    for values in islice(sheet.values, MOST_SHEET_ROWS):
        row = [unescape(value) if isinstance(value, str) else value for value in values]
        while row and row[-1] is None:
            row.pop()
        yield row


def _chosen_sheet(workbook: Any, options: ReadOptions, name: str) -> Any:
    """The sheet that was asked for, or the only one that is filled, or the only one that names a column of texts."""
    sheets = workbook.worksheets
    if options.sheet is not None:
        chosen = [sheet for sheet in sheets if name_key(sheet.title) == name_key(options.sheet)]
    else:
        tops = {sheet: _top_cells(sheet) for sheet in sheets if sheet.sheet_state == "visible"}
        filled = [sheet for sheet, cells in tops.items() if cells]
        if not filled:
            raise ValueError(f"{name} is empty")
        chosen = [sheet for sheet in filled if _names_texts(tops[sheet], options.columns)] or filled
    if len(chosen) != 1:
        titles = ", ".join(repr(sheet.title) for sheet in chosen or sheets)
        raise ValueError(f"cannot tell which sheet of {name} to read: pass --sheet with one of {titles}")
    return chosen[0]


def _top_cells(sheet: Any) -> list[str]:
    return [cell_text(cell) for row in islice(filter(None, _rows(sheet)), SEARCHED_ROWS) for cell in row]


def _names_texts(cells: list[str], columns: tuple[str, ...]) -> bool:
    if columns:
        return set(map(name_key, columns)) <= set(map(name_key, cells))
    return any(names_text(cell) and is_heading(cell) for cell in cells)
