"""The models, under the names that ``gensim.models`` gives them."""

from .doc2vec import Doc2Vec
from .word2vec import Word2Vec

__all__ = ["Doc2Vec", "Word2Vec"]
