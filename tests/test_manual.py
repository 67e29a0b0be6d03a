"""Runs the README, the tutorials and the examples in docstrings."""

import doctest
import inspect
import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from gensim.test.utils import datapath
from public_names import each_public, with_methods
from scipy.sparse import coo_matrix
from toy_corpora import tagged

import gensim_affect
from gensim_affect import Cooccurrences, Doc2Vec, FastText, GloVe, TextRater, Word2Vec

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.rst", *sorted(ROOT.glob("docs/tutorials/*.rst"))]
VARIES = doctest.register_optionflag("VARIES")
SMALL = {"vector_size": 10, "workers": 1, "epochs": 1}


class Checker(doctest.OutputChecker):
    """An example that shows no output, or one that varies, has only to run."""

    def check_output(self, want, got, optionflags):
        return not want or bool(optionflags & VARIES) or super().check_output(want, got, optionflags)


def assert_holds(text, names):
    examples = doctest.DocTestParser().get_doctest(text, names, "example", None, 0)
    runner = doctest.DocTestRunner(Checker(), optionflags=doctest.NORMALIZE_WHITESPACE)
    assert runner.run(examples) == (0, len(examples.examples))


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_page_runs_and_shows_its_real_output(page):
    text = page.read_text(encoding="utf-8")
    assert ">>>" in text
    assert "code:: python" not in text  # which would not be run
    assert_holds(text, {})


@each_public
def test_the_examples_in_docstrings_hold(thing, news, request):
    text = "\n\n".join(map(inspect.getdoc, with_methods(thing)))
    assert "+SKIP" not in text
    names = given_names(thing, news[:100], text)
    write_files(thing, names["sentences"], text)
    if "dask" in thing.__module__:
        names |= request.getfixturevalue("cluster_names")
    for function in with_methods(thing):
        assert_holds(inspect.getdoc(function), names.copy())


def given_names(thing, news, text):
    """What the examples take for granted."""
    sentences = news + [["a", word, "apple", "pear", "plum", "car"] for word in ("good", "bad", "great", "awful")] * 20
    reviews = list(map(" ".join, sentences))
    names = vars(inspect.getmodule(thing)) | {name: getattr(gensim_affect, name) for name in gensim_affect.__all__}
    names |= {"sentences": sentences, "reviews": reviews, "documents": tagged(sentences)}
    names |= {"new_documents": tagged(sentences[:5]), "table": pd.DataFrame({"flips": [25, 4]})}
    names["corpus"] = SimpleNamespace(matrix=coo_matrix([[0, 2], [0, 0]]), dictionary={"good": 0, "film": 1})
    if thing in (TextRater, Cooccurrences):
        return names | {"rater": TextRater().fit(reviews), "counts": Cooccurrences(sentences)}
    if re.search(r"\bplain\b", text):
        names["plain"] = Word2Vec(sentences, lexicon=None, **SMALL).wv
    if thing is Doc2Vec or thing.__name__ == "infer_vectors":
        return names | {"model": Doc2Vec(tagged(sentences), **SMALL)}
    if thing is FastText:
        return names | {"model": FastText(sentences, bucket=10_000, **SMALL)}
    return names | {"model": (GloVe if thing is GloVe else Word2Vec)(sentences, compute_loss=True, **SMALL)}


def write_files(thing, sentences, text):
    """Those that the examples open."""
    Path("corpus").mkdir()
    for path in ("reviews.txt", "corpus/part.txt"):
        Path(path).write_text("\n".join(map(" ".join, sentences)), encoding="utf-8")
    Path("vocab.txt").write_text("good 2\nfilm 2\n")
    Path("cooccurrence.bin").write_bytes(bytes.fromhex("01000000 02000000 000000000000f03f"))
    shutil.copy(datapath("lee_fasttext.bin"), "cc.en.300.bin")
    if "run.model" in text:
        saved = Word2Vec(corpus_file="reviews.txt", checkpoint="run.model", lexicon=None, **SMALL)
        saved.wv.save_word2vec_format("GoogleNews.bin.gz", binary=True)
        saved.save("reviews.model")
    if thing is GloVe:
        GloVe(corpus_file="reviews.txt", checkpoint="run.model", lexicon=None, **SMALL)
    if thing is TextRater:
        TextRater().fit([]).save("reviews.rater")
    if thing is Cooccurrences:
        Cooccurrences(sentences).save("reviews.counts")


@pytest.fixture
def cluster_names():
    import dask.bag
    from distributed import Client

    with Client(processes=False, n_workers=1, dashboard_address=None) as client:
        yield {"client": client, "bag": dask.bag.from_sequence([["good", "film"]])}
