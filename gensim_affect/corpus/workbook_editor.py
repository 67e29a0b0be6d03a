"""Adds columns to one sheet of a workbook, and copies all else as it is.

Loading and saving with openpyxl would lose charts, pictures and the saved results of formulas. So the sheet's XML is
streamed through a filter. Its elements are those of SpreadsheetML (ECMA-376): `row`, and in it `c` for each cell.
"""

import io
import shutil
import zipfile
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any
from xml.sax import parse
from xml.sax.saxutils import XMLGenerator, escape

from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter, range_boundaries

from .table import ExtendedRows, Row
from .workbook import Sheet
from .workbook_writer import escaped


def write_edited_workbook(sheet: Sheet, headings: list[str], rows: ExtendedRows, file: IO[bytes]) -> None:
    """Write the sheet's workbook with new `headings`, and the new cells that come with its `rows`."""
    top: list[Row] = [[] for _ in sheet.preamble]
    if sheet.has_header:
        top.append(headings)
    new_rows = chain(top, (added for _, added in rows))
    new_columns = range(len(sheet.headings) + 1, len(sheet.headings) + len(headings) + 1)
    archive = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(sheet.archive)) as old, zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as new:
        for member in old.namelist():
            with old.open(member) as original, new.open(member, "w") as copy:
                if member == sheet.member:
                    with io.TextIOWrapper(copy, "utf-8", newline="") as text:
                        parse(original, _ColumnAdder(text, new_columns, new_rows))
                else:
                    shutil.copyfileobj(original, copy)
    file.write(archive.getbuffer())


class _ColumnAdder(XMLGenerator):
    """Copies a sheet's XML, and fills `columns`, counted from 1, from `new_rows`."""

    def __init__(self, file: io.TextIOWrapper, columns: range, new_rows: Iterator[Row]) -> None:
        super().__init__(file, "utf-8", short_empty_elements=True)
        self.columns = columns
        self.new_rows = new_rows
        self.prefix = ""  # of the namespace, as in "x:row"
        self.row = 0
        self.column = 0
        self.pending: Row = []  # this row's new cells, until they are written
        self.is_replaced = False  # whether the present cell gives way to a new one
        self.has_new_cells = False

    def startElement(self, name: str, attrs: Any) -> None:
        kind = name.rpartition(":")[2]
        if self.is_replaced:
            if kind == "f":
                raise ValueError(f"cell {self._reference(self.column)} holds a formula: give its column a heading")
            return
        if kind == "row":
            attrs = self._start_row(name, dict(attrs))
        elif kind == "c":
            self._start_cell(attrs.get("r"))
        elif kind == "dimension":
            attrs = {"ref": self._widened(attrs["ref"])}
        if not self.is_replaced:
            super().startElement(name, attrs)

    def endElement(self, name: str) -> None:
        kind = name.rpartition(":")[2]
        if self.is_replaced:
            self.is_replaced = kind != "c"
            return
        if kind == "row":
            self._write_pending()
        super().endElement(name)

    def characters(self, content: str) -> None:
        if not self.is_replaced:
            # `characters` would write a bare CR, which is read back as LF. This method writes what it is given.
            super().ignorableWhitespace(escape(content, {"\r": "&#13;"}))

    def _widened(self, cell_range: str) -> str:
        _, _, last_column, last_row = range_boundaries(cell_range)
        return f"A1:{get_column_letter(max(last_column, self.columns[-1]))}{last_row}"

    def _start_row(self, name: str, attributes: dict[str, str]) -> dict[str, str]:
        self.prefix = name.removesuffix("row")
        number = int(attributes.get("r", self.row + 1))
        while self.row < number:  # empty rows are left out of the file
            self.pending = next(self.new_rows, [])
            self.row += 1
        self.has_new_cells = any(value is not None for value in self.pending)
        self.column = 0
        attributes.pop("spans", None)  # an optional hint of the row's width
        return attributes

    def _start_cell(self, reference: str | None) -> None:
        self.column = coordinate_to_tuple(reference)[1] if reference else self.column + 1
        # A cell with only a colour or a border may lie to the right of the data, and cells must be in order.
        self.is_replaced = self.has_new_cells and self.column in self.columns
        if self.column > self.columns[-1]:
            self._write_pending()

    def _write_pending(self) -> None:
        for column, value in zip(self.columns, self.pending, strict=False):
            reference = self._reference(column)
            if isinstance(value, str):
                self._write_nested(escaped(value), {"c": {"r": reference, "t": "inlineStr"}, "is": {}, "t": {}})
            elif value is not None:
                self._write_nested(str(value), {"c": {"r": reference}, "v": {}})
        self.pending = []

    def _write_nested(self, text: str, elements: dict[str, Any]) -> None:
        """Write text inside elements, given from the outermost with their attributes."""
        for name, attributes in elements.items():
            super().startElement(self.prefix + name, attributes)
        super().characters(text)
        for name in reversed(elements):
            super().endElement(self.prefix + name)

    def _reference(self, column: int) -> str:
        return f"{get_column_letter(column)}{self.row}"
