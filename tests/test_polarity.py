import numpy as np
import pytest
from toy_corpora import MODES, tagged

from gensim_affect import Doc2Vec, Lexicon, Word2Vec

SMALL = {"vector_size": 12, "workers": 1, "epochs": 3, "compute_loss": True, "objective": "polarity"}


def mean_penalty(model, vectors):
    """The paper's regulariser over all pairs of rated words."""
    ratings = model.lexicon.ratings_for(model.wv.index_to_key)[:, 0]
    rated = ~np.isnan(ratings)
    unit = vectors[rated] / np.linalg.norm(vectors[rated], axis=1, keepdims=True)
    return np.mean((np.abs(ratings[rated] - ratings[rated, None]) / 2 + (unit @ unit.T + 1) / 2 - 1) ** 2)


@pytest.mark.parametrize("mode", ["skip-gram", "cbow", "dm", "concat", "ordered", "dbow", "dbow-words", "ngrams-dot"])
@pytest.mark.parametrize("binary", [False, True])
def test_the_regulariser_lowers_its_mean_over_rated_pairs(news, mode, binary):
    vader = Lexicon.read("vader")
    lexicon = {word: np.sign(rating) for word, rating in vader.items()} if binary else vader

    def train(weight):
        if mode in MODES:
            return Doc2Vec(tagged(news), lexicon=lexicon, affect_weight=weight, **SMALL, **MODES[mode])
        return Word2Vec(news, sg=int(mode == "skip-gram"), lexicon=lexicon, affect_weight=weight, **SMALL)

    idle, acting = train(0), train(None)
    assert acting.affect_weight == 0.12
    assert acting.losses[-1]["polarity"] < idle.losses[-1]["polarity"]
    penalties = [mean_penalty(m, m.syn1neg if mode in ("dbow", "ngrams-dot") else m.wv.vectors) for m in (acting, idle)]
    assert penalties[0] < penalties[1]


def test_the_corpus_gets_the_rest_of_the_weight():
    texts = [["good", "film", "indeed"]] * 50  # one rated word makes no pair
    options = {"sg": 1, "sample": 0, "vector_size": 4, "workers": 1, "min_alpha": 0}
    weighted = Word2Vec(texts, alpha=0.02, lexicon="vader", objective="polarity", affect_weight=0.75, **options)
    np.testing.assert_allclose(weighted.wv.vectors, Word2Vec(texts, alpha=0.005, lexicon=None, **options).wv.vectors)


def test_it_needs_no_relations_and_so_no_english():
    texts = [["der", "film", "war", word] for word in ("herrlich", "schlecht")] * 200
    model = Word2Vec(texts, sg=1, sample=0, lexicon={"herrlich": 1, "schlecht": -1}, affect_weight=0.9, **SMALL)
    assert model.wv.similarity("herrlich", "schlecht") < 0


@pytest.mark.parametrize("options", [{"affect_weight": 1}, {"affect_weight": -0.1}, {"hs": 1, "negative": 0}])
def test_it_refuses_what_it_cannot_do(options):
    with pytest.raises(ValueError, match=r"below 1|negative above 0"):
        Word2Vec(objective="polarity", **options)
