"""Reads and writes JSON Lines: an object on each line."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from .streams import Source
from .table import ExtendedRows, Row, Table, cell_text, check_width

SURROGATE = re.compile("[\ud800-\udfff]")
_decode = json.JSONDecoder(strict=False).decode
_encode = json.JSONEncoder(ensure_ascii=False, default=cell_text).encode


class JsonRow(list[Any]):
    """An object's values, and the line that they were read from."""

    line: str


class JsonLines(Table):
    """A table with a column for each key that any of the objects has."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.row_count = 0
        keys: dict[str, Any] = {}
        for _, record in self._records():
            keys.update(dict.fromkeys(record))
            check_width(len(keys), source)
            self.row_count += 1
        if not keys:
            raise ValueError(f"{source.name} is empty")
        self.headings = list(keys)

    def rows(self) -> Iterator[Row]:
        for line, record in self._records():
            row = JsonRow(map(record.get, self.headings))
            row.line = line
            yield row

    def _records(self) -> Iterator[tuple[str, dict[str, Any]]]:
        for number, line in enumerate(map(str.strip, self.source.lines()), start=1):
            if not line:
                continue
            try:
                record = parse_object(line)
            except ValueError as error:
                raise ValueError(
                    f"{self.source.name}, line {number}: JSON Lines has one whole object on each line, but {error}"
                ) from error
            yield line, record


def parse_object(line: str) -> dict[str, Any]:
    """The JSON object on a line. A ValueError says why there is none."""
    try:
        record = _decode(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"this has a fault at character {error.colno} ({error.msg})") from error
    except RecursionError as error:
        raise ValueError("this is nested too deeply") from error
    if not isinstance(record, dict):
        raise ValueError(f"this holds {line:.40}")
    # A text that was cut short may end in half an emoji, which no encoding can write.
    if ("\\ud" in line or "\\uD" in line) and SURROGATE.search(text := _encode(record)):
        return parse_object(SURROGATE.sub("\N{REPLACEMENT CHARACTER}", text))
    return record


def write_json_lines(table: Table, headings: list[str], rows: ExtendedRows, file: IO[bytes]) -> None:
    """Write the table with new `headings`, and the new cells that come with its `rows`."""
    keys = _distinct_keys(table.headings, headings)
    for row, added in rows:
        new = dict(zip(headings, added, strict=True))
        if isinstance(row, JsonRow):
            line = _spliced(row.line, new)
        else:
            line = _encode(dict(zip(keys, table.padded(row), strict=True)) | new)
        file.write(f"{line}\n".encode())


def _spliced(line: str, new: dict[str, Any]) -> str:
    """Adding to the object's text keeps every digit and escape as it was."""
    opening = line.removesuffix("}").rstrip()
    comma = "" if opening == "{" else ", "
    return opening + comma + _encode(new).removeprefix("{")


def _distinct_keys(headings: list[str], reserved: list[str]) -> list[str]:
    """An object cannot repeat a key, so an empty or repeated heading gains its column's position."""
    taken = set(reserved)
    keys = []
    for position, heading in enumerate(headings):
        key = heading or str(position)
        while key in taken:
            key = f"{key}_{position}"
        taken.add(key)
        keys.append(key)
    return keys
