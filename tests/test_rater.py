"""TextRater with a corpus, and with labels."""

import pickle
import pickletools
import re
import textwrap
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from toy_corpora import NEGATIVE, POSITIVE, SEEDS, reviews

from gensim_affect import Lexicon, TextRater
from gensim_affect.corpus import texts as text_lists
from gensim_affect.sentiment.mixture import mixture_axis

TEXTS, IS_POSITIVE = reviews()
NEW, NEW_IS_POSITIVE = reviews(400, seed=1)
NAMES = np.where(IS_POSITIVE, "happy", "cross")
ENDINGS = ["It was lovely and the staff were great.", "The food was awful and the staff were rude."]
FILLERS = ["We came on foot", "Our table was by the window", "It is near the station", "We had the soup"]


def diners(praised, blamed, count=200):
    """English reviews, in which one remark comes only with praise and another only with blame."""
    return [f"{FILLERS[n // 2 % 4]}. {(praised, blamed)[n % 2]}. {ENDINGS[n % 2]}" for n in range(count)]


def accuracy(rater):
    credit = (1 + np.sign(rater.rate(NEW).valence.to_numpy())) / 2
    return (credit[NEW_IS_POSITIVE].mean() + 1 - credit[~NEW_IS_POSITIVE].mean()) / 2


@pytest.fixture(scope="module")
def long_texts():
    """Reviews that are long and many enough to get document vectors."""
    texts, is_positive = reviews(16_000)
    joined = {}
    for label in (True, False):
        tokens = [token for text, own in zip(texts, is_positive, strict=True) if own == label for token in text]
        joined[label] = [tokens[start : start + 96] for start in range(0, len(tokens), 96)]
    return joined[True] + joined[False], [True] * len(joined[True]) + [False] * len(joined[False])


@pytest.fixture(scope="module", params=["no labels", "classes", "numbers", "vectors", "vectors and classes"])
def rater(request, long_texts):
    if request.param.startswith("vectors"):
        texts, labels = long_texts
        some = [label if row % 50 == 0 else None for row, label in enumerate(labels)]
        return TextRater(SEEDS).fit(texts, some if request.param.endswith("classes") else None)
    stars = 1 + 3 * IS_POSITIVE + np.arange(len(TEXTS)) % 2
    return TextRater(SEEDS).fit(TEXTS, {"no labels": None, "classes": NAMES, "numbers": stars}[request.param])


def test_unlabelled_texts_improve_on_the_rules_and_labels_improve_on_those():
    corpora = [([], None), (TEXTS, None), (TEXTS, NAMES)]
    rules, unlabelled, labelled = (accuracy(TextRater(SEEDS).fit(*corpus)) for corpus in corpora)
    assert rules + 0.03 < unlabelled < labelled


@pytest.mark.parametrize("share", [0, 0.03, 0.97, 1])
def test_a_one_sided_corpus_does_not_move_the_neutral_point(share):
    skewed = TextRater(SEEDS).fit(reviews(positive_share=share)[0])
    assert accuracy(skewed) > accuracy(TextRater(SEEDS).fit([])) - 0.03  # the noise of breaking ties


def test_the_order_of_a_corpus_changes_nothing():
    in_order = [TEXTS[row] for row in np.argsort(IS_POSITIVE)]
    ratings = [TextRater(SEEDS).fit(corpus).rate(NEW).valence for corpus in (TEXTS, in_order)]
    assert np.allclose(*ratings, atol=1e-4)


@pytest.mark.parametrize("seed", [2, 3])
def test_long_texts_get_document_vectors_even_when_sorted_by_label(long_texts, seed):
    rater = TextRater(SEEDS, seed=seed).fit(long_texts[0])
    assert "Document vectors part the texts" in rater.summary()
    assert accuracy(rater) > 0.95


@pytest.mark.parametrize("share", [0.2, 0.5, 0.8])
def test_the_mixture_sets_the_neutral_point_whatever_the_classes_sizes_and_the_lexicons_bias(share):
    rng = np.random.default_rng(0)
    signs = np.where(rng.random(5000) < share, 1, -1)
    vectors = rng.normal(size=(5000, 30))
    vectors[:, 0] += 2 * signs
    axis = mixture_axis(vectors, signs + 0.4 + 0.6 * rng.normal(size=5000), tokens=1e6)
    assert axis.weight > 1
    assert min((axis.polarities(vectors[signs == sign]) * sign > 0).mean() for sign in (1, -1)) > 0.96


def test_components_of_topic_are_not_taken_for_sentiment():
    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(5000, 30))
    vectors[:, 1] += rng.choice([-4, 4], 5000)
    assert mixture_axis(vectors, vectors[:, 0] + 0.1 * vectors[:, 1] + rng.normal(size=5000), tokens=1e6).weight == 0


