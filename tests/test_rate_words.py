import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from toy_corpora import NEGATIVE, POSITIVE, SEEDS, reviews

from gensim_affect import Lexicon, Word2Vec
from gensim_affect.affect import space as spaces
from gensim_affect.affect.moves import sweep
from gensim_affect.affect.space import Space, unit
from gensim_affect.lexicon.lemmas import lemma_of, possible_inflections
from gensim_affect.lexicon.wordnet import WordNet

TEXTS, _ = reviews()
SMALL = {"vector_size": 20, "workers": 1, "sg": 1, "sample": 0}


@pytest.fixture(scope="module")
def wordnet():
    return WordNet()


def test_the_table_has_every_word_and_the_model_does_not_change():
    model = Word2Vec(TEXTS, lexicon=SEEDS, **SMALL)
    before, table = model.wv.vectors.copy(), model.rate_words()
    assert list(table.index) == model.wv.index_to_key
    assert table.valence[table.rated].to_dict() == pytest.approx(SEEDS)
    assert table["count"]["pos3"] == sum(text.count("pos3") for text in TEXTS)
    assert abs(table.valence.filter(like="topic").mean()) < 0.05
    assert np.array_equal(np.sign(table.valence), np.sign(before[:, -1]))
    assert np.array_equal(model.wv.vectors, before)


def test_accuracy_is_high_for_true_ratings():
    lexicon = dict.fromkeys(POSITIVE, 0.5) | dict.fromkeys(NEGATIVE, -0.5)
    accuracy = Word2Vec(TEXTS, lexicon=lexicon, **SMALL).rate_words().attrs["accuracy"]["valence"]
    assert (accuracy["words"], accuracy["sign_agreement"]) == (80, 1)
    assert accuracy["correlation"] > 0.9


def test_accuracy_says_which_words_it_holds_for(news):
    model = Word2Vec(news, lexicon="hu-liu", **SMALL)
    accuracy = model.rate_words().attrs["accuracy"]["valence"]
    assert "100% of which are polar" in accuracy["holds_for"]
    assert accuracy["corpus_correlation"] < accuracy["correlation"] - 0.1  # WordNet knows more than 300 texts do


def test_accuracy_is_nil_for_random_ratings_even_after_more_training(news):
    rng = np.random.default_rng(0)
    model = Word2Vec(news, lexicon={word: rng.uniform(-1, 1) for text in news for word in text}, **SMALL)
    model.wv.vectors_lockf[:] = 0  # so that the finished vectors are all there is to predict from
    model.train(news, total_examples=len(news), epochs=1)
    assert abs(model.rate_words().attrs["accuracy"]["valence"]["correlation"]) < 0.1


def test_no_accuracy_is_claimed_where_it_cannot_be_honest():
    assert Word2Vec(TEXTS, lexicon=SEEDS, objective="polarity", **SMALL).rate_words().attrs["accuracy"] is None
    few = Word2Vec(TEXTS, lexicon={"pos1": 1, "neg1": -1}, **SMALL).rate_words()
    assert np.isnan(few.attrs["accuracy"]["valence"]["correlation"])


def test_a_lexicon_of_mostly_one_sign_leaves_ordinary_words_neutral():
    table = Word2Vec(TEXTS, lexicon=dict.fromkeys(NEGATIVE[:20], -1), **SMALL).rate_words().valence
    assert table[NEGATIVE[20:]].mean() < -0.5
    assert abs(table.filter(like="topic").mean()) < 0.25


def test_a_graded_lexicon_keeps_its_mean():
    rng = np.random.default_rng(0)
    lexicon = {f"topic{topic}_{n}": rng.normal(-0.2, 0.15) for topic in range(4) for n in range(25)}
    table = Word2Vec(TEXTS, lexicon=lexicon, **SMALL).rate_words()
    assert table.valence[~table.rated].mean() == pytest.approx(-0.2, abs=0.07)


def test_rare_words_do_not_crowd_the_extremes(news, wordnet):
    table = Word2Vec(news, min_count=1, relations=None, **SMALL).rate_words()
    # A rare form of a frequent word has good evidence.
    related = {each for word in table.index if (lemma := lemma_of(word, wordnet)) for each in (word, lemma)}
    table = table[~table.rated & ~table.index.isin(related)]
    assert (table["count"] <= 2).mean() > 0.6
    assert (table["count"][table.valence.abs().nlargest(100).index] <= 2).mean() < 0.25


