"""Looks through a delimited file for signs that it is being misread."""

from .cells import is_figure
from .separators import unspaced_count


class Survey:
    """What one pass over a file's records finds. Lines are counted from 1, and 0 means that there is none."""

    def __init__(self, separator: str, header: list[str] | None) -> None:
        self._separator = separator
        self._usual_width = len(header or [])
        self._named_width = max((at for at, heading in enumerate(header or [], start=1) if heading.strip()), default=0)
        self.width = self._usual_width
        self.records = 0
        self.needs_quotes = False  # whether some cell holds a separator or a line break
        self.multiline_records = 0
        self.first_multiline = 0
        self.swallowing_records = 0  # those that span lines which each look like a whole row
        self.first_swallowing = 0
        self.first_bare_quote = 0  # in a cell that is not enclosed, where no CSV writer leaves one
        self.first_uneven_quote = 0  # in a record that is not of the usual width
        self.first_cut_sentence = 0  # in a record that is wider than the header

    def add(self, record: list[str], lines: list[str], line_number: int) -> None:
        """Take note of a record, which was read from `lines`."""
        self.records += 1
        self._usual_width = self._usual_width or len(record)
        if len(record) > self._named_width:
            self._add_wide(record, line_number)
        if '"' in lines[0]:
            self._add_quoted(record, "".join(lines), line_number)
        if len(lines) > 1:
            self._add_multiline(lines, line_number)

    def _add_wide(self, record: list[str], line_number: int) -> None:
        self.width = max(self.width, len(record))
        overflows = any(cell.strip() for cell in record[self._named_width or self._usual_width :])
        follows_punctuation = self._separator in ",;" and any(cell.startswith(" ") for cell in record[1:])
        if overflows and follows_punctuation:
            self.first_cut_sentence = self.first_cut_sentence or line_number

    def _add_quoted(self, record: list[str], text: str, line_number: int) -> None:
        if len(record) != self._usual_width:
            self.first_uneven_quote = self.first_uneven_quote or line_number
        for cell in record:
            if self._separator in cell:
                self.needs_quotes = True
            if '"' in cell and cell.replace('"', '""') not in text:
                self.first_bare_quote = self.first_bare_quote or line_number

    def _add_multiline(self, lines: list[str], line_number: int) -> None:
        self.needs_quotes = True
        self.multiline_records += 1
        self.first_multiline = self.first_multiline or line_number
        lines = [line for line in lines if line.strip()]
        fewest_cells = 1 + min(unspaced_count(line, self._separator) for line in lines)
        start_alike = len({is_figure(line.partition(self._separator)[0]) for line in lines}) == 1
        if start_alike and fewest_cells >= self._usual_width > 1:
            self.swallowing_records += 1
            self.first_swallowing = self.first_swallowing or line_number
