"""Works out from a file's first lines what separates its cells, and what marks its decimals."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from .cells import is_heading
from .header import SEARCHED_ROWS
from .streams import Source
from .table import Row, chunks

SEPARATORS = "\t;|,"  # the earliest wins a tie: "good;4,5" has a decimal comma
SAMPLED_LINES = 200

SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n])"?[,;\t]*\s*', re.IGNORECASE)  # an instruction to Excel
QUOTED_CELL = re.compile(r'(?<![^\t;|,\r\n]) ?"([^"]*(?:""[^"]*)*)"(?![^\t;|,\r\n])')
BREAK = re.compile(r"[\t;|,\r\n]")
DECIMAL = re.compile(r"-?\d+([.,])(?:\d{1,2}|\d{4,})")  # three digits may be a group of thousands


class Evidence(NamedTuple):
    """What speaks for a separator, strongest first."""

    headings: int  # the most names of columns that it sets apart on one line
    regular_lines: int  # how many lines it cuts into the commonest number of cells


def first_lines(source: Source) -> list[str]:
    """Enough lines to judge a file by."""
    return next(chunks(source.lines(), len, SAMPLED_LINES), [])


def declared_separator(lines: list[str]) -> str | None:
    """The separator that a first line such as "sep=;" gives."""
    match = SEPARATOR_LINE.fullmatch("".join(lines[:1]))
    return match[1] if match else None


def bare_records(lines: list[str]) -> list[str]:
    """The records that are not blank, with no separators or line breaks left inside their quoted cells."""
    text = QUOTED_CELL.sub(lambda cell: BREAK.sub("_", cell[1].strip()) or "_", "".join(lines))
    return [record for record in re.split(r"[\r\n]+", text) if record.strip()]


def find_separator(records: list[str], names: tuple[str, ...]) -> str | None:
    """The separator of these `bare_records`, or None if they have one column. `names` are expected headings."""
    evidence = {}
    for separator in SEPARATORS:
        counts = Counter(record.count(separator) for record in records if separator in record)
        headings = _most_headings(records, separator, names)
        if headings or _separates_most(records, separator, names):
            evidence[separator] = Evidence(headings, max(counts.values()))
    return max(evidence, key=evidence.__getitem__, default=None)


def check_one_column(records: list[str], name: str) -> None:
    """Refuse lines that could as well be rows with a space after each separator."""
    for separator in SEPARATORS:
        counts = {record.count(separator) for record in records}
        if len(records) > 2 and len(counts) == 1 and counts != {0}:
            raise ValueError(
                f"cannot tell whether {separator!r} separates columns in {name} or is part of its texts: "
                f"pass --separator {separator!r} or --format lines"
            )


def is_spaced(lines: list[str], separator: str) -> bool:
    """Whether a space follows each separator and hides a quoted cell, as in `1, "good, cheap"`."""
    outline = QUOTED_CELL.sub(_without_content, "".join(lines))
    return f'{separator} "' in outline and not re.search(re.escape(separator) + r"\S", outline)


def decimal_mark(rows: Iterable[Row], separator: str) -> str:
    """The mark in the table's own numbers. Spreadsheets separate with semicolons where it is a comma."""
    if separator == ",":
        return "."
    marks = Counter(match[1] for row in rows for cell in row if (match := DECIMAL.fullmatch(cell)))
    if marks:
        return marks.most_common(1)[0][0]
    return "," if separator == ";" else "."


def unspaced_count(text: str, separator: str) -> int:
    """How often the separator occurs other than as punctuation, which a space follows."""
    if separator == "\t":
        return text.count(separator)
    return text.count(separator) - text.count(separator + " ")


def _most_headings(records: list[str], separator: str, names: tuple[str, ...]) -> int:
    most = 0
    for position, record in enumerate(records[:SEARCHED_ROWS]):
        if separator not in record:
            continue
        below = [separator in other for other in records[position + 1 :]]
        starts_file = position == 0 and unspaced_count(record, separator) > 0
        if starts_file or (below and sum(below) >= 0.75 * len(below)):
            # A cell that holds another separator is several headings at once.
            cells = [cell for cell in record.split(separator) if not BREAK.search(cell) or cell in names]
            most = max(most, sum(is_heading(cell, names) for cell in cells))
    return most


def _separates_most(records: list[str], separator: str, names: tuple[str, ...]) -> bool:
    counts = [unspaced_count(record, separator) for record in records]
    if separator == "," and records and "," not in records[0] and is_heading(records[0], names):
        # Either one column with commas in its texts, or a title above rows that all have as many commas.
        return len(records) > 3 and min(counts[1:]) == max(counts[1:]) > 0
    return 2 * sum(map(bool, counts)) > len(records)


def _without_content(quoted_cell: re.Match[str]) -> str:
    return quoted_cell[0].partition('"')[0] + '""'
