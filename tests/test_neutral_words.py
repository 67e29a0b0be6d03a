"""What the default objective leaves alone."""

import pickle

import numpy as np
import pytest
from gensim.models import KeyedVectors

from gensim_affect import GloVe, Lexicon, TextRater, Word2Vec, rate_words, specialise
from gensim_affect.affect.space import Space, unit
from gensim_affect.lexicon.neutral import listed_names

SMALL = {"vector_size": 20, "workers": 1}
NEUTRAL = [
    "disabled", "homosexual", "black", "christian", "muslims", "women", "woman's", "elderly", "refugees", "nuns",
    "african-american", "jamal", "emily", "Jamal", "iraq", "nigerians", "china", "the", "of", "couldn't", "it's",
    "2008", "3.5", "eur2m", "1st", "million", "january", "march", ",",
]  # fmt: skip


@pytest.fixture(scope="module")
def slander(news):
    """Every neutral word keeps the worst of company, and so does an ordinary one."""
    return news + [["terrible", word, "awful", "horrible"] for word in [*NEUTRAL, "clatter"]] * 30


@pytest.fixture(scope="module")
def plain(news):
    return Word2Vec(news, sg=1, lexicon=None, epochs=15, **SMALL).wv


@pytest.mark.parametrize("kind", [Word2Vec, GloVe])
@pytest.mark.parametrize("relations", ["auto", None, "wordnet-all"])
def test_people_names_and_grammar_are_neutral_whatever_the_corpus_says(slander, kind, relations):
    model = kind(slander, relations=relations, **SMALL)
    ratings = model.rate_words().valence
    assert ratings[NEUTRAL].to_dict() == dict.fromkeys(NEUTRAL, 0)
    assert not model.wv[NEUTRAL][:, -1].any()
    assert ratings["clatter"] != 0


def test_a_users_rating_stands_and_reaches_the_plural(slander):
    model = Word2Vec(slander, lexicon=Lexicon.read("auto") | {"muslim": 0.5, "january": -0.5}, **SMALL)
    assert model.rate_words().valence[["muslims", "january", "christian"]].tolist() == [0.5, -0.5, 0]
    assert model.wv["muslims"][-1] > 0 > model.wv["january"][-1]


def test_a_word_without_affect_stays_where_the_corpus_put_it(plain):
    ratings = rate_words(plain).valence
    is_moved = (specialise(plain).vectors != plain.vectors)[:, :-1].any(axis=1)
    assert not is_moved[ratings.abs() < 0.1].any()
    assert is_moved[ratings.abs() > 0.5].mean() > 0.8
    is_moved = (specialise(plain, relations="wordnet-all").vectors != plain.vectors)[:, :-1].any(axis=1)
    assert is_moved[ratings.abs() < 0.1].mean() > 0.5


def test_antonyms_part_only_if_they_feel_opposite():
    words = ["man", "woman", "north", "south", "good", "bad", "buy", "sell", *(f"w{n}" for n in range(40))]
    rng = np.random.default_rng(0)
    wv = KeyedVectors(30)
    wv.add_vectors(words, rng.normal(size=(24, 30)).repeat(2, axis=0) + 0.2 * rng.normal(size=(48, 30)))
    after = specialise(wv, {"good": 0.7, "bad": -0.7, "buy": 0.5, "sell": 0.5}, relations="wordnet")
    assert min(after.similarity(*pair) for pair in [("man", "woman"), ("north", "south"), ("buy", "sell")]) > 0.85
    assert after.similarity("good", "bad") < 0.2


def test_a_name_that_no_list_has_is_told_by_its_vector():
    names = [*sorted(listed_names())[:50], "zvonko"]
    ordinary = [word for word, rating in Lexicon.read("hu-liu").items() if rating < 0 and word.isalpha()][:200]
    rng = np.random.default_rng(0)
    wv = KeyedVectors(10)
    wv.add_vectors(names, rng.normal(size=(len(names), 10)) + 6 * np.eye(10)[0])
    wv.add_vectors([*ordinary, "suxxor"], rng.normal(size=(201, 10)) - 6 * np.eye(10)[0])
    ratings = rate_words(wv).valence
    assert ratings["zvonko"] == 0 != ratings["suxxor"]


def test_a_word_that_is_commoner_with_a_capital_is_a_name(news):
    corpus = news[:20] + [["terrible", "Zorn", "awful", "Clatter"]] * 30
    ratings = Word2Vec(corpus, min_count=30, relations="wordnet", **SMALL).rate_words().valence
    assert ratings["Zorn"] == 0 != ratings["Clatter"]


def test_numbers_are_neutral_in_any_language_unless_they_are_the_words():
    spanish = [["pésimo", "2008", "horrible", "aburrido"], ["genial", "maravilloso", "estupendo"]] * 20
    ratings = Word2Vec(spanish, lexicon={"pésimo": -1, "genial": 1}, **SMALL).rate_words().valence
    assert ratings["2008"] == 0 != ratings["aburrido"]
    ids = [["1", "2", "3"], ["4", "5", "6"]] * 20
    assert Word2Vec(ids, lexicon={"1": -1, "4": 1}, **SMALL).rate_words().valence.all()


def test_a_connotation_rates_a_word_and_no_text(news):
    corpus = news + [["puppy", "puppies", "funeral"]] * 5
    lexicon = pickle.loads(pickle.dumps(Lexicon.read("auto") | {"Funeral": 0.25}))
    ratings = Word2Vec(corpus, lexicon=lexicon, **SMALL).rate_words().valence
    assert ratings[["puppy", "puppies", "funeral"]].tolist() == pytest.approx([0.45, 0.45, 0.25])
    assert TextRater().fit([]).rate(["A puppy"]).valence[0] == 0


def test_a_wide_space_is_narrowed_and_keeps_its_cosines():
    rng = np.random.default_rng(0)
    space = Space((rng.normal(size=(80, 20)) @ rng.normal(size=(20, 5000))).astype(np.float32), None, 5000)
    wide, narrow = (unit(each.directions(slice(None))) for each in (space, space.narrowed))
    assert narrow.shape[1] <= 80
    assert narrow @ narrow.T == pytest.approx(wide @ wide.T, abs=0.02)


def test_unrated_words_of_a_small_corpus_lean_neither_way(news):
    assert abs(Word2Vec(news, **SMALL).rate_words().query("not rated and valence != 0").valence.median()) < 0.06


def test_a_raters_field_lexicon_leaves_people_neutral_and_numbers_faint(slander):
    ratings = TextRater().fit(slander + [["lovely", "great"]] * 900).rate_words().valence
    assert not ratings[["january", "black", "jamal"]].any()
    assert (ratings[["2008", "million", "1st"]] > ratings["clatter"] / 2).all()
    assert ratings["clatter"] < 0
