"""Reads a sheet of an xlsx workbook."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..workbooks import LARGEST_WORKBOOK_BYTES, Uncomputed, Workbook, open_workbook
from .cells import is_heading, name_key, names_text
from .header import SEARCHED_ROWS, find_top
from .streams import Source
from .table import ReadOptions, Row, Table, cell_text, first_rows


class Sheet(Table):
    """One sheet's values, held in memory. A formula is read as the result that was saved with it."""

    def __init__(self, source: Source, options: ReadOptions) -> None:
        self.source = source
        with source.open_bytes() as file:
            self.archive = file.read(LARGEST_WORKBOOK_BYTES + 1)
        with open_workbook(self.archive, source.name) as workbook:
            sheet = _chosen_sheet(workbook, options, source.name)
            rows = list(workbook.rows(sheet))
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

    def check_column(self, column: int) -> None:
        """A formula that has no saved result is neither a text nor a missing one."""
        first = len(self.preamble) + self.has_header + 1
        for number, row in enumerate(self._rows, start=first):
            if column < len(row) and isinstance(row[column], Uncomputed):
                raise ValueError(
                    f"{self.source.name}, row {number}: the formula {row[column]!r:.40} has no value until a "
                    "spreadsheet program saves it"
                )


def _chosen_sheet(workbook: Workbook, options: ReadOptions, name: str) -> Any:
    """The sheet that was asked for, or the only one that is filled, or the only one that names a column of texts."""
    sheets = workbook.sheets
    if options.sheet is not None:
        chosen = [sheet for sheet in sheets if name_key(sheet.title) == name_key(options.sheet)]
    else:
        tops = {sheet: _top_cells(workbook, sheet) for sheet in sheets if sheet.sheet_state == "visible"}
        filled = [sheet for sheet, cells in tops.items() if cells]
        if not filled:
            raise ValueError(f"{name} is empty")
        chosen = [sheet for sheet in filled if _names_texts(tops[sheet], options.columns)] or filled
    if len(chosen) != 1:
        titles = ", ".join(repr(sheet.title) for sheet in chosen or sheets)
        raise ValueError(f"cannot tell which sheet of {name} to read: pass --sheet with one of {titles}")
    return chosen[0]


def _top_cells(workbook: Workbook, sheet: Any) -> list[str]:
    return [cell_text(cell) for row in islice(filter(None, workbook.rows(sheet)), SEARCHED_ROWS) for cell in row]


def _names_texts(cells: list[str], columns: tuple[str, ...]) -> bool:
    if columns:
        return set(map(name_key, columns)) <= set(map(name_key, cells))
    return any(names_text(cell) and is_heading(cell) for cell in cells)
