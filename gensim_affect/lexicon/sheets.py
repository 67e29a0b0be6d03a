"""Reads an xlsx workbook as a table."""

import io
import zipfile
from typing import Any

from .delimited import COMMENT
from .tables import SAMPLED_ROWS, Row, Table, grid_table, is_entry

LARGEST_UNPACKED_BYTES = 512 << 20


def workbook_table(source: str, data: bytes) -> Table:
    """The one sheet that holds a table of scores. Sheets of notes are passed over."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED_BYTES:
                raise ValueError(
                    f"{source} unpacks to over {LARGEST_UNPACKED_BYTES >> 20} MB, the limit for a workbook"
                )
        workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError) as error:
        raise ValueError(f"{source} is not an xlsx workbook") from error
    sheets = {sheet.title: _rows(sheet) for sheet in workbook.worksheets}
    tables = [name for name, rows in sheets.items() if _is_mostly_entries(rows[:SAMPLED_ROWS])]
    if len(tables) > 1:
        raise ValueError(f"{source} has scores on the sheets {tables}: save the one that you want as a file of its own")
    return grid_table(source, sheets[tables[0]] if tables else max(sheets.values(), key=len, default=[]))


def _rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # some programs record a wrong size, past which rows would be lost
    rows = ((f"row {at}", list(map(_text, cells))) for at, cells in enumerate(sheet.values, start=1))
    filled = [(label, cells) for label, cells in rows if any(cells) and not COMMENT.match(cells[0])]
    width = max((len(cells) for _, cells in filled[:SAMPLED_ROWS]), default=0)
    return [(label, cells + [""] * (width - len(cells))) for label, cells in filled]


def _text(cell: Any) -> str:
    """As the spreadsheet shows it: it stores the word TRUE as a truth value."""
    if cell is None:
        return ""
    return str(cell).upper() if isinstance(cell, bool) else str(cell).strip()


def _is_mostly_entries(rows: list[Row]) -> bool:
    return 2 * sum(is_entry(cells) for _, cells in rows) > len(rows)
