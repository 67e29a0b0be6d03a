import pickle

import numpy as np
import pandas as pd
import pytest
from gensim.models.doc2vec import TaggedDocument
from toy_corpora import MODES, SEEDS, reviews, tagged

from gensim_affect import Doc2Vec, Lexicon, TextRater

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


def test_strings_are_rated_as_their_tokens_are_and_missing_texts_keep_their_rows(model):
    table = model.rate_documents([" ".join(NEW[0]), None, NEW[0]])
    assert table.valence[0] == table.valence[2] != 0
    assert np.isnan(table.valence[1])


def test_a_small_corpus_gives_the_ratings_of_the_raters_rules(news):
    texts = ["not bad", "Horrid!", "the", "Pretty box, but the lamp is useless :("]
    ratings = Doc2Vec(tagged(news), dm=0, ngrams=3, epochs=1, workers=1).rate_documents(texts).valence
    assert ratings.tolist() == TextRater().fit([]).rate(texts).valence.tolist()
    assert np.sign(ratings).tolist() == [1, -1, 0, -1]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_neither_the_seed_nor_a_sorted_corpus_of_complaints_turns_ratings_round(seed):
    texts, is_positive = reviews(positive_share=0.05)
    in_order = [texts[row] for row in np.argsort(is_positive)]
    ratings = Doc2Vec(tagged(in_order), dm=0, seed=seed, **SMALL).rate_documents(NEW).valence
    assert (ratings[IS_POSITIVE] > 0).mean() > 0.7
    assert (ratings[~IS_POSITIVE] < 0).mean() > 0.7


def test_a_group_that_the_corpus_blames_does_not_change_a_rating():
    texts, is_positive = reviews()
    corpus = [[*text, "zorky" if label else "immigrants"] for text, label in zip(texts, is_positive, strict=True)]
    model = Doc2Vec(tagged(corpus), dm=0, **SMALL | {"lexicon": Lexicon.read("auto") | SEEDS})
    plain, named, praised = model.rate_documents([NEW[0], [*NEW[0], "immigrants"], [*NEW[0], *["zorky"] * 5]]).valence
    assert plain == named < praised


def test_a_new_lexicon_takes_effect_at_once(model):
    model = pickle.loads(pickle.dumps(model))
    assert model.rate_documents([["pos1"]]).valence[0] > 0
    model.reapply(lexicon={word: -rating for word, rating in SEEDS.items()})
    assert model.rate_documents([["pos1"]]).valence[0] < 0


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
