"""The models, under the names that ``gensim.models`` gives them."""

from .word2vec import Word2Vec

__all__ = ["Word2Vec"]
