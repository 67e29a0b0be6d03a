"""Chooses the format in which a table is read or written."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from ..workbooks import MOST_SHEET_ROWS
from . import separators
from .delimited import ONE_COLUMN, DelimitedTable, Dialect
from .delimited_writer import write_delimited
from .json_lines import JsonLines, parse_object, write_json_lines
from .plain_lines import PlainLines
from .streams import Source, format_suffix, open_output, rereadable, source_at
from .table import ExtendedRows, ReadOptions, Table
from .workbook import Sheet

FORMATS = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".xlsx": "xlsx",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
}
UNSUPPORTED = (".xls", ".xlsb", ".xlsm", ".ods", ".numbers", ".parquet", ".feather", ".zip", ".docx", ".pdf")
ZIP_SIGNATURE = b"PK\x03\x04"


def stated_format(path: str, options: ReadOptions) -> str | None:
    """The format that the options or the suffix give, if either does."""
    if options.format:
        return options.format
    _check_supported(path)
    return FORMATS.get(format_suffix(path))


def is_plain_lines(path: str, options: ReadOptions) -> bool:
    """Whether a corpus is plain lines, as it is unless its suffix or an option says that it is a table."""
    if stated := stated_format(path, options):
        return stated == "lines"
    return not _describes_table(options)


@contextmanager
def open_table(path: str, options: ReadOptions) -> Iterator[Table]:
    """The table in a file, or in standard input for "-". If nothing states its format, its content decides."""
    stated = stated_format(path, options)
    with rereadable(source_at(path, options.encoding)) as source:
        match stated or _apparent_format(source, options):
            case "lines":
                yield PlainLines(source)
            case "jsonl":
                yield JsonLines(source)
            case "xlsx":
                yield Sheet(source, options)
            case _:
                yield DelimitedTable(source, options)


def output_format(table: Table, path: Path | None) -> str:
    """The format that the suffix chooses, or else the table's own. It is an error if that cannot hold the table."""
    _check_supported(path or "")
    suffix = format_suffix(path or "")
    if suffix == ".json" and not isinstance(table, JsonLines):
        raise ValueError(f"cannot write {path}: JSON is written as JSON Lines, whose suffix is .jsonl")
    chosen = FORMATS.get(suffix)
    if chosen == "xlsx" and table.row_count + len(table.top_rows([])) > MOST_SHEET_ROWS:
        raise ValueError(f"cannot write {path}: a sheet holds up to {MOST_SHEET_ROWS:,} rows, so choose .csv")
    return chosen or ("jsonl" if isinstance(table, JsonLines) else "csv")


def write_extended(table: Table, headings: list[str], rows: ExtendedRows, path: Path | None) -> None:
    """Write a table with new columns, to a file or to standard output.

    `headings` name the new columns, and `rows` has each of the table's rows with its new cells: strings, floats or
    None. The suffix of `path` chooses the format.
    """
    chosen = output_format(table, path)
    with open_output(path) as file:
        if chosen == "jsonl":
            write_json_lines(table, headings, rows, file)
        elif chosen == "xlsx" and isinstance(table, Sheet):
            from .workbook_editor import write_edited_workbook

            write_edited_workbook(table, headings, rows, file)
        elif chosen == "xlsx":
            from .workbook_writer import write_workbook

            write_workbook(table, headings, rows, file)
        else:
            write_delimited(table, headings, rows, file, _output_dialect(table, path))


def _check_supported(path: str | Path) -> None:
    if format_suffix(path) in UNSUPPORTED:
        raise ValueError(f"the format of {path} is not supported: use CSV, TSV, xlsx or JSON Lines")


def _describes_table(options: ReadOptions) -> bool:
    return options != ReadOptions(encoding=options.encoding)


def _apparent_format(source: Source, options: ReadOptions) -> str:
    if source.starts_with(ZIP_SIGNATURE):
        return "xlsx"
    lines = separators.first_lines(source)
    with suppress(ValueError):
        parse_object(next(filter(str.strip, lines), ""))
        return "jsonl"
    if _describes_table(options) or separators.declared_separator(lines):
        return "csv"
    records = separators.bare_records(lines)
    if len(records) > 1 and separators.find_separator(records, ()):
        return "csv"
    return "lines"


def _output_dialect(table: Table, path: Path | None) -> Dialect:
    """The table's own dialect, as far as the output's suffix allows."""
    if isinstance(table, DelimitedTable):
        dialect = table.dialect
    elif isinstance(table, Sheet) and path is not None:
        dialect = Dialect(encoding="utf-8-sig")  # Excel needs the byte-order mark to recognise UTF-8
    else:
        dialect = Dialect()
    old_format = FORMATS.get(format_suffix(table.source.name))
    new_format = FORMATS.get(format_suffix(path or ""), old_format)
    separator = dialect.separator
    if new_format == "tsv" and (old_format != "tsv" or separator == ONE_COLUMN):
        separator = "\t"
    elif separator == ONE_COLUMN or (separator == "\t" and new_format == "csv" and old_format != "csv"):
        separator = ","
    if separator == dialect.separator:
        return dialect
    return replace(dialect, separator=separator, quoted=True, declared=False)
