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


POSITIVE, NEGATIVE = ([f"{sign}{n}" for n in range(40)] for sign in ("pos", "neg"))
SEEDS = dict.fromkeys(POSITIVE[:10], 0.8) | dict.fromkeys(NEGATIVE[:10], -0.8)


def reviews(count=1500, positive_share=0.5, seed=0):
    """Texts in a made-up language, and whether each is positive. Topics outweigh feeling, as in real reviews."""
    rng = np.random.default_rng(seed)
    labels, texts = rng.random(count) < positive_share, []
    for is_positive in labels:
        topic = rng.integers(4)
        agrees = rng.random(8) < 0.9
        polar = [(POSITIVE if is_positive == agree else NEGATIVE)[rng.integers(10) * 4 + topic] for agree in agrees]
        texts.append(rng.permutation(polar + [f"topic{topic}_{n}" for n in rng.integers(30, size=16)]).tolist())
    return texts, labels
