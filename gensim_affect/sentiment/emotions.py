"""Turns a lexicon's emotions into evidence that the rules can add up.

A lexicon tells what a word is associated with: "police" has fear, and "hate" has every bad emotion. A text expresses an
emotion through words that also have its valence, that WordNet's relatives bear out, and that its rivals lack.
"""

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
from gensim.parsing.preprocessing import STOPWORDS

from ..affect.space import mean_weights
from ..lexicon import Lexicon
from ..lexicon.default import LISTED_RATING, group_terms
from ..lexicon.lemmas import lemma_of
from ..lexicon.links import wordnet_links
from ..lexicon.names import EMOTIONS
from ..lexicon.ratings import default_lexicon
from ..lexicon.wordnet import shipped_wordnet
from .features import Floats

# Chosen on the training rows of three sets (tweets, Reddit comments and diary entries), with two of NRC's lexica.
RELATIVES = {"synonym": 1, "derived": 2, "similar": 1, "broader": 0.5, "narrower": 0.3, "defined_by": 0.7}
RELATIVES_WEIGHT = 2.0  # of their mean rating, beside the 1 of a word's own
PRIOR_RELATIVES = 0.3  # unrated ones, which keep a single relative from deciding
FAINTEST_RELATIVES = 0.1  # the mean rating from which an unlisted word counts
LEAST_WEIGHT = 0.1  # of a word that lacks the emotion's valence
AGREEMENT_WEIGHT = 0.55
UNKNOWN_AGREEMENT = 0.15  # of a word that has no valence
RIVAL_WEIGHT = 0.5
VALENCE_FOR = 0.4  # what a word of the emotion's valence adds, though it lacks the emotion
VALENCE_AGAINST = 0.25


class EmotionEvidence(NamedTuple):
    words: list[Hashable]
    evidence: Floats  # a column for each emotion; it is negative where a word speaks against one
    signs: Floats  # each emotion's valence


def emotion_evidence(lexicon: Lexicon, emotions: list[str], is_english: bool) -> EmotionEvidence:
    """evidence = e - RIVAL_WEIGHT * (its rivals' mean e) + a share of the word's valence, in the emotion's direction.

    Here e is the word's rating plus its relatives', times a weight that grows with that same valence.
    """
    lexicon = lexicon.with_rivals()
    rivals = [name for name in lexicon.intensities if name in EMOTIONS and name not in emotions]
    chosen = lexicon.select(*emotions, *rivals)
    words = list({word: None for name in chosen.dimensions for word in lexicon.select(name)})
    if is_english:
        words, listed, relatives = _with_relatives(chosen, words)
        valences = default_lexicon().ratings_for(words)[:, 0]
    else:
        listed = np.nan_to_num(chosen.ratings_for(words))
        relatives = listed / RELATIVES_WEIGHT
        valences = np.full(len(words), np.nan)
        if "valence" in lexicon.dimensions:
            valences = LISTED_RATING * lexicon.select("valence").ratings_for(words)[:, 0]

    signs = _signs(listed, np.nan_to_num(valences))
    agreement = np.outer(np.nan_to_num(valences), signs)
    # An emotion that has no valence, as surprise has none, takes every word as it is listed.
    assumed = np.where(np.isnan(valences)[:, None], UNKNOWN_AGREEMENT, agreement.clip(0))
    assumed = np.maximum(assumed, UNKNOWN_AGREEMENT * (1 - np.abs(signs)))
    own = (listed + RELATIVES_WEIGHT * relatives) * (LEAST_WEIGHT + AGREEMENT_WEIGHT * assumed)
    from_valence = np.where(agreement > 0, VALENCE_FOR, VALENCE_AGAINST) * agreement
    evidence = own - RIVAL_WEIGHT * own @ rivalry(signs) + from_valence
    return EmotionEvidence(words, evidence[:, : len(emotions)].clip(-1, 1), signs[: len(emotions)])


def rivalry(signs: Floats) -> Floats:
    """Column j averages the emotions that have emotion j's valence, and so are easily taken for it."""
    weights = np.outer(signs, signs).clip(0)
    np.fill_diagonal(weights, 0)
    return np.asarray(weights / np.maximum(weights.sum(axis=0), 1))


def _signs(ratings: Floats, valences: Floats) -> Floats:
    """From -1 for an emotion whose words are all negative, to 1."""
    return np.asarray(valences @ ratings / (np.abs(valences) @ ratings + 1e-9))


def _with_relatives(lexicon: Lexicon, listed_words: list[Hashable]) -> tuple[list[Hashable], Floats, Floats]:
    """More English words, with their own ratings and the mean of their relatives' within two links."""
    wordnet = shipped_wordnet()
    excluded = wordnet.names() | group_terms() | STOPWORDS
    lemmas = [word for word in wordnet.words if not ("_" in word or word in excluded)]
    links = wordnet_links(wordnet, lemmas)
    step: Any = mean_weights(sum(weight * links[kind].maximum(0) for kind, weight in RELATIVES.items()))
    ratings = lexicon.ratings_for(lemmas)
    # Unrated relatives count for little if the lexicon also lists words that have no emotion.
    is_rated = ~np.isnan(ratings).all(axis=1)
    has_zeros = (ratings == 0).all(axis=1).sum() > is_rated.sum() / 4
    near = step @ np.column_stack([np.nan_to_num(ratings), is_rated if has_zeros else np.ones(len(lemmas))])
    totals = near + step @ near
    means = np.vstack([totals[:, :-1] / (totals[:, -1:] + PRIOR_RELATIVES), np.zeros(ratings.shape[1])])

    related = [lemmas[row] for row in np.flatnonzero(means.max(axis=1) >= FAINTEST_RELATIVES)]
    words = list(dict.fromkeys([*default_lexicon(), *related, *listed_words]))
    bases = [lemma_of(word, wordnet) or word for word in words]
    rows: dict[Hashable, int] = {lemma: row for row, lemma in enumerate(lemmas)}
    own = lexicon.ratings_for(words)
    listed = np.nan_to_num(np.where(np.isnan(own), lexicon.ratings_for(bases), own))
    of_words, of_bases = (means[[rows.get(word, -1) for word in forms]] for forms in (words, bases))
    return words, listed, np.maximum(of_words, of_bases)
