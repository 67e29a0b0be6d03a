"""The lexicon of a corpus's own field."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..corpus.texts import word_index
from ..kernels.contexts import Context, Role
from ..lexicon.neutral import is_grammar
from ..writing_systems import joined
from .features import Floats, Ngrams, Sparse
from .linear import class_counts, log_odds, positive_share
from .model import Analysis, SentimentModel
from .rules import FAINT, Evidence
from .vocabulary import Encoded, Vocabulary

# Chosen by rank correlation with the labels' log odds on the training rows of five sets, and by reading the lists.
PRIOR = 6.0  # pseudo-texts in the log odds
LOG_ODDS_SCALE = 2.5  # for each unit of rating
LEAST_TRUST = 0.3  # even a corpus that does not bear the rules out ranks its own words well
RATED_DEVIATION = 0.13  # of a word's rating in a field, about its general rating
FEWEST_OCCURRENCES = 5  # of a listed word
TERMS_PER_OCCURRENCE = 5000  # a small corpus lists rarer words
FUNCTION_WORD_SHARE = 0.3  # "why" and "still" come with complaints, but are none
FEWEST_PHRASE_TEXTS = 5
FAINTEST_PHRASE = 0.1


class Counts(NamedTuple):
    """Of some words, among positive texts and among negative ones."""

    positive: Floats
    negative: Floats


@dataclass
class FieldLexicon:
    words: list[Hashable]
    ratings: Floats  # a column for each dimension
    general_ratings: Floats  # the lexicon's own; NaN where it has none
    counts: NDArray[np.int64]

    @classmethod
    def learn(cls, model: SentimentModel, corpus: Analysis, scores: Floats) -> "FieldLexicon":
        """`scores` has a row for each text of the corpus, and a column for each dimension."""
        vocabulary = model.vocabulary
        containment = _containment(vocabulary)
        text_counts = corpus.X.sum(axis=0)
        is_content = _is_content(vocabulary)
        phrases, columns = _candidate_phrases(vocabulary, is_content, model.ngrams, text_counts)
        words = [*vocabulary.names, *phrases]
        term_counts = np.bincount(corpus.texts.terms, minlength=len(vocabulary)) @ containment
        counts = np.concatenate([term_counts, text_counts[columns]]).astype(np.int64)
        general = np.pad(vocabulary.ratings, [(0, len(phrases)), (0, 0)], constant_values=np.nan)

        is_intensity = np.isin(model.dimensions, vocabulary.intensities)
        scores = scores - is_intensity * scores.sum(axis=0) / max(len(scores), 1)  # as in self-training
        ratings = np.empty_like(general)
        for dimension, evidence in enumerate(corpus.evidence):
            of_terms = _term_counts(corpus.texts, evidence, scores[:, dimension], containment)
            of_phrases = class_counts(corpus.X, np.tanh(scores[:, dimension]))
            both = Counts(
                *(np.concatenate([terms, ngrams[columns]]) for terms, ngrams in zip(of_terms, of_phrases, strict=True))
            )
            trust = max(model.scorers[dimension].agreement, LEAST_TRUST)
            ratings[:, dimension] = _field_ratings(general[:, dimension], both, positive_share(*of_terms), trust)

        ratings[:, is_intensity] = ratings[:, is_intensity].clip(0)
        is_unrated = ~(np.abs(general) >= FAINT).any(axis=1)
        is_content = np.pad(is_content, (0, len(phrases)), constant_values=True)
        ratings[is_unrated & ~is_content] *= FUNCTION_WORD_SHARE
        ratings[np.flatnonzero(~model.ngrams.is_learnable)] = 0
        is_listed = counts >= np.clip(len(corpus.texts.terms) // TERMS_PER_OCCURRENCE, 1, FEWEST_OCCURRENCES)
        is_listed[: vocabulary.first_word] = False
        is_listed[len(vocabulary) :] = np.abs(ratings[len(vocabulary) :]).max(axis=1) >= FAINTEST_PHRASE
        rows = np.flatnonzero(is_listed)
        rows = rows[np.argsort(-counts[rows], kind="stable")]
        return cls([words[row] for row in rows], ratings[rows], general[rows], counts[rows])

    def table(self, dimensions: Sequence[str]) -> pd.DataFrame:
        index = word_index(self.words)
        table = pd.DataFrame(self.ratings.astype(np.float64), index=index, columns=list(dimensions))
        table["rated"] = ~np.isnan(self.general_ratings).all(axis=1)
        table["count"] = self.counts
        return table


def _term_counts(texts: Encoded, evidence: Evidence, scores: Floats, containment: Sparse) -> Counts:
    """A term counts by the score of the rest of its text, so that its general rating cannot confirm itself."""
    size = containment.shape[0]
    kept = np.flatnonzero(~evidence.has(Context.NEGATED))
    starts = kept.searchsorted(np.concatenate([[0], texts.ends]))
    own_shares = csr_array((evidence.shares[kept], texts.terms[kept], starts), shape=(len(scores), size))
    own_shares.sum_duplicates()
    polarities = np.tanh(scores.repeat(np.diff(own_shares.indptr)) - own_shares.data)
    positive = np.bincount(own_shares.indices, np.maximum(polarities, 0), size)
    negative = np.bincount(own_shares.indices, np.maximum(-polarities, 0), size)
    return Counts(positive @ containment, negative @ containment)


def _field_ratings(general: Floats, counts: Counts, share: float, trust: float) -> Floats:
    """An unrated word's rating is trust * tanh(log odds / LOG_ODDS_SCALE), and less in a one-sided corpus.

    A rated word's is the mean of a normal posterior, with its general rating as the prior. The slope of the rated
    words' log odds on their ratings tells how much the corpus knows: where it is low, the general ratings stand.
    """
    observed = log_odds(*counts, share, PRIOR)
    balance = 4 * share * (1 - share)
    general = np.nan_to_num(general)
    is_rated = np.abs(general) >= FAINT

    # The precision of the log odds, were the word as common in one class as in the other.
    precisions = (counts.positive / share + counts.negative / (1 - share)) * balance / 8
    slope = max(float((precisions * general) @ observed / (precisions @ general**2 + 1)), 0)
    weights = precisions * (slope * RATED_DEVIATION) ** 2
    posterior = (general + weights * np.tanh(observed / max(slope, 1))) / (1 + weights)
    learnt = trust * np.sqrt(balance) * np.tanh(observed / LOG_ODDS_SCALE)
    return np.asarray(np.where(is_rated, posterior, learnt))


def _containment(vocabulary: Vocabulary) -> Sparse:
    """A row for each term, with 1 for the term itself and for each word in it."""
    pairs = [(term, term) for term in range(len(vocabulary))]
    for term, name in enumerate(vocabulary.names):
        if isinstance(name, str) and " " in name:
            pairs += [(term, vocabulary.index[word]) for word in name.split() if word in vocabulary.index]
    return csr_array((np.ones(len(pairs)), np.transpose(pairs)), shape=(len(vocabulary), len(vocabulary)))


def _is_content(vocabulary: Vocabulary) -> NDArray[np.bool_]:
    """As the vocabulary's own, but without English words for numbers and dates, which head any list from finance."""
    is_content = vocabulary.is_content()
    if vocabulary.is_english:
        is_content &= [not (isinstance(name, str) and is_grammar(name)) for name in vocabulary.names]
    return is_content


def _candidate_phrases(
    vocabulary: Vocabulary, is_content: NDArray[np.bool_], ngrams: Ngrams, text_counts: Floats
) -> tuple[list[str], list[int]]:
    """Frequent n-grams of unrated words, which start and end with a word of content, and their columns."""
    is_plain = ~vocabulary.is_rated(least=FAINT)
    is_plain[: vocabulary.first_word] = False
    is_content = is_plain & is_content
    may_start = is_content | (vocabulary.roles == Role.NEGATOR)

    columns = np.flatnonzero(text_counts >= FEWEST_PHRASE_TEXTS)
    columns = columns[columns >= ngrams.first_ngram]
    first, middle, last = ngrams.terms_of(columns)
    is_phrase = may_start[first] & (is_plain[middle] | (middle < 0)) & is_content[last]
    found = {}
    for column, *terms in np.column_stack([columns, first, middle, last])[is_phrase].tolist():
        phrase = joined(str(vocabulary.names[term]) for term in terms if term >= 0)
        if phrase not in vocabulary.index:
            found[phrase] = column
    return list(found), list(found.values())
