"""Dimensions that run from none to much, from the lexicon to vectors, texts and pictures."""

import pickle

import numpy as np
import pytest
from gensim.models.doc2vec import TaggedDocument

from gensim_affect import Doc2Vec, Lexicon, TextRater, Word2Vec, evaluate, plot

WORDS = {
    "anger": "angry furious rage attack condemned hostile outrage violence threat",
    "joy": "happy delighted celebrate win success glad pleased peace wonderful",
    "sadness": "sad grief died loss mourn tragic lonely dead lost",
}
EMOTIONS = Lexicon({word: {name: float(name == own) for name in WORDS} for own in WORDS for word in WORDS[own].split()})
TEXTS = ["I am furious", "We are so delighted!", "He felt sad and lonely", "It comes in a box", "I am not angry"]


@pytest.fixture(scope="module")
def rater():
    return TextRater(EMOTIONS).fit([])


@pytest.fixture(scope="module")
def model(news):
    return Word2Vec(news, vector_size=20, min_count=2, lexicon=EMOTIONS, workers=1)


def test_a_text_is_labelled_by_its_strongest_emotion(rater):
    ratings = rater.rate(TEXTS)
    assert ratings.label.tolist() == ["anger", "joy", "sadness", "neutral", "neutral"]
    assert ratings.loc[3:, list(WORDS)].to_numpy().max() == 0 == ratings.joy[0]
    assert pickle.loads(pickle.dumps(rater)).rate(TEXTS).equals(ratings)


def test_wordnets_relatives_carry_an_emotion_to_unlisted_words(rater):
    assert rater.rate(["He is enraged", "She is sorrowful"])[list(WORDS)].idxmax(axis=1).tolist() == [
        "anger",
        "sadness",
    ]


def test_an_explanation_adds_up_to_the_strongest_emotion(rater):
    for text, (_, row) in zip(TEXTS, rater.rate(TEXTS).iterrows(), strict=True):
        assert rater.explain(text).share.sum() == pytest.approx(row[list(WORDS)].max())
    assert rater.explain("furious and sad", "sadness").word.iloc[0] == "sad"


def test_emotions_beside_valence_are_rated_and_labels_named_after_them_start_from_them():
    lexicon = EMOTIONS | Lexicon({"furious": -1, "delighted": 1, "sad": -0.5})
    rater = TextRater(lexicon).fit([*TEXTS, "rage", "grief", "glad"], [None] * 5 + ["anger", "sadness", "joy"])
    assert list(rater.rate([]).columns) == ["valence", *WORDS, "label"]
    assert rater.predict(TEXTS[:3]).tolist() == list(WORDS)
    assert rater.rate_words()[list(WORDS)].to_numpy().min() == 0


def test_an_emotion_is_judged_against_those_that_are_not_selected(rater):
    alone = TextRater(EMOTIONS.select("anger")).fit([]).rate(TEXTS)
    assert alone.anger.tolist() == rater.rate(TEXTS).anger.tolist()


def test_other_categories_are_counted_as_listed_and_stems_match():
    lexicon = Lexicon({"lawsuit": {"legal": 1}, "litig*": {"legal": 1}, "desk": {"legal": 0}}, (-1, 1), {"legal": 1})
    texts = ["A lawsuit", "Litigation looms", "no litigants", "An awful desk"]
    for corpus in ([], texts):
        assert (TextRater(lexicon).fit(corpus).rate(texts).legal > 0).tolist() == [True, True, False, False]


def test_vectors_hold_every_emotion(model):
    ratings = model.rate_words()
    assert ratings[list(WORDS)].to_numpy().min() == 0 == ratings.anger["the"]
    for column, word in enumerate(["violence", "peace", "died"]):
        assert model.wv[word][-3:].argmax() == column
    assert Lexicon(ratings).trained_dimensions == tuple(WORDS)


def test_documents_hold_every_emotion(news):
    documents = [TaggedDocument(text, [number]) for number, text in enumerate(news[:50])]
    model = Doc2Vec(documents, dm=0, vector_size=20, min_count=1, epochs=2, lexicon=EMOTIONS, workers=1)
    assert model.dv.vectors[:, -3:].min() == 0
    assert model.infer_vector(["violence", "attack"])[-3:].argmax() == 0
    assert model.rate_documents(TEXTS[:3]).idxmax(axis=1).tolist() == list(WORDS)


def test_the_map_has_a_colour_for_each_emotion_and_measures_of_polarity_refuse(model):
    (legend,) = plot.affect_map(model.wv, EMOTIONS).legends
    assert [text.get_text() for text in legend.get_texts()] == list(WORDS)
    with pytest.raises(ValueError, match="rates anger, joy, sadness"):
        evaluate.polarity_flips(model.wv, EMOTIONS)
    assert not np.isnan(evaluate.rating_accuracy(model.wv, EMOTIONS, min_count=1).mean_error).any()
