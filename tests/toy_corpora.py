import numpy as np
from gensim.models.doc2vec import TaggedDocument

MODES = {
    "dm": {},
    "dm-sum": {"dm_mean": 0},
    "dm-hs": {"hs": 1, "negative": 0},
    "concat": {"dm_concat": 1},
    "ordered": {"dm_ordered": True},
    "ordered-hs": {"dm_ordered": True, "hs": 1, "negative": 0},
    "dbow": {"dm": 0},
    "dbow-hs": {"dm": 0, "hs": 1, "negative": 0},
    "dbow-words": {"dm": 0, "dbow_words": 1},
    "ngrams": {"dm": 0, "ngrams": 3},
    "ngrams-words": {"dm": 0, "ngrams": 2, "dbow_words": 1, "hs": 1},
    "ngrams-dot": {"dm": 0, "ngrams": 2, "cosine_scale": 0},
    "cosine": {"dm": 0, "cosine_scale": 6},
}


def topics(words_each=10, texts=200, length=30, seed=0):
    """Texts that each draw on one of two vocabularies."""
    rng = np.random.default_rng(seed)
    return [[f"{topic}{n}" for n in rng.integers(0, words_each, length)] for topic in rng.choice(["a", "b"], texts)]


def tagged(texts):
    return [TaggedDocument(text, [number]) for number, text in enumerate(texts)]
