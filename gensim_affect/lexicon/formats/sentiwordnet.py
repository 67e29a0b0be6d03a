"""SentiWordNet (Baccianella, Esuli & Sebastiani 2010): part of speech, id, positive, negative, terms and gloss."""

import math
import re

from ..scales import Ratings, weighted_means
from ..tables import Table, mostly

TERMS = re.compile(r"\S+#\d+( \S+#\d+)*")  # "splendid#1 fine#2": each word, with the rank of this sense among its own


def read(table: Table) -> Ratings | None:
    """A word's valence is the mean of positive less negative over its senses, each weighted by 1 / rank."""
    found = [
        at
        for at in range(0 if table.header else 2, table.width)
        if mostly(lambda cell: TERMS.fullmatch(str(cell)), table.sample(at))
    ]
    if not found:
        return None
    terms_at = found[0]
    positives = table.numbers(table.positions.get("posscore", terms_at - 2), "positive")
    negatives = table.numbers(table.positions.get("negscore", terms_at - 1), "negative")
    entries = []
    for (row, _), terms, positive, negative in zip(
        table.rows, table.column(terms_at), positives, negatives, strict=True
    ):
        if not terms and math.isnan(positive):
            continue
        if not (TERMS.fullmatch(str(terms)) and 0 <= positive <= 1 and 0 <= negative <= 1):
            raise ValueError(f"{table.source}, {row}: a sense has two scores from 0 to 1, and then terms like 'fine#2'")
        for term in terms.split():
            word, _, rank = term.rpartition("#")
            entries.append((word, positive - negative, 1 / max(int(rank), 1)))
    return {"valence": weighted_means(entries)}