def test_english_forms_take_their_lemmas_rating(news):
    forms = ["Killed", "KILLING", "kills", "worse", "happier", "tragedies", "killjoy"]
    lexicon = {"kill": -0.9, "bad": -0.6, "happy": 0.8, "tragedy": -0.7, "killing": -1}
    table = Word2Vec(news + [forms] * 5, lexicon=lexicon, **SMALL).rate_words().loc[forms]
    assert table.valence[table.rated].tolist() == pytest.approx([-0.9, -1, -0.9, -0.6, 0.8, -0.7])


LEMMAS = {
    "wines": "wine", "wares": "ware", "robes": "robe", "robed": "robe", "women": "woman", "hoped": "hope",
    "hopped": "hop", "stared": "stare", "Crashes": "crash", "saw": "see", "lives": "life", "worse": "bad",
    "bored": "bore", "mice": "mouse", "ground": None, "news": None, "number": None, "evening": None, "seed": None,
    "specimen": None, "this": None, "does": None, 7: None,
}  # fmt: skip


def test_the_likelier_english_lemma_wins(wordnet):
    assert {word: lemma_of(word, wordnet) for word in LEMMAS} == LEMMAS


def test_every_form_is_among_its_lemmas_possible_inflections(wordnet, news):
    lemmas = {word: lemma for text in news for word in text if (lemma := lemma_of(word, wordnet))}
    assert len(lemmas) > 1000
    assert lemmas.keys() <= possible_inflections(set(lemmas.values()), wordnet)


@pytest.mark.parametrize("relations", ["auto", None])
def test_a_rated_word_lends_nothing_to_a_stranger(news, relations):
    corpus = news + [["wines", "wares", "robes", "wins"]] * 5
    lexicon = dict.fromkeys(["win", "war", "rob"], -1)
    table = Word2Vec(corpus, lexicon=lexicon, relations=relations, **SMALL).rate_words()
    assert table.rated[["wines", "wares", "robes", "wins"]].tolist() == [False, False, False, True]


def test_another_languages_endings_are_learnt_unless_they_reverse_the_feeling():
    rng = np.random.default_rng(0)
    stems = {word: "".join(rng.choice(list("bdfgkmptaiu"), 6)) for word in POSITIVE + NEGATIVE}
    endings = ["", "e", "en", "los"]
    texts = [[stems[word] + rng.choice(endings) if word in stems else word for word in text] for text in TEXTS]
    lexicon = {stems[word]: rating for word, rating in SEEDS.items()}
    lexicon |= {stems[word] + end: -0.5 * (end == "los") or 0.8 for word in POSITIVE[:3] for end in endings}
    table = Word2Vec(texts, lexicon=lexicon, **SMALL).rate_words()
    assert table.rated[[stems["neg7"] + ending for ending in endings]].tolist() == [True, True, True, False]
    assert table.valence[stems["neg7"] + "en"] == pytest.approx(-0.8)


def test_a_model_that_cannot_rate_says_why():
    with pytest.raises(ValueError, match="no lexicon"):
        Word2Vec(TEXTS[:50], lexicon=None, **SMALL).rate_words()
    with pytest.raises(RuntimeError, match="train"):
        Word2Vec(lexicon=Lexicon(SEEDS)).rate_words()


@given(st.integers(2, 30), st.integers(2, 9), st.integers(0, 999))
def test_a_space_equals_plain_numpy_in_any_chunks(count, width, seed):
    rng = np.random.default_rng(seed)
    vectors, weights = rng.normal(size=(count, width + 1)).astype(np.float32), rng.normal(size=(3, count))
    expected = unit(unit(vectors[:, :width]) - unit(vectors[:, :width]).mean(axis=0))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(spaces, "CHUNK_ROWS", 4)
        space, rows = Space(vectors, None, width), np.arange(count)
    assert space.directions(rows) == pytest.approx(expected, abs=1e-3)
    assert space.mix(sparse.csr_array(weights)) == pytest.approx(weights @ expected, abs=1e-2)
    assert space.vectors_along(rows, expected) == pytest.approx(vectors[:, :width], abs=1e-3)


@pytest.mark.parametrize("rate", [0.3, -0.7])
def test_a_sweep_follows_a_plain_loop(rate):
    rng = np.random.default_rng(0)
    directions, weights = unit(rng.normal(size=(12, 3)).astype(np.float32)), np.triu(rng.random((12, 12)), 1) / 12
    expected = directions.copy()
    for row, column in zip(*weights.nonzero(), strict=True):
        own, other = directions[row], directions[column]
        if (shortfall := 0.2 - own @ other) * rate > 0:
            expected[row] += weights[row, column] * rate * abs(shortfall) * (other - own) / np.linalg.norm(other - own)
    sweep(directions, sparse.csr_array(weights), 0.2, np.full(12, rate, np.float32))
    assert directions == pytest.approx(unit(expected), abs=1e-5)
