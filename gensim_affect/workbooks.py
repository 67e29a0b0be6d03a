"""Reads the cells of an xlsx workbook, for tables of texts and for lexica."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any
from xml.etree.ElementTree import ParseError

LARGEST_WORKBOOK_BYTES = 512 << 20  # unpacked
MOST_SHEET_ROWS = 1_048_576
FORMULA = re.compile(rb"<(\w+:)?f[ >]")


@contextmanager
def open_workbook(data: bytes, name: str) -> Iterator["Workbook"]:
    """`name` is what messages call the file."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # they tell what openpyxl would lose on saving, which it does not do
            yield Workbook(data, name)
    except (zipfile.BadZipFile, KeyError, ParseError) as error:
        raise ValueError(f"{name} is not an xlsx workbook, or is damaged or has a password") from error


class Uncomputed(str):
    """A formula that was saved with no result, as programs other than spreadsheets save them."""


class Workbook:
    def __init__(self, data: bytes, name: str) -> None:
        self.data = data
        size = len(data)
        if size <= LARGEST_WORKBOOK_BYTES:
            self.archive = zipfile.ZipFile(io.BytesIO(data))
            size = sum(member.file_size for member in self.archive.infolist())
        if size > LARGEST_WORKBOOK_BYTES:
            raise ValueError(
                f"{name} unpacks to over {LARGEST_WORKBOOK_BYTES >> 20} MB, the limit for a workbook: "
                "save its sheet as CSV"
            )
        self.sheets: list[Any] = _load(data, with_results=True).worksheets

    def rows(self, sheet: Any) -> Iterator[list[Any]]:
        """Every row from the first, each up to its last filled cell. A formula is the result that was saved with it."""
        from openpyxl.utils.escape import unescape

        sheet.reset_dimensions()  # some programs record a wrong size, past which rows would be lost
        has_formulas = FORMULA.search(self.archive.read(sheet._worksheet_path))
        for values in islice(self._with_formulas(sheet) if has_formulas else sheet.values, MOST_SHEET_ROWS):
            row = [unescape(value) if type(value) is str else value for value in values]
            while row and row[-1] is None:
                row.pop()
            yield row

    def _with_formulas(self, sheet: Any) -> Iterator[list[Any]]:
        written = _load(self.data, with_results=False)[sheet.title]
        written.reset_dimensions()
        # XlsxWriter saves 0 for every result, and asks the spreadsheet to compute them all.
        is_stale = any(b'fullCalcOnLoad="1"' in self.archive.read(name) for name in self._settings())
        for results, formulas in zip(sheet.rows, written.rows, strict=True):
            row = []
            for result, formula in zip(results, formulas, strict=True):
                has_no_result = result.data_type == "n" and (result.value is None or (is_stale and not result.value))
                if formula.data_type == "f" and has_no_result:
                    row.append(Uncomputed(getattr(formula.value, "text", formula.value)))
                else:
                    row.append(result.value)
            yield row

    def _settings(self) -> list[str]:
        return [name for name in self.archive.namelist() if name.endswith("/workbook.xml")]


def _load(data: bytes, with_results: bool) -> Any:
    """A formula's cell holds either its saved result or the formula itself."""
    import openpyxl  # here, because it would add a tenth of a second to every command

    return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=with_results)
