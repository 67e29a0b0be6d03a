"""Reads CSV and TSV files."""

import codecs
import csv
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from . import separators
from .header import find_top
from .streams import LONGEST_LINE, Source
from .survey import Survey
from .table import ReadOptions, Row, Table, check_width, first_rows

ONE_COLUMN = "\N{INFORMATION SEPARATOR ONE}"  # the separator of a file that has none
QUOTE_ADVICE = "mend it, or pass --no-quotes if quotation marks are part of the texts"


@dataclass(frozen=True)
class Dialect:
    """How a delimited file is written."""

    separator: str = ","
    quoted: bool = True  # whether a quotation mark may enclose a cell
    spaced: bool = False  # whether a space follows each separator
    declared: bool = False  # whether the first line is "sep=;" or the like
    newline: str = "\n"
    encoding: str = "utf-8"


class QuoteError(ValueError):
    """A file's quotation marks do not enclose its cells."""


class DelimitedTable(Table):
    """A CSV or TSV file. Opening it checks every row, so that a fault is found before any work is done."""

    def __init__(self, source: Source, options: ReadOptions) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
        self.source = source
        self.dialect = _find_dialect(source, options)
        if options.quoted is None and self.dialect.separator == "\t":
            survey = self._read_tab_separated(options)
        else:
            survey = self._read(options)
        if survey.first_cut_sentence:
            raise ValueError(
                f"{source.name}, line {survey.first_cut_sentence}: there are too many cells, as if a text "
                f"that holds {self.dialect.separator!r} lacked its quotation marks"
            )
        check_width(survey.width, source)
        self.preamble = self._top.preamble
        self.has_header = self._top.header is not None
        self.headings = self._top.headings(survey.width)
        self.row_count = survey.records
        self.decimal_mark = separators.decimal_mark(self.sample(), self.dialect.separator)

    def rows(self) -> Iterator[Row]:
        return islice(self._records(self._lines()), self._top.height, None)

    def _lines(self) -> Iterator[str]:
        return islice(self.source.lines(), self.dialect.declared, None)

    def _records(self, lines: Iterable[str]) -> Iterator[Row]:
        reader = csv.reader(
            lines,
            delimiter=self.dialect.separator,
            quoting=csv.QUOTE_MINIMAL if self.dialect.quoted else csv.QUOTE_NONE,
            skipinitialspace=self.dialect.spaced,
            strict=True,
        )
        lines_read = 0
        try:
            for record in reader:
                lines_read = reader.line_num
                yield record
        except csv.Error as error:
            line = self.dialect.declared + lines_read + 1
            if "NUL" in str(error):  # Python 3.10 cannot read that character
                raise ValueError(f"{self.source.name}, line {line}: {error}") from error
            fault = "is not closed where the cell ends"
            if "limit" in str(error):
                fault = f"is not closed within {LONGEST_LINE:,} characters"
            raise QuoteError(
                f"{self.source.name}, line {line}: a quotation mark opens a cell and {fault}: {QUOTE_ADVICE}"
            ) from error

    def _read_tab_separated(self, options: ReadOptions) -> Survey:
        """Spreadsheets quote the cells of a TSV file, and most other programs do not."""
        try:
            survey = self._read(options)
        except QuoteError:
            self.dialect = replace(self.dialect, quoted=False)
            survey = self._read(options)
            has_quoted_heading = any(heading.startswith('"') for heading in self._top.header or [])
            if survey.first_uneven_quote or has_quoted_heading:
                raise
            return survey
        if survey.first_bare_quote and not survey.needs_quotes:
            self.dialect = replace(self.dialect, quoted=False)
            return self._read(options)
        return survey

    def _read(self, options: ReadOptions) -> Survey:
        """Find the header and check every record, in the present dialect."""
        self._top = find_top(first_rows(self._records(self._lines())), options, self.source.name)
        survey = self._survey()
        if options.quoted is not None:
            return survey
        line = 0
        if 2 * survey.swallowing_records > survey.multiline_records:
            line = survey.first_swallowing
        elif self.dialect.separator == ONE_COLUMN and survey.first_bare_quote:
            line = survey.first_multiline
        if line:
            raise QuoteError(
                f"{self.source.name}, line {line}: a quotation mark makes one cell of what look like several rows: "
                f"pass --quotes if that is right; if not, {QUOTE_ADVICE}"
            )
        return survey

    def _survey(self) -> Survey:
        record_lines: list[str] = []

        def remembered_lines() -> Iterator[str]:
            for line in self._lines():
                record_lines.append(line)
                yield line

        records = self._records(remembered_lines())
        for _ in islice(records, self._top.height):
            pass
        line = self.dialect.declared + len(record_lines) + 1
        record_lines.clear()
        survey = Survey(self.dialect.separator, self._top.header)
        for record in records:
            survey.add(record, record_lines, line)
            line += len(record_lines)
            record_lines.clear()
        return survey


def _find_dialect(source: Source, options: ReadOptions) -> Dialect:
    lines = separators.first_lines(source)
    declared = separators.declared_separator(lines)
    lines = lines[declared is not None :]
    records = separators.bare_records(lines)
    separator = options.separator or declared or separators.find_separator(records, options.columns)
    if separator is None:
        separators.check_one_column(records, source.name)
        separator = ONE_COLUMN
    encoding = source.encoding
    if encoding == "utf-8" and source.starts_with(codecs.BOM_UTF8):
        encoding = "utf-8-sig"
    return Dialect(
        separator,
        quoted=options.quoted is not False,
        spaced=separators.is_spaced(lines, separator),
        declared=declared is not None,
        newline="\r\n" if "".join(lines[:1]).endswith("\r\n") else "\n",
        encoding=encoding,
    )
