"""A row for each word and category, as in NRC's EmoLex (Mohammad & Turney 2013) and emotion intensities (2018).

Each category is a dimension. With no column of scores, a row marks its word with 1.
"""

from collections import defaultdict
from dataclasses import replace
from unicodedata import normalize

from ..columns import (
    Columns,
    column_scores,
    listed_columns,
    names_dimensions,
    rating_positions,
    repeats,
    text_positions,
)
from ..names import CATEGORIES, LABELS, VAD, squashed
from ..scales import Scores
from ..tables import Table, mostly

MOST_CATEGORIES = 200
HEADINGS = {"affect", "affectdimension", "category", "dimension", "emotion"}
# A word's rows under these are several readings of one rating.
OTHER_HEADINGS = {"annotator", "class", "coder", "partofspeech", "pos", "postag", "rater", "source", "tag", "wordclass"}
PARTS_OF_SPEECH = {"a", "adj", "adjective", "adv", "adverb", "jj", "n", "nn", "noun", "r", "rb", "v", "vb", "verb"}


def read(table: Table, word_at: int, columns: Columns | None) -> dict[str, Scores] | None:
    texts_at = text_positions(table)
    found = [at for at in texts_at if at != word_at and _is_category_column(table, at, word_at)]
    if not found:
        return None
    names = _names(table, found[0])
    if any(table.sample(at) for at in range(table.width) if at not in (word_at, *texts_at)):
        rest = replace(table, rows=[(row, _without(cells, found[0])) for row, cells in table.rows])
        if columns is not None and {str(column).lower() for column in listed_columns(columns)} <= set(names):
            columns = None  # they choose among the categories
        score_at, *others = rating_positions(rest, columns, word_at).values()
        if others:
            return None
    else:
        marks = [(row, [word, 1]) for (row, _), word in zip(table.rows, table.column(word_at), strict=True)]
        rest = Table(table.source, [], marks)
        word_at = 0
        score_at = 1

    groups = defaultdict(list)
    for name, row in zip(names, rest.rows, strict=True):
        if name:
            groups[name].append(row)
    scores = {name: column_scores(replace(rest, rows=groups[name]), word_at, score_at, name) for name in sorted(groups)}
    if all("--" in str(word) for word in rest.sample(word_at)):  # EmoLex by sense: "gut--opening, tubule"
        scores = {name: replace(one, words=[word.split("--")[0] for word in one.words]) for name, one in scores.items()}
    all_words = {word: None for one in scores.values() for word in one.words}
    order = [name for name in VAD if name in scores] + [name for name in scores if name not in VAD]
    return {name: replace(scores[name], all_words=all_words) for name in order}


def _without(cells: list[object], at: int) -> list[object]:
    return [*cells[:at], None, *cells[at + 1 :]]


def _names(table: Table, at: int) -> list[str]:
    names = ["" if cell is None else str(cell) for cell in table.column(at)]
    plain = {name: normalize("NFKC", name).strip(" .").lower() for name in set(names)}
    plain["anticip"] = "anticipation"  # in EmoLex by sense
    return [plain[name] for name in names]


def _is_category_column(table: Table, at: int, word_at: int) -> bool:
    names = _names(table, at)
    distinct = set(names) - {""}
    heading = squashed(table.heading(at))
    if len(distinct) > MOST_CATEGORIES or heading in OTHER_HEADINGS or mostly(PARTS_OF_SPEECH.__contains__, names):
        return False
    pairs = set(zip(table.column(word_at), names, strict=True))
    further = len(pairs) - len(set(table.column(word_at)))  # categories of words that have one already
    if mostly(LABELS.__contains__, names) and distinct.isdisjoint(CATEGORIES - LABELS.keys()):
        # Labels are a rating in themselves, unless every word has a scored row for each.
        return 2 * further >= len(names) and table.width > 2
    if names_dimensions(table, at):
        return table.width > 2 or not distinct.isdisjoint(CATEGORIES)
    if heading in HEADINGS:
        return further > 0
    return 2 * further >= len(names) and repeats(table, at)
