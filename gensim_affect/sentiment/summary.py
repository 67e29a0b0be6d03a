"""Says in a few lines what a rater learnt."""

import numpy as np

from .field import FieldLexicon
from .labels import Classes
from .model import SentimentModel
from .rules import FAINT

SHOWN_WORDS = 8
FAINTEST_WEIGHT = 0.01
FEWEST_OCCURRENCES = 5


def summarise(model: SentimentModel, field: FieldLexicon, texts: int, labels: int) -> str:
    lines = [f"Fitted on {texts:,} texts, of which {labels:,} have labels."]
    lines.append(_self_training_line(model))
    lines.append(_vectors_line(model))
    if labels:
        lines.append(_labels_line(model))
    if model.scorers[model.main].naive_bayes_weight >= FAINTEST_WEIGHT or model.labels_are_sentiment:
        lines += _word_lines(field, model.main)
    return "\n".join(lines)


def _self_training_line(model: SentimentModel) -> str:
    scorer = model.scorers[model.main]
    if scorer.naive_bayes_weight < FAINTEST_WEIGHT:
        return "The corpus is too small or too one-sided to teach its own words without labels, so the rules stand."
    return (
        f"The corpus's own words agree with the rules at r = {scorer.agreement:.2f}, "
        f"and weigh {scorer.naive_bayes_weight:.2f} beside the rules' 1."
    )


def _vectors_line(model: SentimentModel) -> str:
    weight = model.scorers[model.main].vector_weight
    if weight:
        return f"Document vectors part the texts clearly by sentiment, and weigh {weight:.1f}."
    return "Document vectors add nothing without labels: they need many long texts, with both praise and blame."


def _labels_line(model: SentimentModel) -> str:
    labels = model.labels
    if isinstance(labels, Classes):
        kind = f"the classes {', '.join(map(str, labels.names))}"
    else:
        kind = f"numbers from {labels.low:g} to {labels.high:g}"
    dimension = model.dimensions[model.main]
    if model.labels_are_sentiment:
        return f"The labels are {kind}. They follow {dimension}, so they improve that rating too."
    return f"The labels are {kind}. They do not follow {dimension}, so that rating ignores them."


def _word_lines(field: FieldLexicon, dimension: int) -> list[str]:
    ratings = field.ratings[:, dimension]
    general = np.nan_to_num(field.general_ratings[:, dimension])
    is_new = (np.abs(general) < FAINT) & (field.counts >= FEWEST_OCCURRENCES)
    is_overruled = (np.abs(general) >= FAINT) & (ratings * general < 0)
    lines = []
    for heading, strengths in (
        ("Learnt as positive", ratings * is_new),
        ("Learnt as negative", -ratings * is_new),
        ("Overruled by the corpus", np.abs(ratings - general) * is_overruled),
    ):
        rows = np.argsort(-strengths, kind="stable")[:SHOWN_WORDS]
        if words := [str(field.words[row]) for row in rows if strengths[row] >= FAINT]:
            lines.append(f"{heading}: {', '.join(words)}")
    return lines