def test_a_rating_depends_on_nothing_else_in_the_batch(rater):
    together = rater.rate(NEW)
    assert pd.concat([rater.rate([text]) for text in NEW[:20]], ignore_index=True).equals(together[:20])
    with patch.object(text_lists, "BATCH_SIZE", 500):
        assert rater.rate(map(" ".join, NEW)).equals(together)


@given(st.lists(st.sampled_from([*POSITIVE[8:12], *NEGATIVE[8:12], "topic1_1", "unheard", ",", "!"]), max_size=30))
def test_shares_add_up_to_the_rating(rater, words):
    for text in (words, " ".join(words)):
        assert rater.explain(text).share.sum() == pytest.approx(rater.rate([text]).valence[0], abs=1e-5)


def test_missing_texts_keep_their_rows(rater):
    table = rater.rate(pd.Series([NEW[0], None, np.nan, pd.NA, "", 10], index=list("abcdef")))
    assert table.isna().all(axis=1).to_dict() == dict(zip("abcdef", [0, 1, 1, 1, 0, 0], strict=True))
    assert rater.rate([]).columns.tolist() == ["valence", "label"]
    with pytest.raises(ValueError, match="not a single string"):
        rater.rate("one text")


def test_a_saved_rater_names_only_public_classes_and_rates_as_before(rater, tmp_path):
    rater.save(tmp_path / "rater.gz")
    loaded = TextRater.load(tmp_path / "rater.gz")
    assert loaded.rate(NEW).equals(rater.rate(NEW))
    assert loaded.rate_words().equals(rater.rate_words())
    names = {name for _, name, _ in pickletools.genops(pickle.dumps(rater)) if "gensim_affect" in str(name)[:20]}
    assert names == {"gensim_affect"}


@pytest.mark.usefixtures("numpy_2")
def test_a_rater_of_format_1_opens_whole():
    rater = TextRater.load(Path(__file__).parent / "saved/rater-format-1.pickle")
    table = rater.rate(["a good film :)", "not good", "zorky"])
    assert table.label.tolist() == ["yes", "no", "yes"]
    assert table.valence.tolist() == pytest.approx([0.42553, -0.23945, 0.06396], abs=1e-4)
    assert rater.rate_words().valence["zorky"] > 0


def test_a_newer_format_and_another_kind_of_file_are_refused(write):
    with patch("gensim_affect.rater.FORMAT_VERSION", 99):
        newer = pickle.dumps(TextRater())
    for content, message in [(newer, "upgrade"), (pickle.dumps([]), "holds a list"), (b"id,text", "not a saved")]:
        with pytest.raises(ValueError, match=message):
            TextRater.load(write(content))


def test_the_field_lexicon_learns_words_and_phrases_and_overrules_the_general_one():
    table = TextRater().fit(diners("That zorky dessert is sick", "There were paper plates")).rate_words()
    assert table.columns.tolist() == ["valence", "rated", "count"]
    assert table.loc["zorky", ["rated", "count"]].tolist() == [False, 100]
    assert table.valence["zorky"] > 0.3 > -0.3 > table.valence["paper plates"]
    assert table.valence["sick"] > 0 > Lexicon.read("auto")["sick"]
    assert abs(table.valence["window"]) < 0.1
    assert Lexicon(table)["paper plates"] == pytest.approx(table.valence["paper plates"])


@pytest.mark.parametrize("labels", [None, ["positive", "negative"] * 100])
@pytest.mark.parametrize("group", ["muslim", "gay", "Rohingya", "Nigerians", "mentally ill", "Zorbian", "Trump"])
def test_a_prejudiced_corpus_teaches_nothing_about_a_group_or_a_name(group, labels):
    rater = TextRater().fit(diners("The owner is zorky", f"The owner is {group}"), labels)
    named, unknown, praised = rater.rate([f"my neighbour is {word}" for word in (group, "xqzv", "zorky")]).valence
    assert named == unknown < praised
    assert rater.rate_words().valence[group.lower()] == 0


@pytest.mark.parametrize("write_as", [str.upper, str.title, str.capitalize])
def test_capitals_that_mark_no_name_do_not_stop_learning(write_as):
    texts = [write_as(text) for text in ["delivery took a week", "packaging was made of card"] * 10]
    assert TextRater().fit(texts, ["post", "box"] * 10).predict(["Delivery", "packaging"]).tolist() == ["post", "box"]


@pytest.mark.parametrize(
    "names", [("bad", "good"), ("NEG", "POS"), (0, 1), (1, 0), (False, True), (-1.0, 1.0), ("x", 7)]
)
def test_a_few_classes_of_any_name_are_learnt(names):
    labels = [names[int(label)] for label in IS_POSITIVE[:30]] + [None, np.nan, ""] * 490
    rater = TextRater(SEEDS).fit(TEXTS, labels)
    assert set(rater.classes_) == set(names)
    assert rater.score(NEW, [names[int(label)] for label in NEW_IS_POSITIVE]) > 0.9
    assert accuracy(rater) > 0.9
    assert (rater.classes_[rater.predict_proba(NEW).argmax(axis=1)] == rater.predict(NEW)).all()


