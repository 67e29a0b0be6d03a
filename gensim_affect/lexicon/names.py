"""The names that dimensions, columns and labels go by."""

import re

VAD = ("valence", "arousal", "dominance")
# fmt: off
EMOTIONS = frozenset({
    "anger", "angry", "anticipation", "anx", "anxiety", "boredom", "contempt", "disgust", "fear", "guilt", "happiness",
    "joy", "love", "optimism", "pessimism", "pride", "sad", "sadness", "shame", "surprise", "trust",
})
# fmt: on
# Pairs of categories whose difference is the valence.
POLES = (("positive", "negative"), ("positiv", "negativ"), ("posemo", "negemo"), ("tone_pos", "tone_neg"))
CATEGORIES = EMOTIONS | {"positive", "negative", "uncertainty", "litigious", "constraining"}
LABELS = {"positive": 1, "pos": 1, "negative": -1, "neg": -1, "neutral": 0, "neu": 0}

WORD_NAMES = {"word", "words", "term", "token", "lemma", "phrase"}
SCORE_NAMES = {"score", "rating", "value", "mean", "polarity", "sentiment", "sentimentscore", "label"}
SHORT_NAMES = dict(zip(("vmeansum", "ameansum", "dmeansum", "val", "arou", "dom"), 2 * VAD, strict=True))


def squashed(heading: str) -> str:
    """Without letter case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", heading.lower())


def meaning_of(heading: str) -> str | None:
    """What a column with this heading usually holds, if anything: "word", "score" or one of VAD."""
    name = squashed(heading)
    if name in WORD_NAMES:
        return "word"
    if name in SCORE_NAMES:
        return "score"
    name = _without_statistic(name)
    return name if name in VAD else SHORT_NAMES.get(name)


def category_of(heading: str) -> str | None:
    """The one of CATEGORIES that a heading names, as "Anger_mean" does."""
    name = _without_statistic(squashed(heading))
    return name if name in CATEGORIES else None


def _without_statistic(name: str) -> str:
    return re.sub("^(mean|avg|average)|(mean|avg|average|score|rating|intensity)$", "", name)
