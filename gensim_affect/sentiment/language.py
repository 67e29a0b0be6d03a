"""Makes a rater's vocabulary from a lexicon: its ratings on one scale, and the cues of its language."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from itertools import compress

import numpy as np

from ..corpus.texts import Text
from ..kernels.contexts import Role
from ..lexicon import Lexicon
from ..lexicon.default import word_lists
from ..lexicon.english import ENGLISH_SHARE, SAMPLED_WORDS, english_share
from ..lexicon.matching import is_stem
from ..lexicon.names import EMOTIONS
from ..lexicon.ratings import default_lexicon
from ..text import is_symbol, tokenise
from ..writing_systems import is_mostly_latin
from .dictionary import english_dictionary
from .emotions import emotion_evidence
from .features import Floats
from .vocabulary import Encoded, Vocabulary

OTHER_LANGUAGES = ("spanish", "german", "chinese")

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
    signs: dict[str, float] = {}
    if lexicon is not None:
        words, ratings, signs = _entries(lexicon, is_english=language == "english")
    if "valence" in dimensions:
        words, ratings = _with_emoji(words, ratings, dimensions.index("valence"))
    cues = _cues(language) | dict.fromkeys(negators, Role.NEGATOR)
    vocabulary = Vocabulary.of(words, ratings, cues, is_english=language == "english")
    vocabulary.intensities = [] if lexicon is None else list(compress(dimensions, lexicon.is_intensity))
    vocabulary.emotion_signs = signs
    return vocabulary


def _entries(lexicon: Lexicon, is_english: bool) -> tuple[list[Hashable], Floats, dict[str, float]]:
    """The words, with a column of ratings for each dimension, and the valence of each emotion."""
    dimensions = lexicon.trained_dimensions
    emotions = [name for name in compress(dimensions, lexicon.is_intensity) if name in EMOTIONS]
    found = emotion_evidence(lexicon, emotions, is_english) if emotions else None
    words = [word for name in dimensions for word in lexicon.select(name)]
    words = list(dict.fromkeys([*found.words, *words] if found else words))
    ratings = lexicon.ratings_for(words)
    for column in np.flatnonzero(~lexicon.is_intensity):
        ratings[:, column] = _centred(ratings[:, column])
    if found is None:
        return words, ratings, {}
    ratings[: len(found.words), [dimensions.index(name) for name in emotions]] = found.evidence
    return words, ratings, dict(zip(emotions, found.signs.tolist(), strict=True))


def _with_emoji(words: list[Hashable], ratings: Floats, column: int) -> tuple[list[Hashable], Floats]:
    """Emoji mean the same in every language. A lexicon's own valence for one wins."""
    emoji = _emoji()
    words = list(dict.fromkeys([*words, *emoji]))
    ratings = np.pad(ratings, [(0, len(words) - len(ratings)), (0, 0)], constant_values=np.nan)
    valences = ratings[:, column]
    ratings[:, column] = np.where(np.isnan(valences), [emoji.get(word, np.nan) for word in words], valences)
    return words, ratings


def shared_vocabulary_for(lexicon: Lexicon) -> Vocabulary:
    """As `vocabulary_for`, for a caller that will not grow it. The default lexicon's is made once."""
    return _default_vocabulary() if lexicon is default_lexicon() else vocabulary_for(lexicon)


@cache
def _default_vocabulary() -> Vocabulary:
    return vocabulary_for(default_lexicon())


def dimensions_of(lexicon: Lexicon | None) -> tuple[str, ...]:
    return ("valence",) if lexicon is None else lexicon.trained_dimensions


def is_english_corpus(texts: Sequence[Text]) -> bool:
    """Whether the texts may be English. A few words tell nothing and pass, unless they are in another script."""
    sample = texts[:: len(texts) // SAMPLED_TEXTS + 1]
    tokens = (tokenise(text[:SAMPLED_LENGTH]) if isinstance(text, str) else text[:SAMPLED_LENGTH] for text in sample)
    # Short words are shared by many languages, and each long one counts once a text, so that no one name can sway it.
    words = [word.lower() for text in tokens for word in set(text) if isinstance(word, str)]
    if not is_mostly_latin("".join(words)):
        return False
    words = [word for word in words if word.isalpha() and len(word) >= SHORTEST_TELLING_WORD]
    english = sum(map(english_dictionary().__contains__, words))
    return len(set(words)) < FEWEST_TELLING_WORDS or english >= LEAST_ENGLISH_SHARE * len(words)


def check_matches(lexicon: Lexicon, vocabulary: Vocabulary, corpus: Encoded) -> None:
    """Raise ValueError if a user's lexicon rates nothing in a corpus, which would make every text neutral."""
    if lexicon is default_lexicon() or not len(corpus.terms):
        return
    # An inflected or misspelt word has its entry's term, or a copy of its ratings.
    terms = np.flatnonzero(np.bincount(corpus.terms, minlength=len(vocabulary)))
    terms = terms[~np.isnan(vocabulary.ratings[terms]).all(axis=1)]
    names = [vocabulary.names[term] for term in terms]
    if vocabulary.emotion_signs:  # whose evidence reaches far more words than the lexicon has
        names = [name for name, row in zip(names, lexicon.ratings_for(names), strict=True) if not np.isnan(row).all()]
    if all(name in _emoji() and name not in lexicon for name in names):
        raise ValueError(
            f"the lexicon matches no word of the texts: it rates words like {list(lexicon)[:3]}. Check its language"
        )


def _language_of(lexicon: Lexicon | None) -> str | None:
    if lexicon is None:
        return None
    if lexicon is default_lexicon():
        return "english"
    words = [word for word in lexicon if isinstance(word, str)]
    words = [word for word in words if not is_stem(word)] or words
    sample = words[:: len(words) // SAMPLED_WORDS + 1]
    if english_share(sample) >= ENGLISH_SHARE or all(word.lower() in english_dictionary() for word in sample):
        return "english"
    are_too_short_to_tell = all(len(word) <= len("bad") for word in words)
    if are_too_short_to_tell and is_mostly_latin("".join(words)):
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
def _emoji() -> dict[Hashable, float]:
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
