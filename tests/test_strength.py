"""The lexicon arguments, and the strength term that they switch on."""

import logging
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gensim_affect import Lexicon, Word2Vec
from gensim_affect.affect.objectives.strength import Strength, strengths

SMALL = {"vector_size": 12, "workers": 1, "epochs": 2, "min_count": 1, "objective": "strength"}
RATINGS = {"good": 0.8, "great": 0.9, "bad": -0.8, "awful": -0.9}
PAIRS = [("good", "great"), ("bad", "awful"), ("good", "bad", "antonym"), ("great", "awful", "antonym")]
REVIEWS = [["this", "film", "was", word, "overall"] for word in RATINGS] * 100
GERMAN = [["die", "kinder", "fanden", "das", "gift", word] for word in ("schlecht", "herrlich")] * 9


def warnings(caplog):
    return [record.getMessage() for record in caplog.records if record.levelno == logging.WARNING]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ([0.75], [0.5], 0.75),
        ([-0.75], [-0.5], 0.75),
        ([0.75], [-0.5], -0.625),
        ([0.5], [0], -0.25),
        ([0.75, 1, 0.5], [0.5, -1, 0.5], 0.25),
        ([0.75, np.nan], [0.5, 1], 0.75),
        ([np.nan], [1], 0),
    ],
)
def test_strength_of_a_pair(first, second, expected):
    assert strengths(np.array([first]), np.array([second])) == pytest.approx([expected])


@given(st.floats(-1, 1), st.floats(-1, 1))
def test_strength_is_symmetric_and_bounded(a, b):
    forward, backward, mirrored = strengths(np.array([[a], [b], [-a]]), np.array([[b], [a], [-b]]))
    assert -1 <= forward == backward == mirrored <= 1


def test_only_rated_related_words_of_the_vocabulary_are_partners():
    words = ["film", "bad", "good", "great", "fine"]
    relations = [("synonym", "good", "great", "fine"), ("antonym", "good", "bad"), ("synonym", "bad", "awful")]
    layers = SimpleNamespace(outputs=np.zeros((5, 2), np.float32))
    targets = Strength(Lexicon(RATINGS), relations, words).targets(layers, 2)
    assert [targets.draw(word, 0)[0].tolist() for word in range(5)] == [[], [2], [1, 3], [2], []]
    assert targets.draw(2, 0)[1] == pytest.approx([-0.8, 0.9])


def test_the_term_parts_words_that_share_every_context():
    plain, affect = (Word2Vec(REVIEWS, sg=1, sample=0, lexicon=x, relations=PAIRS, **SMALL).wv for x in (None, RATINGS))
    assert plain.similarity("good", "bad") > 0.95
    assert affect.similarity("good", "bad") < 0.5


@pytest.mark.parametrize("sg", [0, 1])
def test_the_term_is_reported_and_falls_with_its_weight(news, sg):
    idle, acting = (Word2Vec(news, sg=sg, affect_weight=w, compute_loss=True, **SMALL) for w in (0, None))
    assert (acting.objective, acting.affect_weight) == ("strength", 2)
    assert acting.losses[-1]["strength"] < 0.9 * idle.losses[-1]["strength"]
    assert np.array_equal(idle.wv.vectors, Word2Vec(news, sg=sg, lexicon=None, **SMALL).wv.vectors)


@pytest.mark.parametrize("sg", [0, 1])
@pytest.mark.parametrize("size", [1, 2, 50])
@pytest.mark.parametrize("weight", [10, 1000, 1e6])
def test_vectors_stay_small_under_any_weight(news, sg, size, weight):
    rng = np.random.default_rng(0)
    ratings = {word: rng.uniform(-1, 1) for text in news for word in text}  # dense, and full of conflicts
    model = Word2Vec(news, sg=sg, lexicon=ratings, affect_weight=weight, **SMALL | {"vector_size": size})
    assert np.abs(model.wv.vectors).max() < 100


def test_every_form_of_a_lexicon_trains_the_same(write):
    path = write("".join(f"{word}\t{score}\n" for word, score in RATINGS.items()))
    frame = pd.DataFrame({"word": list(RATINGS), "valence": list(RATINGS.values()), "arousal": -0.5})
    first, *others = (
        Word2Vec(REVIEWS, sample=0, lexicon=source, **SMALL).wv.vectors
        for source in (RATINGS, Lexicon(RATINGS), path, str(path), frame)
    )
    assert all(np.array_equal(first, other) for other in others)
    both = Lexicon(frame).select("valence", "arousal")
    assert not np.array_equal(first, Word2Vec(REVIEWS, sample=0, lexicon=both, **SMALL).wv.vectors)


def test_english_gets_the_default_lexicon_and_wordnet_and_coverage_is_logged(news, caplog):
    with caplog.at_level(logging.INFO, "gensim_affect"):
        model = Word2Vec(news, **SMALL)
    assert (model.lexicon, model.relations) == (Lexicon.read("auto"), "wordnet")
    assert f"coverage: {model.lexicon.coverage(model.wv).words} of its {len(model.lexicon)} words" in caplog.text
    assert not warnings(caplog)


def test_german_gets_no_english_affect_even_after_an_english_update(news, caplog):
    model = Word2Vec(GERMAN, **SMALL)
    model.build_vocab(news, update=True)
    assert (model.lexicon, model.relations) == (None, None)
    (warning,) = warnings(caplog)
    assert "English" in warning


def test_a_german_lexicon_needs_its_own_relations():
    options = SMALL | {"lexicon": {"herrlich": 1, "schlecht": -1}, "compute_loss": True, "sample": 0}
    with pytest.raises(ValueError, match="relations="):
        Word2Vec(GERMAN, **options)
    assert Word2Vec(GERMAN, relations=[("herrlich", "schlecht")], **options).losses[0]["strength"] > 0


def test_words_added_by_an_update_join_the_term():
    model = Word2Vec(REVIEWS[::4], sg=1, sample=0, lexicon=RATINGS, relations=PAIRS, compute_loss=True, **SMALL)
    model.build_vocab(REVIEWS, update=True)
    model.train(REVIEWS, total_examples=len(REVIEWS), epochs=1)
    assert model.losses[1]["strength"] == 0 < model.losses[2]["strength"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lexicon": {"herrlich": 1, "schlecht": -1}}, "matches no word"),
        ({"hs": 1, "negative": 0}, "negative above 0"),
        ({"relations": None}, "relations="),
        ({"objective": "strong"}, "must be one of"),
        ({"affect_weight": -1}, "affect_weight"),
        ({"affect_weight": np.nan}, "affect_weight"),
    ],
)
def test_affect_that_cannot_act_is_an_error(options, message):
    with pytest.raises(ValueError, match=message):
        Word2Vec(REVIEWS, **SMALL | options)
