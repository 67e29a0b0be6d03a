"""The MPQA subjectivity clues (Wilson, Wiebe & Hoffmann 2005): a line of name=value for each word."""

import re

from ..delimited import Line
from ..scales import Ratings, weighted_means
from ..tables import SAMPLED_ROWS, mostly

FIELD = re.compile(r'(\w+)=([^\s,;"]+)')
STRENGTHS = {"strongsubj": 1.0, "weaksubj": 0.5}
SIGNS = {"positive": 1, "neutral": 0, "negative": -1, "weakneg": -0.5}


def read(source: str, lines: list[Line]) -> Ratings | None:
    """A weak clue counts half. One whose polarity is "both" is left out."""
    if not mostly(lambda line: "priorpolarity=" in line[1].lower(), lines[:SAMPLED_ROWS]):
        return None
    entries = []
    for row, line in lines:
        fields = dict(FIELD.findall(line.lower()))
        if not fields or fields.get("priorpolarity") == "both":
            continue
        try:
            entries.append((fields["word1"], STRENGTHS[fields["type"]] * SIGNS[fields["priorpolarity"]], 1.0))
        except KeyError as error:
            raise ValueError(f"{source}, {row}: a clue needs a word1, a type and a priorpolarity ({error})") from None
    return {"valence": weighted_means(entries)}
