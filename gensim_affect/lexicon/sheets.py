"""Reads the sheets of an xlsx workbook as rows of text."""

from typing import Any

from ..workbooks import open_workbook
from .delimited import COMMENT
from .headers import grid_table, is_entry
from .tables import SAMPLED_ROWS, Row, Table, mostly

Sheets = dict[str, list[Row]]  # by title


def read_sheets(source: str, data: bytes) -> Sheets:
    with open_workbook(data, source) as workbook:
        return {sheet.title: _text_rows(workbook.rows(sheet)) for sheet in workbook.sheets}


def workbook_table(source: str, sheets: Sheets) -> Table:
    """The one sheet that holds a table of scores. Sheets of notes are passed over."""
    tables = [name for name, rows in sheets.items() if mostly(is_entry, [cells for _, cells in rows[:SAMPLED_ROWS]])]
    if len(tables) > 1:
        raise ValueError(f"{source} has scores on the sheets {tables}: save the one that you want as a file of its own")
    return grid_table(source, sheets[tables[0]] if tables else max(sheets.values(), key=len, default=[]))


def _text_rows(values: Any) -> list[Row]:
    rows = ((f"row {at}", list(map(_text, cells))) for at, cells in enumerate(values, start=1))
    filled = [(label, cells) for label, cells in rows if any(cells) and not COMMENT.match(cells[0])]
    width = max((len(cells) for _, cells in filled[:SAMPLED_ROWS]), default=0)
    return [(label, cells + [""] * (width - len(cells))) for label, cells in filled]


def _text(cell: Any) -> str:
    """As the spreadsheet shows it: it stores the word TRUE as a truth value."""
    if cell is None:
        return ""
    return str(cell).upper() if isinstance(cell, bool) else str(cell).strip()
