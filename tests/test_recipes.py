"""Runs the code of docs/recipes.rst."""

import re
import textwrap
from pathlib import Path

import numpy as np
import pytest

from gensim_affect import Word2Vec

PAGE = (Path(__file__).parents[1] / "docs/recipes.rst").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"(?ms)^([^\n]+)\n-+\n.*?code:: python\n((?:\n|    [^\n]*\n)+)", PAGE))


@pytest.fixture(scope="module")
def wv(news):
    days = [["a", kind, "day"] for kind in ("good", "great", "bad")] * 20
    return Word2Vec(news + days, sg=1, vector_size=20, workers=1).wv


def run(title, **names):
    exec(textwrap.dedent(RECIPES[title]), names)
    return names


def test_every_recipe_is_run():
    assert len(re.findall(r"[ (]run\(\"", Path(__file__).read_text())) == len(RECIPES) == PAGE.count("code::")


def test_scikit_learn(news):
    labels = ["palestinian" in text for text in news]
    classifier = run("scikit-learn", sentences=news, labels=labels[:150] + [None] * 150)["classifier"]
    assert classifier.score(news[150:], labels[150:]) > max(np.mean(labels[150:]), 1 - np.mean(labels[150:]))


def test_spacy(wv, tmp_path):
    spacy = pytest.importorskip("spacy")
    nlp = run("spaCy", wv=wv)["nlp"]
    nlp.to_disk(tmp_path)
    for good, bad in (nlp("Good bad"), spacy.load(tmp_path)("good bad")):
        assert np.array_equal(good.vector, wv["good"])
        assert good.similarity(bad) == pytest.approx(wv.similarity("good", "bad"), abs=1e-5)


def test_pytorch(wv):
    pytest.importorskip("torch")
    made = run("PyTorch", wv=wv)
    assert np.array_equal(made["embedding"](made["ids"]), [wv["good"], np.zeros(20)])


def test_phrases(news):
    ratings = run("Phrases", sentences=news)["model"].rate_words()
    assert ratings.valence[["human_rights", "suicide_bombers"]].tolist() == pytest.approx([0.8, -1])


def test_word_movers_distance(wv):
    pytest.importorskip("ot")
    alike, opposite = run("Word mover's distance", wv=wv)["distances"]
    assert 0 < alike < opposite


def test_soft_cosine(wv):
    alike, opposite = run("Soft cosine", wv=wv)["cosines"]
    assert opposite < alike < 1
