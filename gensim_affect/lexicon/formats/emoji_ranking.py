"""The Emoji Sentiment Ranking (Kralj Novak et al. 2015): how many negative, neutral and positive tweets held each."""

from ..scales import Ratings, weighted_means
from ..tables import Table

COUNTS = ("negative", "neutral", "positive")


def read(table: Table) -> Ratings | None:
    """The authors' score, (positive - negative) / (total + 3), which draws a rare emoji towards 0."""
    at = table.positions
    if not at.keys() >= {"emoji", *COUNTS}:
        return None
    counts = [table.numbers(at[name], name) for name in COUNTS]
    are_shares = all(not count > 1 for column in counts for count in column)  # as on the authors' web page
    entries = []
    for emoji, negative, neutral, positive in zip(table.column(at["emoji"]), *counts, strict=True):
        total = negative + neutral + positive + (0 if are_shares else len(COUNTS))
        if emoji and total > 0:
            entries.append((emoji, (positive - negative) / total, 1.0))
    return {"valence": weighted_means(entries)}
