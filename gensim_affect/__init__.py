"""Word vectors that know affect, in gensim's own classes."""

from .lexicon import Lexicon
from .models import Word2Vec

__version__ = "0.1.0"
__all__ = ["Lexicon", "Word2Vec"]
