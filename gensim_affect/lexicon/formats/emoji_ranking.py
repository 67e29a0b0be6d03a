"""The Emoji Sentiment Ranking (Kralj Novak et al. 2015): how many negative, neutral and positive tweets held each."""

from ..scales import Ratings, weighted_means
from ..strays import TOTAL
from ..tables import Table, number, without_thousands

COUNTS = ("negative", "neutral", "positive")


def read(table: Table) -> Ratings | None:
    """The authors' score, (positive - negative) / (total + 3), which draws a rare emoji towards 0."""
    at = table.positions
    if not at.keys() >= {"emoji", *COUNTS}:
        return None
    # The authors' web page has each emoji's shares in place of its counts.
    are_shares = not any(number(cell) > 1 for name in COUNTS for cell in table.column(at[name]))
    table = table if are_shares else without_thousands(table)
    counts = [table.numbers(at[name], name) for name in COUNTS]
    entries = []
    for emoji, negative, neutral, positive in zip(table.column(at["emoji"]), *counts, strict=True):
        total = negative + neutral + positive + (0 if are_shares else len(COUNTS))
        if emoji and not TOTAL.fullmatch(emoji) and total > 0:
            entries.append((emoji, (positive - negative) / total, 1.0))
    return {"valence": weighted_means(entries)}
