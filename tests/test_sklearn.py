import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline, make_union
from toy_corpora import SEEDS, reviews

from gensim_affect import Lexicon
from gensim_affect.sklearn import Doc2VecTransformer, Word2VecTransformer

TEXTS, LABELS = reviews(400)
STRINGS = [" ".join(text).title() + "!" for text in TEXTS]
SMALL = {"vector_size": 10, "lexicon": Lexicon(SEEDS), "sample": 0}
each_transformer = pytest.mark.parametrize("kind", [Word2VecTransformer, Doc2VecTransformer])


@each_transformer
def test_every_form_of_the_same_texts_gives_the_same_vectors(kind):
    transformer = kind(epochs=1, **SMALL)
    expected = transformer.fit_transform(TEXTS)
    assert (expected.shape, expected.dtype) == ((400, 10), np.float32)
    series = pd.Series(STRINGS, index=range(400, 0, -1))
    for texts in (STRINGS, series, series.to_frame("text"), np.array(STRINGS)[:, None], np.array(TEXTS)):
        assert np.array_equal(clone(transformer).fit(texts).transform(texts), expected)
    assert np.array_equal(clone(transformer).fit_transform(iter(STRINGS)), expected)
    assert np.array_equal(pickle.loads(pickle.dumps(transformer)).transform(STRINGS[7:9]), expected[7:9])
    assert not transformer.transform(["", "unknown words"]).any()
    assert transformer.transform([]).shape == (0, 10)


def test_a_texts_word2vec_vector_is_its_known_words_mean():
    transformer = Word2VecTransformer(tokenizer=str.split, epochs=1, **SMALL).fit(STRINGS)
    expected = transformer.model_.wv[["Pos1", "Neg2", "Pos1"]].mean(axis=0)
    assert transformer.transform(["Pos1 Neg2 other Pos1"])[0] == pytest.approx(expected, abs=1e-6)


@each_transformer
def test_the_defaults_learn_from_a_small_corpus(kind):
    pipeline = make_pipeline(kind(lexicon=None), LogisticRegression()).fit(TEXTS[:150], LABELS[:150])
    assert pipeline.score(TEXTS[150:], LABELS[150:]) > 0.85


@pytest.mark.parametrize(
    ("words", "given", "expected"),
    [(100, {}, (300, 1)), (40_000, {}, (100, 1)), (250_000, {}, (40, 5)), (100, {"epochs": 2, "min_count": 3}, (2, 3))],
)
def test_epochs_and_min_count_follow_the_corpus_unless_given(words, given, expected):
    transformer = Word2VecTransformer(vector_size=2, lexicon=None, **given).fit([["a", "b"] * 50] * (words // 100))
    assert (transformer.model_.epochs, transformer.model_.min_count) == expected
    assert (transformer.epochs, transformer.min_count) == (given.get("epochs"), given.get("min_count"))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
@pytest.mark.usefixtures("numpy_2")
def test_transformers_pickled_by_the_first_version_still_work():
    saved = pickle.loads((Path(__file__).parent / "saved/transformers-0.1.pickle").read_bytes())
    assert [clone(transformer).fit(TEXTS).model_.epochs for transformer, _ in saved] == [5, 10]
    for transformer, vectors in saved:
        assert transformer.transform(["pos1 pos2 neg3"]) == pytest.approx(np.array(vectors), abs=1e-4)


def test_both_work_in_a_parallel_grid_search():
    kinds = [Word2VecTransformer(**SMALL), Doc2VecTransformer(**SMALL)]
    pipeline = make_pipeline(kinds[0], LogisticRegression(C=100))
    grid = {"word2vectransformer": kinds, "word2vectransformer__epochs": [30]}
    search = GridSearchCV(pipeline, grid, cv=2, n_jobs=2, error_score="raise").fit(STRINGS, LABELS)
    assert search.cv_results_["mean_test_score"].min() > 0.85


def test_the_second_papers_model_is_a_union_of_two():
    union = make_union(Doc2VecTransformer(objective="polarity", **SMALL), Doc2VecTransformer(dm_ordered=True, **SMALL))
    # A table of one column, because scikit-learn 1.7 does not keep the index of a Series.
    columns = make_column_transformer((union, ["text"])).set_output(transform="pandas")
    table = columns.fit_transform(pd.DataFrame({"text": STRINGS}, index=range(7, 407)))
    assert (table.shape, table.index[0], table.columns.is_unique) == ((400, 20), 7, True)
    assert [part.model_.dm for _, part in columns.transformers_[0][1].transformer_list] == [False, True]


@each_transformer
@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ("one text", "single string"),
        (["fine", np.nan], "text 1 is missing"),
        (pd.DataFrame({"a": ["x"], "b": ["y"]}), "one column"),
        (["too few words"], "min_count=5"),
    ],
)
def test_a_mistake_says_why_and_leaves_it_unfitted(kind, texts, message):
    transformer = kind(min_count=5, **SMALL)
    with pytest.raises(ValueError, match=message):
        transformer.fit(texts)
    with pytest.raises(NotFittedError):
        transformer.transform(STRINGS)
