"""Word and document vectors that know affect, in gensim's own classes."""

from typing import TYPE_CHECKING, Any

from .lexicon import Lexicon
from .models import Cooccurrences, Doc2Vec, FastText, GloVe, Word2Vec, load_facebook_model
from .pretrained import rate_words, specialise
from .state import blank_instance as blank_instance  # saved files name it

if TYPE_CHECKING:
    from .rater import TextRater

__version__ = "0.2.0"
__all__ = [
    "Cooccurrences",
    "Doc2Vec",
    "FastText",
    "GloVe",
    "Lexicon",
    "TextRater",
    "Word2Vec",
    "load_facebook_model",
    "rate_words",
    "specialise",
]


def __getattr__(name: str) -> Any:
    if name == "TextRater":  # imported on first use, because scikit-learn takes a second to load
        from .rater import TextRater

        return TextRater
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
