"""SentiWS (Remus, Quasthoff & Heyer 2010): "lemma|POS", a score from -1 to 1, and the lemma's other forms."""

import math
import re

from ..scales import Ratings, weighted_means
from ..tables import Table, mostly

LEMMA = re.compile(r"[^|]+\|[A-Za-z]+")


def read(table: Table) -> Ratings | None:
    found = [at for at in range(table.width) if mostly(lambda cell: LEMMA.fullmatch(str(cell)), table.sample(at))]
    if not found:
        return None
    lemma_at = found[0]
    entries = []
    for (row, cells), score in zip(table.rows, table.numbers(lemma_at + 1, "valence"), strict=True):
        if math.isnan(score):
            continue
        if abs(score) > 1 or not LEMMA.fullmatch(str(cells[lemma_at])):
            raise ValueError(f"{table.source}, {row}: an entry is like 'gut|ADJX', with a score from -1 to 1")
        # Saved with commas as separators, the forms take a cell each.
        forms = [form.strip() for cell in cells[lemma_at + 2 :] if cell for form in cell.split(",")]
        words = dict.fromkeys([cells[lemma_at].partition("|")[0], *forms])
        entries += [(word, score, 1.0) for word in words if word]
    return {"valence": weighted_means(entries)}
