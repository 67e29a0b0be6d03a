import pickle

import numpy as np
import pandas as pd
import pytest
from gensim.models.doc2vec import TaggedDocument
from toy_corpora import MODES, SEEDS, reviews, tagged

from gensim_affect import Doc2Vec
from gensim_affect.propagation.texts import fit_scale

SMALL = {"vector_size": 20, "workers": 1, "sample": 0, "epochs": 30, "lexicon": SEEDS}
NEW, IS_POSITIVE = reviews(300, seed=1)
WITHOUT_SEEDS = [[word for word in text if word not in SEEDS] for text in NEW]


@pytest.fixture(scope="module")
def model():
    return Doc2Vec(tagged(reviews()[0]), dm=0, **SMALL)


def accuracy(model, texts):
    return np.mean((model.rate_documents(texts).valence > 0) == IS_POSITIVE)


@pytest.mark.parametrize("share", [0.2, 0.5, 0.8])
def test_zero_stays_neutral_in_a_lopsided_corpus(share):
    model = Doc2Vec(tagged(reviews(positive_share=share)[0]), dm=0, **SMALL)
    ratings = model.rate_documents(NEW).valence
    assert (ratings[IS_POSITIVE] > 0).mean() > 0.8
    assert (ratings[~IS_POSITIVE] < 0).mean() > 0.8


@pytest.mark.parametrize("share", [0.2, 0.5, 0.8])
def test_camps_set_the_neutral_point_whatever_their_sizes_and_the_lexicons_bias(share):
    rng = np.random.default_rng(0)
    signs = np.where(rng.random(5000) < share, 1, -1)
    vectors = rng.normal(size=(5000, 30)).astype(np.float32)
    vectors[:, 0] += 2 * signs
    scores = (0.6 * signs + 0.4 + rng.normal(size=5000)).astype(np.float32)
    ratings = fit_scale(vectors, scores, np.array([1, -1]), may_have_camps=True).rate(vectors, scores)
    assert min((ratings[signs > 0] > 0).mean(), (ratings[signs < 0] < 0).mean()) > 0.96


def test_camps_of_topic_are_not_taken_for_feeling():
    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(5000, 30)).astype(np.float32)
    vectors[:, 1] += rng.choice([-4, 4], 5000)
    scores = (vectors[:, 0] + 0.05 * vectors[:, 1] + rng.normal(size=5000)).astype(np.float32)
    ratings = fit_scale(vectors, scores, np.array([1, -1]), may_have_camps=True).rate(vectors, scores)
    assert np.corrcoef(ratings, vectors[:, 0])[0, 1] > 0.8


@pytest.mark.parametrize("mode", MODES)
def test_every_architecture_rates_texts(mode):
    assert accuracy(Doc2Vec(tagged(reviews()[0]), **SMALL, **MODES[mode]), NEW) > 0.75


def test_a_corpus_of_one_feeling_is_not_cut_in_half():
    model = Doc2Vec(tagged(reviews(positive_share=1)[0]), dm=0, **SMALL)
    assert (model.rate_documents(NEW).valence[IS_POSITIVE] > 0).mean() > 0.7


def test_a_rating_depends_on_nothing_else_in_the_batch(model):
    together = model.rate_documents(NEW).valence.tolist()
    assert [model.rate_documents([text]).valence[0] for text in NEW[:20]] == together[:20]
    assert model.rate_documents(map(iter, reversed(NEW))).valence.tolist() == together[::-1]
    assert pickle.loads(pickle.dumps(model)).rate_documents(tagged(NEW)).valence.tolist() == together
    assert max(map(abs, together)) <= 1


def test_empty_and_unknown_texts_are_neutral(model):
    table = model.rate_documents(pd.Series({"a": [], "b": ["unheard"], "c": ["pos1"] * 30_000}))
    assert np.sign(table.valence).to_dict() == {"a": 0, "b": 0, "c": 1}
    assert model.rate_documents([]).shape == (0, 1)
    with pytest.raises(TypeError, match="list of words"):
        model.rate_documents(["a whole sentence"])


def test_a_file_and_extra_tags_teach_as_much(write):
    texts, _ = reviews()
    from_file = Doc2Vec(corpus_file=write("\n".join(map(" ".join, texts))), dm=0, **SMALL)
    grouped = Doc2Vec([TaggedDocument(text, ["all", f"id{n}"]) for n, text in enumerate(texts)], dm=0, **SMALL)
    assert min(accuracy(from_file, WITHOUT_SEEDS), accuracy(grouped, WITHOUT_SEEDS)) > 0.75


def test_a_small_update_keeps_what_the_corpus_taught(model):
    model = pickle.loads(pickle.dumps(model))
    more = [TaggedDocument(["novel"] * 5 + NEW[0], ["new"])]
    model.rate_documents(NEW[:1])
    model.build_vocab(more, update=True)
    model.train(more, total_examples=1, epochs=model.epochs)
    assert accuracy(model, [["novel", *text] for text in WITHOUT_SEEDS]) > 0.75


def test_too_few_texts_leave_the_words_to_decide():
    model = Doc2Vec(tagged([["pos1", "film"] * 5, ["neg1", "film"] * 5]), **SMALL)
    assert np.sign(model.rate_documents([["pos1", "film"], ["neg1"], ["film"]]).valence).tolist() == [1, -1, 0]
