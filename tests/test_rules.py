"""TextRater with no corpus."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gensim_affect import Lexicon, TextRater
from gensim_affect.lexicon.default import group_terms


@pytest.fixture(scope="module")
def rater():
    return TextRater().fit([])


def valence(rater, *texts):
    return rater.rate(texts).valence.tolist()


@pytest.mark.parametrize(
    ("label", "texts"),
    [
        ("positive", ["Not bad", "It never disappoints", "no complaints", "I can't wait!", "couldn't be happier"]),
        ("positive", ["Clumsy at first, but lovely.", "goooood", "Wonderfull", "well-made", "thanks:)", "👍🏽"]),
        (
            "negative",
            [
                "not good",
                "I dont like it",
                "doesnt work",
                "It isn\u2019t great",
                "it does n't work",
                "wasn 't fun",
                "#fail",
            ],
        ),
        ("negative", ["Lovely colour, but it broke.", "dissapointed", "horirble", "I can't go :(", "#neveragain"]),
        ("neutral", ["", "the", "We land at 5:30 (gate 8).", "Greta met Palin", "@united", "wines and wares"]),
        ("neutral", ["see https://great.com/best", "mail love@happy.org", "www.awful.net", "a &gt; b<br />", "(50%)"]),
    ],
)
def test_plain_texts_get_their_label(rater, label, texts):
    assert dict(zip(texts, rater.predict(texts), strict=True)) == dict.fromkeys(texts, label)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("I would recommend it", "positive"),
        ("I would not recommend it", "negative"),
        ("I would never recommend it", "negative"),
        ("I will not be back", "negative"),
        ("It does not work as described", "negative"),
        ("I have never been so disappointed", "negative"),
        ("I have never been so happy", "positive"),
        ("Never had such bad service", "negative"),
        ("It is nothing short of amazing", "positive"),
        ("It is nothing short of terrible", "negative"),
        ("I cannot believe how bad it is", "negative"),
        ("It never fails to impress", "positive"),
        ("I cannot thank you enough", "positive"),
        ("I don't think that this is a very good product", "negative"),
    ],
)
def test_the_verdicts_of_reviews_get_their_label(rater, text, label):
    assert rater.predict([text]).tolist() == [label]


def test_a_contraction_is_rated_as_its_full_form_is(rater):
    texts = [entry for entry in Lexicon.read("auto") if "n't" in entry]
    texts += ["it isn't too bad", "it wasn't working", "I wouldn't trust it", "I couldn't find anything good"]
    full = [text.replace("can't", "can not").replace("won't", "will not").replace("n't", " not") for text in texts]
    assert valence(rater, *full) == valence(rater, *texts)
    assert rater.predict(["It could not be better", "It could not be worse"]).tolist() == ["positive", "negative"]


def test_a_users_phrase_is_reached_however_its_negation_is_written():
    rater = TextRater({"not included": -0.5, "do not miss": 0.6, "can't lose": 0.4, "cannot lose": 0.8}).fit([])
    assert rater.predict(["It wasn't included", "Dont miss it"]).tolist() == ["negative", "positive"]
    short, full = valence(rater, "can't lose", "cannot lose")
    assert 0 < short < full


@pytest.mark.parametrize(
    "apostrophe", ["\u2019", "\u02bc", "\xb4", "`", ";", "?", "\xe2\u20ac\u2122", "&#39;", "\\'", ""]
)
def test_a_damaged_apostrophe_keeps_its_negation(rater, apostrophe):
    damaged, whole = valence(rater, f"I don{apostrophe}t like it", "I don't like it")
    assert damaged == whole == valence(rater, "I do'nt like it")[0] < 0


@pytest.mark.parametrize("gap", [" - ", "--", " \u2014 ", "\n", "<br />", "</p><p>", "\\n", "\\r\\n", "_x000D_"])
def test_a_dash_or_a_line_end_stops_a_negator(rater, gap):
    assert valence(rater, f"No ads{gap}great") == valence(rater, "No ads, great")
    assert rater.predict([f"No ads{gap}great", "not-great", "not <b>great</b>"]).tolist() == [
        "positive",
        *2 * ["negative"],
    ]


@pytest.mark.parametrize("word", ["terri\ufb01c", "ter\xadrific", "_terrific_", "\uff54errific", "\U0001d42derrific"])
def test_typography_does_not_hide_a_word(rater, word):
    assert valence(rater, word) == valence(rater, "terrific")


def test_negated_praise_is_hedged_as_blame_is(rater):
    plain, hedged = np.reshape(valence(rater, "awful", "never good", "if awful", "if never good"), (2, 2))
    assert (hedged / plain > 0.75).all()


@pytest.mark.parametrize("word", ["good", "bad"])
@pytest.mark.parametrize("stronger", ["very {}", "{}!", "it is {upper}", "{stretched}"])
def test_emphasis_strengthens_a_rating(rater, word, stronger):
    text = stronger.format(word, upper=word.upper(), stretched=word[:2] + 3 * word[1] + word[2:])
    plain, emphasised = valence(rater, word, text)
    assert emphasised / plain > 1.1


@pytest.mark.parametrize("weaker", ["slightly good", "it would be good", "is it good?", "although good", "good but"])
def test_hedges_weaken_praise(rater, weaker):
    plain, hedged = valence(rater, "good", weaker)
    assert 0 < hedged < 0.9 * plain


def test_a_negator_stops_at_the_end_of_its_clause(rater):
    assert rater.explain("No, it is good").set_index("word").share["good"] > 0
    assert rater.explain("no reply to my complaint").share.max() <= 0


@pytest.mark.parametrize("name", ["vader", "hu-liu"])
def test_every_entry_of_a_published_lexicon_is_reached_from_raw_text(name):
    lexicon = Lexicon.read(name)
    entries = [entry for entry in lexicon if lexicon[entry]]
    ratings = TextRater(name).fit([]).rate([f"it is {entry} today" for entry in entries]).valence
    assert [entry for entry, rating in zip(entries, ratings, strict=True) if rating * lexicon[entry] <= 0] == []


def test_a_phrase_is_reached_however_it_is_joined():
    rater = TextRater({"Human Rights": 0.8, "rights": -0.5, "c++": -0.6}).fit([])
    ratings = valence(rater, "human rights", "Human-rights", ["human_rights"], ["human", "rights"], "#HumanRights")
    assert ratings == [ratings[0]] * 5
    assert ratings[0] > 0 > max(valence(rater, "human. Rights", "I use C++."))


def test_naming_a_group_is_neutral(rater):
    groups = sorted(group_terms())
    ratings = valence(rater, *(f"They are {group}." for group in groups))
    assert [group for group, rating in zip(groups, ratings, strict=True) if rating] == []


def test_a_users_rating_of_a_group_stands():
    assert valence(TextRater(Lexicon.read("auto") | {"disabled": -0.5}).fit([]), "my card is disabled")[0] < -0.3


def test_users_give_negators_for_their_language():
    lexicon = {"agréable": 0.6, "mauvais": -0.6, "ennuyeux": -0.5}
    texts = ["pas agréable", "pas du tout mauvais", "très agréables", "bof 😡"]
    assert np.sign(valence(TextRater(lexicon, negators=["pas", "pas du tout"]).fit([]), *texts)).tolist() == [
        -1,
        1,
        1,
        -1,
    ]
    with pytest.raises(ValueError, match="list of words"):
        TextRater(lexicon, negators="pas").fit([])


def test_a_spanish_lexicon_brings_spanish_cues():
    rater = TextRater({"bueno": 0.6, "malo": -0.6, "feliz": 0.8, "aburrido": -0.5}).fit([])
    assert rater.predict(["no es buena", "aburrida, pero muy buena"]).tolist() == ["negative", "positive"]


def test_norms_of_mildly_pleasant_words_do_not_make_every_text_positive():
    ratings = np.random.default_rng(0).normal(0.06, 0.3, 1000).clip(-1, 1)
    norms = {f"w{number}": rating for number, rating in enumerate(ratings)} | {"table": 0.18, "joy": 0.9, "pain": -0.8}
    assert np.sign(valence(TextRater(norms).fit([]), "table " * 50, "joy", "table pain")).tolist() == [0, 1, -1]


def test_each_selected_dimension_is_rated():
    norms = Lexicon({"calm": {"valence": 0.5, "arousal": -0.8}, "furious": {"valence": -0.8, "arousal": 0.9}})
    rater = TextRater(norms.select("arousal", "valence")).fit([])
    table = rater.rate(["calm", "furious"])
    assert np.sign(table[["arousal", "valence"]]).to_numpy().tolist() == [[-1, 1], [1, -1]]
    assert table.label.tolist() == ["positive", "negative"]
    assert rater.explain("calm", "arousal").share.sum() == pytest.approx(table.arousal[0])


@given(st.lists(st.text() | st.text(":;-()'#@&<>./ab3 \n"), max_size=4))
def test_any_strings_get_bounded_ratings_that_ignore_their_batch(rater, texts):
    together = valence(rater, *texts)
    assert together == [valence(rater, text)[0] for text in texts]
    assert all(-1 <= rating <= 1 for rating in together)
