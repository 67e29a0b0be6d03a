"""The rating in a document vector's last coordinate."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from gensim.models.doc2vec import TaggedDocument
from toy_corpora import SEEDS, reviews, tagged

from gensim_affect import Doc2Vec, Lexicon

TEXTS, _ = reviews(300)
SMALL = {"vector_size": 20, "workers": 1, "dm": 0, "lexicon": SEEDS}
SAVED = Path(__file__).parent / "saved"
RELEASED_VECTOR = [-0.2526, -0.09011, -0.39422, -0.30431]
FORMAT_4_VECTOR = [-0.2526, -0.09011, -0.39422, 0.05213]


def trained(**options):
    return Doc2Vec(tagged(TEXTS), **SMALL | options)


def test_negation_counts_and_a_text_without_sentiment_has_none(news):
    texts = [["very", "good", "news"], ["not", "good", "news"], ["the", "muslim", "man"], ["unheard"]]
    model = Doc2Vec(tagged(news + texts[:3] * 5), dm=0, vector_size=20, workers=1)
    vectors = model.infer_vectors(texts)
    assert np.sign(vectors[:, -1]).tolist() == [1, -1, 0, 0]
    assert np.sign(model.dv.vectors[-3:, -1]).tolist() == [1, -1, 0]
    assert not vectors[3].any()


def test_the_coordinate_follows_its_formula_for_trained_and_inferred_vectors():
    model = trained(affect_weight=2)
    centre = model.dv.vectors[:, :-1].mean(axis=0)
    values = [np.array([SEEDS.get(word, 0) for word in text]) for text in TEXTS]
    ratings = np.tanh([value.sum() / np.sqrt(value @ value + 1) for value in values])
    for vectors in (model.dv.vectors, model.infer_vectors(TEXTS, workers=2)):
        distances = np.linalg.norm(vectors[:, :-1] - centre, axis=1)
        assert vectors[:, -1] == pytest.approx(0.3 * 2 * distances * ratings, abs=1e-5)


def test_inference_is_exact_in_any_batch_and_after_saving():
    model = trained()
    together = model.infer_vectors(TEXTS, workers=2)
    assert np.array_equal([model.infer_vector(text) for text in TEXTS[:20]], together[:20])
    assert np.array_equal(pickle.loads(pickle.dumps(model)).infer_vectors(TEXTS[::-1]), together[::-1])


def test_affect_is_undone_exactly_and_never_piles_up():
    model, plain = trained(), trained(lexicon=None)
    for each in (model, plain):
        each.train(tagged(TEXTS[:50]), total_examples=50, epochs=1)
    assert model.dv.vectors[50:, -1].any()  # the texts that did not come again keep their ratings
    assert np.array_equal(model.to_gensim().dv.vectors, plain.dv.vectors)
    model.reapply(affect_weight=0)
    assert np.array_equal(model.dv.vectors, plain.dv.vectors)
    assert np.array_equal(model.infer_vectors(TEXTS[:5]), plain.infer_vectors(TEXTS[:5]))


def test_another_lexicon_leaves_plain_document_vectors_until_training():
    model, plain = trained(), trained(lexicon=None)
    before = model.dv.vectors[:, -1].copy()
    model.reapply(lexicon={word: -rating for word, rating in SEEDS.items()})
    assert np.array_equal(model.dv.vectors, plain.dv.vectors)
    assert np.array_equal(model.infer_vectors(TEXTS[:5]), plain.infer_vectors(TEXTS[:5]))
    model.train(tagged(TEXTS), total_examples=len(TEXTS), epochs=1)
    assert np.array_equal(np.sign(model.dv.vectors[:, -1]), -np.sign(before))


def test_a_shared_tag_and_a_long_text_get_the_mean_rating():
    documents = [TaggedDocument(["pos1", "film"] * 3, ["fan", "both"]), TaggedDocument(["neg1"] * 25_000, ["both"])]
    dv = Doc2Vec(documents * 2, **SMALL).dv
    assert dv["fan"][-1] > 0 > dv["both"][-1]


def test_each_dimension_gets_a_coordinate():
    lexicon = Lexicon({"pos1": {"valence": 1, "arousal": -1}}, scale=(-1, 1)).select("valence", "arousal")
    assert np.sign(trained(lexicon=lexicon).infer_vector(["pos1", "topic0_1"])[-2:]).tolist() == [1, -1]


def test_a_locked_document_stays():
    model = trained()
    before = model.dv.vectors[:2].copy()
    model.dv.vectors_lockf = (np.arange(len(TEXTS)) > 0).astype(np.float32)
    model.train(tagged(TEXTS), total_examples=len(TEXTS), epochs=1)
    assert (model.dv.vectors[:2] == before).all(axis=1).tolist() == [True, False]


def test_words_stay_near_their_documents_with_dbow_words():
    rng = np.random.default_rng(0)
    words = [word for word, rating in Lexicon.read("vader").items() if word.isalpha() and abs(rating) > 0.7][::6]
    corpus = [rng.choice(rng.choice(words, 4), 16).tolist() for _ in range(150)]
    model = Doc2Vec(tagged(corpus), dm=0, dbow_words=1, vector_size=48, sample=0, epochs=40, workers=1)

    def hits():
        nearest = {word: model.dv.most_similar([model.wv[word]]) for word in model.wv.index_to_key}
        return np.mean([word in corpus[tag] for word, found in nearest.items() for tag, _ in found])

    with_affect = hits()
    model.reapply(affect_weight=0)
    assert with_affect > hits() - 0.03 > 0.5


@pytest.mark.usefixtures("numpy_2")
def test_a_released_model_infers_as_it_did_until_it_trains():
    model = Doc2Vec.load(SAVED / "doc2vec-finished-format-3.model")
    trained_vectors = model.dv.vectors.copy()
    for _ in range(2):
        assert model.infer_vector(["good", "film"]) == pytest.approx(RELEASED_VECTOR, abs=1e-4)
        assert np.array_equal(model.dv.vectors, trained_vectors)
        model.reapply()
    model.train(tagged([["good", "fine", "film"], ["bad", "dull", "film"]] * 10), total_examples=20, epochs=1)
    assert np.sign(model.infer_vectors([["good", "film"], ["film"], ["bad"]])[:, -1]).tolist() == [1, 0, -1]


@pytest.mark.usefixtures("numpy_2")
def test_a_model_of_format_4_opens_whole():
    model = Doc2Vec.load(SAVED / "doc2vec-format-4.model")
    assert model.infer_vector(["good", "film"]) == pytest.approx(FORMAT_4_VECTOR, abs=1e-4)
    assert model.dv[0][-1] > 0 > model.dv[1][-1]
    model.reapply(affect_weight=0)
    assert model.infer_vector(["good", "film"]) == pytest.approx(RELEASED_VECTOR, abs=1e-3)
