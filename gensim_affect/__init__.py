"""Word and document vectors that know affect, in gensim's own classes."""

from .lexicon import Lexicon
from .models import Doc2Vec, Word2Vec

__version__ = "0.1.0"
__all__ = ["Doc2Vec", "Lexicon", "Word2Vec"]
