"""What a user brings from a spreadsheet: a few hundred texts, and default arguments."""

import pandas as pd
import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import lee_corpus_list

from gensim_affect import GloVe, TextRater, Word2Vec
from gensim_affect.cli import main
from gensim_affect.text import tokenise

TEXTS = lee_corpus_list[:60]


def test_the_command_trains_a_small_corpus_until_its_words_differ(tmp_path, capsys):
    pd.DataFrame({"review": map(" ".join, TEXTS)}).to_csv(tmp_path / "in.csv")
    assert main(["train", str(tmp_path / "in.csv"), "-o", str(tmp_path / "out.kv"), "--workers", "1"]) == 0
    wv = KeyedVectors.load(str(tmp_path / "out.kv"))
    assert wv.similarity("good", "killed") < 0.3 < wv.similarity("israeli", "palestinian")
    progress = capsys.readouterr().err
    assert progress.count("epoch") == 20
    assert "epoch 100 of 100" in progress


@pytest.mark.parametrize(("epochs", "is_told"), [(5, True), (2, False)])
def test_the_library_keeps_its_epochs_and_says_how_many_are_needed(caplog, epochs, is_told):
    model = Word2Vec(TEXTS, epochs=epochs, workers=1, lexicon=None)
    assert model.epochs == epochs
    assert ("needs about 100 epochs" in caplog.text) == is_told


@pytest.mark.parametrize("kind", [Word2Vec, GloVe])
def test_a_table_is_refused_with_advice_that_works(kind):
    table = pd.DataFrame({"review": ["A good film!", None, "A bad film."]})
    for corpus in (table, table.review.str.split()):
        with pytest.raises(TypeError, match=r"column.dropna\(\).map\(gensim_affect.text.tokenise\)"):
            kind(corpus)
    assert set(kind(table.review.dropna().map(tokenise), min_count=1).wv.index_to_key) == {"a", "good", "bad", "film"}


def test_labels_that_were_typed_in_any_case_are_one_class():
    texts = ["lovely", "awful", "superb", "dreadful"]
    rater = TextRater().fit(texts, ["Keep", "return", "keep ", "RETURN"])
    assert rater.classes_.tolist() == ["Keep", "return"]
    assert rater.score(texts, ["KEEP", " Return", "keep", "return"]) == 1
    assert TextRater().fit(texts, [1, "none", 1.0, "None"]).classes_.tolist() == [1, "none"]
