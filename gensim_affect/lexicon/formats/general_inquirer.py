"""The General Inquirer (Stone et al. 1966): a row for each sense, and a column for each category."""

import re
from collections import defaultdict
from dataclasses import replace

from ..scales import Ratings, with_valence
from ..tables import Table, is_empty

NOT_CATEGORIES = {"", "entry", "source", "othtags", "defined"}
SHARE = re.compile(r"\W*(\d+)%")  # of the word's uses, with which a sense's definition starts


def read(table: Table) -> Ratings | None:
    """A word's rating is the share of its uses that are in the category. A cell repeats its heading as a mark."""
    at = table.positions
    if not at.keys() >= {"entry", "positiv", "negativ"}:
        return None
    table = replace(table, rows=[(row, cells) for row, cells in table.rows if len(cells) > 1])
    words = [str(entry or "").partition("#")[0].lower() for entry in table.column(at["entry"])]
    shares = [SHARE.match(str(text)) for text in table.column(at.get("defined", table.width))]
    weights = [int(share[1]) + 0.5 if share else 1.0 for share in shares]  # the shares are rounded down
    totals: dict[str, float] = defaultdict(float)
    for word, weight in zip(words, weights, strict=True):
        totals[word] += weight

    ratings: Ratings = {}
    for position, heading in enumerate(table.header):
        marks = {str(cell).lower().rstrip("*") for cell in table.sample(position)}
        if heading.lower() in NOT_CATEGORIES or (marks and marks.isdisjoint({heading.lower(), "1"})):
            continue
        marked: dict[str, float] = defaultdict(float)
        for word, weight, cell in zip(words, weights, table.column(position), strict=True):
            if cell and cell != "0" and not is_empty(cell):
                marked[word] += weight
        unmarked = dict.fromkeys(filter(None, totals), 0.0)
        ratings[heading.lower()] = unmarked | {word: total / totals[word] for word, total in marked.items() if word}
    return with_valence(ratings)
