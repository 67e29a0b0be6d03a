"""Loughran & McDonald's (2011) words of financial reports. Words that are in no category stay unrated."""

from ..names import squashed
from ..scales import Ratings, with_valence
from ..sheets import Sheets
from ..tables import Table, mostly, number, without_thousands

CATEGORIES = {
    squashed(name): name
    for name in (
        *("negative", "positive", "uncertainty", "litigious", "constraining", "strong_modal", "weak_modal"),
        *("superfluous", "interesting", "complexity"),
    )
}


def read(table: Table) -> Ratings | None:
    """The master dictionary. A cell holds the year in which its word joined the category, negated if it has left."""
    at = table.positions
    if not at.keys() >= {"word", "negative", "positive"}:
        return None
    positions = {name: at[heading] for heading, name in CATEGORIES.items() if heading in at}
    kept = [at["word"], *positions.values()]
    rows = [(row, [cells[one] if one < len(cells) else None for one in kept]) for row, cells in table.rows]
    table = without_thousands(Table(table.source, ["word", *positions], rows))
    if not mostly(_is_year, [mark for mark in map(number, table.column(1) + table.column(2)) if abs(mark) > 0]):
        return None
    members = {}
    for position, name in enumerate(positions, start=1):
        marks = zip(table.rows, table.numbers(position, name), strict=True)
        marked = [(row, cells[0], year) for (row, cells), year in marks if cells[0] and year > 0]
        for row, word, year in marked:
            if not (_is_year(year) or year <= 3):  # some editions number the modal words from 1 to 3
                raise ValueError(f"{table.source}, {row}: {word!r} has {year:g} under {name}, which is no year")
        members[name] = [word for _, word, _ in marked]
    return _ratings(members)


def read_sheets(sheets: Sheets) -> Ratings | None:
    """The workbook that has a list of words on a sheet for each category."""
    lists = {CATEGORIES[squashed(title)]: rows for title, rows in sheets.items() if squashed(title) in CATEGORIES}
    has_lists = all(sum(map(bool, cells)) == 1 for rows in lists.values() for _, cells in rows)
    if not (has_lists and lists.keys() >= {"negative", "positive"}):
        return None
    return _ratings({name: [max(cells) for _, cells in rows] for name, rows in lists.items()})


def _is_year(mark: float) -> bool:
    return 1990 < abs(mark) < 2100


def _ratings(members: dict[str, list[str]]) -> Ratings:
    marked = {name: {str(word).lower(): 1.0 for word in words} for name, words in members.items()}
    unmarked = dict.fromkeys(sorted(set[str]().union(*marked.values())), 0.0)
    return with_valence({name: unmarked | words for name, words in marked.items()})