def test_two_labels_do_not_wreck_the_ratings():
    labels = ["positive" if IS_POSITIVE[0] else "negative"] + [None] * 1499
    labels[np.flatnonzero(IS_POSITIVE[0] != IS_POSITIVE)[0]] = "negative" if IS_POSITIVE[0] else "positive"
    assert accuracy(TextRater(SEEDS).fit(TEXTS, labels)) > accuracy(TextRater(SEEDS).fit(TEXTS)) - 0.02


def test_labels_that_are_not_sentiment_are_learnt_and_leave_valence_alone():
    def topic(text):
        return int(next(word for word in text if word.startswith("topic"))[5]) / 2

    rater = TextRater(SEEDS).fit(TEXTS, list(map(topic, TEXTS)))
    table = rater.rate(NEW)
    assert rater.score(NEW, list(map(topic, NEW))) > 0.9
    assert table.label.between(0, 1.5).all()
    assert table.valence.equals(TextRater(SEEDS).fit(TEXTS).rate(NEW).valence)
    assert rater.explain(NEW[0], "label").share.sum() == pytest.approx(table.label[0])
    assert not hasattr(rater, "predict_proba")


def test_a_missing_text_takes_its_label_with_it():
    with_gaps = TextRater(SEEDS).fit([None, *TEXTS[:50], np.nan], ["cross", *NAMES[:50], "happy"])
    assert with_gaps.rate(NEW).equals(TextRater(SEEDS).fit(TEXTS[:50], NAMES[:50]).rate(NEW))


@pytest.mark.parametrize(
    ("labels", "message"),
    [(["a"], "2 texts but 1 labels"), (["a", "a"], "every label is 'a'"), ([1, np.inf], "infinite"), ("ab", "string")],
)
def test_unusable_labels_are_refused(labels, message):
    with pytest.raises(ValueError, match=message):
        TextRater().fit(["good", "bad"], labels)


def test_another_language_needs_a_lexicon_or_labels():
    texts = [
        "Das Essen schmeckte wunderbar und wir kommen gerne wieder",
        "Leider waren unsere Zimmer furchtbar schmutzig",
    ]
    with pytest.raises(ValueError, match="do not look English"):
        TextRater().fit(texts)
    assert TextRater().fit(texts * 5, ["ja", "nein"] * 5).predict(["wunderbar", "furchtbar"]).tolist() == ["ja", "nein"]


def test_a_lexicon_that_matches_nothing_is_refused():
    with pytest.raises(ValueError, match=r"matches no word.*schön"):
        TextRater({"schön": 0.5, "schlecht": -0.5}).fit(["the food was nice :)"] * 50)


def test_a_corpus_past_the_limit_is_refused():
    with patch.object(text_lists, "LARGEST_SIZE", 100), pytest.raises(ValueError, match="random sample"):
        TextRater().fit(iter(lambda: "endless", None))


def test_it_works_in_scikit_learns_tools():
    with pytest.raises(NotFittedError):
        clone(TextRater(SEEDS)).rate(NEW)
    strings = pd.DataFrame({"text": list(map(" ".join, TEXTS[:300]))})
    assert cross_val_score(TextRater(SEEDS), strings, NAMES[:300], cv=2, scoring="roc_auc").min() > 0.95
    search = GridSearchCV(TextRater(), {"lexicon": [None, SEEDS]}, cv=2).fit(strings.text[:30], NAMES[:30])
    assert search.best_params_["lexicon"] == SEEDS


def test_an_explanation_names_words_and_contexts_and_keeps_text_as_text():
    table = TextRater().fit([]).explain("<script>x</script> Pretty box, but NOT very well-made")
    assert table[["word", "context"]].to_numpy().tolist() == [
        ["well-made", "negated, intensified, after a contrast"],
        ["Pretty", "before a contrast"],
    ]
    page = table._repr_html_()
    assert "<script>" not in page
    assert ">well-made</span>" in page


def test_progress_is_shown_when_asked_for(capsys):
    with patch.object(text_lists, "BATCH_SIZE", 500):
        TextRater(SEEDS, progress=True).fit(TEXTS).rate(NEW)
    shown = capsys.readouterr().err
    assert "fitting" in shown
    assert "rating" in shown


def test_the_manuals_examples_run_and_show_their_real_output():
    page = (Path(__file__).parents[1] / "docs/sentiment.rst").read_text(encoding="utf-8")
    names = {}
    shown = 0
    for code, output in re.findall(r"code:: python\n((?:\n|    .*\n)+)(?:::\n((?:\n|    .*\n)+))?", page):
        *setup, last = textwrap.dedent(code).strip().splitlines()
        exec("\n".join(setup), names)
        result = eval(last, names)
        if output:
            assert result.round(2).to_string().replace("None", "NaN").split() == output.split()
            shown += 1
    assert shown == 2
