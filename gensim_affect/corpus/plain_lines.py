"""Reads a file that has a text on each line."""

from collections.abc import Iterator

from .streams import Source
from .table import Row, Table


class PlainLines(Table):
    """A table whose one column, "text", holds the file's lines."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.headings = ["text"]
        self.row_count = sum(1 for _ in source.lines())

    def rows(self) -> Iterator[Row]:
        return ([line.rstrip("\r\n")] for line in self.source.lines())
