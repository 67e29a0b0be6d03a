"""Loughran & McDonald's (2011) words of financial reports. Words that are in no category stay unrated."""

from ..names import squashed
from ..scales import Ratings, with_valence
from ..sheets import Sheets
from ..tables import Table, mostly, number

CATEGORIES = {
    squashed(name): name
    for name in (
        *("negative", "positive", "uncertainty", "litigious", "constraining", "strong_modal", "weak_modal"),
        *("superfluous", "interesting", "complexity"),
    )
}
FIRST_YEAR = 1990


def read(table: Table) -> Ratings | None:
    """The master dictionary. A cell holds the year in which its word joined the category, negated if it has left."""
    at = table.positions
    if not at.keys() >= {"word", "negative", "positive"}:
        return None
    marks = [number(cell) for cell in table.column(at["negative"]) + table.column(at["positive"])]
    if not mostly(lambda mark: FIRST_YEAR < abs(mark) < 2100, [mark for mark in marks if abs(mark) > 0]):
        return None
    members = {}
    for heading, name in CATEGORIES.items():
        if heading in at:
            years = zip(table.column(at["word"]), table.numbers(at[heading], name), strict=True)
            members[name] = [word for word, year in years if word not in (None, "") and year > 0]
    return _ratings(members)


def read_sheets(sheets: Sheets) -> Ratings | None:
    """The workbook that has a list of words on a sheet for each category."""
    lists = {CATEGORIES[squashed(title)]: rows for title, rows in sheets.items() if squashed(title) in CATEGORIES}
    has_lists = all(sum(map(bool, cells)) == 1 for rows in lists.values() for _, cells in rows)
    if not (has_lists and lists.keys() >= {"negative", "positive"}):
        return None
    return _ratings({name: [max(cells) for _, cells in rows] for name, rows in lists.items()})


def _ratings(members: dict[str, list[str]]) -> Ratings:
    marked = {name: {str(word).lower(): 1.0 for word in words} for name, words in members.items()}
    unmarked = dict.fromkeys(sorted(set[str]().union(*marked.values())), 0.0)
    return with_valence({name: unmarked | words for name, words in marked.items()})
