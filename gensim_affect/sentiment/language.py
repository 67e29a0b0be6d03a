"""Makes a rater's vocabulary from a lexicon: its ratings on one scale, and the cues of its language."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache

import numpy as np

from ..corpus.texts import Text
from ..kernels.contexts import Role
from ..lexicon import Lexicon
from ..lexicon.default import word_lists
from ..lexicon.english import ENGLISH_SHARE, SAMPLED_WORDS, english_share
from ..lexicon.ratings import default_lexicon
from ..text import is_symbol, tokenise
from .dictionary import english_dictionary
from .features import Floats
from .vocabulary import Encoded, Vocabulary

OTHER_LANGUAGES = ("spanish", "german")

FEWEST_UNMATCHED_TERMS = 200  # a smaller corpus may have no rated word by chance
SAMPLED_TEXTS = 300
SAMPLED_LENGTH = 500
SHORTEST_TELLING_WORD = 4
FEWEST_TELLING_WORDS = 12
LEAST_ENGLISH_SHARE = 0.45  # of running words; English tweets have 0.85, and Spanish and German texts under 0.25

# Chosen with Warriner's, Glasgow's and Spanish norms, on the training rows of seven labelled sets.
FEWEST_NORMS = 500
NEUTRAL = 0.1  # a rating this near to 0 is a neutral word's
LEAST_NEUTRAL_SHARE = 0.15
CENTRE_RATIO = 2.5  # the mean rating of running text, over the median of the list
LARGEST_CENTRE = 0.2


def vocabulary_for(lexicon: Lexicon | None, negators: Iterable[str] = ()) -> Vocabulary:
    """The vocabulary has a column of ratings for each of `dimensions_of(lexicon)`."""
    dimensions = dimensions_of(lexicon)
    language = _language_of(lexicon)
    words: list[Hashable] = []
    ratings: Floats = np.zeros((0, 1))
    if lexicon is not None:
        words = list({word: None for name in dimensions for word in lexicon.select(name)})
        ratings = np.column_stack([_centred(column) for column in lexicon.ratings_for(words).T])
    if "valence" in dimensions:
        emoji = _emoji()  # which mean the same in every language; the lexicon's own come later, and so win
        rows = np.full((len(emoji), len(dimensions)), np.nan)
        rows[:, dimensions.index("valence")] = list(emoji.values())
        words = [*emoji, *words]
        ratings = np.vstack([rows, ratings])
    cues = _cues(language) | dict.fromkeys(negators, Role.NEGATOR)
    return Vocabulary.of(words, ratings, cues, is_english=language == "english")


def shared_vocabulary_for(lexicon: Lexicon) -> Vocabulary:
    """As `vocabulary_for`, for a caller that will not grow it. The default lexicon's is made once."""
    return _default_vocabulary() if lexicon is default_lexicon() else vocabulary_for(lexicon)


@cache
def _default_vocabulary() -> Vocabulary:
    return vocabulary_for(default_lexicon())


def dimensions_of(lexicon: Lexicon | None) -> tuple[str, ...]:
    return ("valence",) if lexicon is None else lexicon.trained_dimensions


def is_english_corpus(texts: Sequence[Text]) -> bool:
    """Whether the texts may be English. A few words tell nothing, and pass."""
    sample = texts[:: len(texts) // SAMPLED_TEXTS + 1]
    tokens = (tokenise(text[:SAMPLED_LENGTH]) if isinstance(text, str) else text[:SAMPLED_LENGTH] for text in sample)
    # Short words are shared by many languages, and each long one counts once a text, so that no one name can sway it.
    words = [word.lower() for text in tokens for word in set(text) if isinstance(word, str)]
    words = [word for word in words if word.isalpha() and len(word) >= SHORTEST_TELLING_WORD]
    english = sum(map(english_dictionary().__contains__, words))
    return len(set(words)) < FEWEST_TELLING_WORDS or english >= LEAST_ENGLISH_SHARE * len(words)


def check_matches(lexicon: Lexicon, vocabulary: Vocabulary, corpus: Encoded) -> None:
    """Raise ValueError if a user's lexicon rates nothing in a corpus, which would make every text neutral."""
    if lexicon is default_lexicon() or len(corpus.terms) < FEWEST_UNMATCHED_TERMS:
        return
    rated = np.flatnonzero(np.bincount(corpus.terms, minlength=len(vocabulary)) * vocabulary.is_rated())
    emoji = _emoji()
    if all(vocabulary.names[term] in emoji and vocabulary.names[term] not in lexicon for term in rated):
        raise ValueError(
            f"the lexicon matches no word of the texts: it rates words like {list(lexicon)[:3]}. Check its language"
        )


def _language_of(lexicon: Lexicon | None) -> str | None:
    if lexicon is None:
        return None
    if lexicon is default_lexicon():
        return "english"
    words = [word for word in lexicon if isinstance(word, str)]
    if english_share(words[:: len(words) // SAMPLED_WORDS + 1]) >= ENGLISH_SHARE:
        return "english"
    if not any(len(word) > len("bad") for word in words):  # too short for the test above to tell
        return "english"
    rated = set(map(str.lower, words))
    for language in OTHER_LANGUAGES:
        typical = word_lists(f"cues/{language}.txt")["typical"]
        if 2 * len(rated.intersection(typical)) >= len(typical):
            return language
    return None


def _cues(language: str | None) -> dict[str, Role]:
    lists = word_lists(f"cues/{language}.txt") if language else {}
    return {cue: Role[role.upper()] for role, cues in lists.items() if role != "typical" for cue in cues}


@cache
def _emoji() -> dict[str, float]:
    """The default lexicon's emoji and emoticons."""
    return {
        entry: rating
        for entry, rating in default_lexicon().items()
        if not entry[0].isalnum() and (len(entry) == 1 or is_symbol(entry))
    }


def _centred(ratings: Floats) -> Floats:
    """Norms rate every sort of word, and most of the common ones mildly well, so that any long text would be positive.

    Their ratings are centred and soft-thresholded. A list of polar words stays as it is.
    """
    known = ratings[~np.isnan(ratings)]
    if len(known) < FEWEST_NORMS or np.mean(np.abs(known) < NEUTRAL) < LEAST_NEUTRAL_SHARE:
        return ratings
    centred = ratings - np.clip(CENTRE_RATIO * np.median(known), 0, LARGEST_CENTRE)
    return np.asarray(np.sign(centred) * np.maximum(np.abs(centred) - NEUTRAL, 0) / (1 - NEUTRAL))
