"""The models, under the names that ``gensim.models`` gives them."""

from .cooccurrences import Cooccurrences
from .doc2vec import Doc2Vec
from .fasttext import FastText, load_facebook_model
from .glove import GloVe
from .word2vec import Word2Vec

__all__ = ["Cooccurrences", "Doc2Vec", "FastText", "GloVe", "Word2Vec", "load_facebook_model"]
