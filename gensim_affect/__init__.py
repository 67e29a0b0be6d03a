"""Word and document vectors that know affect, in gensim's own classes."""

from .lexicon import Lexicon
from .models import Cooccurrences, Doc2Vec, GloVe, Word2Vec
from .pretrained import rate_words, specialise

__version__ = "0.1.0"
__all__ = ["Cooccurrences", "Doc2Vec", "GloVe", "Lexicon", "Word2Vec", "rate_words", "specialise"]
