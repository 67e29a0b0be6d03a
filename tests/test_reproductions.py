"""The two reproduce_ scripts, on a made-up data folder."""

import importlib.util
import lzma
import runpy
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from toy_corpora import NEGATIVE, POSITIVE, reviews

EXAMPLES = Path(__file__).parents[1] / "examples"
PAIR_FILES = ("simlex999", "mc30", "men3000", "rg65", "rw2034", "scws", "wordsim353")


@pytest.fixture
def data(tmp_path, news):
    texts, labels = reviews(600)
    texts = [[*text, "good"] for text in texts]  # so that VADER matches a word
    rows = [f"x/{n}_1\t{'pos' if labels[n] else 'neg'}\t1\t{' '.join(text)}\n" for n, text in enumerate(texts)]
    rated = {"good": 8, "great": 8, "help": 7, "peace": 8, "kill": 2, "attack": 2, "fire": 3, "death": 1, "blast": 3}
    files = {
        **{
            f"imdb/{name}.tsv.xz": "header\n" + "".join(rows[n::3]) for n, name in enumerate(["train", "test", "unsup"])
        },
        "wikipedia/paragraphs.txt.xz": "".join(" ".join(text) + "\n" for text in news[:100]),
        "lexica/positive-words.txt": "\n".join(POSITIVE),
        "lexica/negative-words.txt": "\n".join(NEGATIVE),
        "lexica/BRM-emot-submit.csv": ",Word,V.Mean.Sum,A.Mean.Sum,D.Mean.Sum\n"
        + "".join(f"{n},{word},{score},{10 - score},{score}\n" for n, (word, score) in enumerate(rated.items())),
        **{f"wordsim/{name}.tsv": "the\tof\t1\nsaid\tsays\t9\nin\tto\t5" for name in PAIR_FILES},
        "outlier888/words.txt": "the\nof\nin\n\nsaid\n",
        "tone/formality_email.tsv": "1\t1\tid\tDear sir\n",
        "tone/politeness_wikipedia.csv": "Request,Normalized Score\nplease,1\n",
    }
    for name, text in files.items():
        (path := tmp_path / "data" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(lzma.compress(text.encode()) if name.endswith("xz") else text.encode())
    return tmp_path / "data"


def script(name, data, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    monkeypatch.setattr(sys, "argv", [name, "--data", str(data), "--quick", "--out", str(data.parent)])
    return runpy.run_path(str(EXAMPLES / name))["main"]


def test_documents_writes_its_tables_and_resumes(data, monkeypatch, capsys):
    main = script("reproduce_documents.py", data, monkeypatch)
    main.__globals__["QUICK"]["epochs"] = 10
    main()
    first = capsys.readouterr()
    assert len(pd.read_csv(data.parent / "quick/vectors.csv")) == 12
    assert pd.read_csv(data.parent / "quick/others.csv", index_col=0).error["TF-IDF"] < 10
    assert (data.parent / "quick/xi.png").stat().st_size
    main()
    assert tuple(capsys.readouterr()) == (first.out, "")


def test_words_runs_without_pytorch_and_says_so(data, monkeypatch, capsys):
    find_spec = importlib.util.find_spec
    monkeypatch.setattr(
        importlib.util, "find_spec", lambda name, *rest: None if name == "torch" else find_spec(name, *rest)
    )
    main = script("reproduce_words.py", data, monkeypatch)
    main.__globals__.update(QUICK_SHARE=1, LAMBDAS=(0, 2), CORPUS_SHARES=(1,))
    main.__globals__["QUICK"]["min_count"] = 2
    main()
    assert "PyTorch is not installed" in capsys.readouterr().out
    table = pd.read_csv(data.parent / "quick/similarity.csv")
    assert table.groupby("model").size().to_dict() == {"CBOW": 7, "skip-gram": 7, "GloVe": 8}
    assert table.SimLex.notna().all()
    assert {path.name for path in data.parent.glob("quick/*.png")} == {"map.png", "lambda.png", "corpus size.png"}


def test_the_example_classifies_reviews(data, monkeypatch, capsys):
    main = script("classify_reviews.py", data, monkeypatch)
    monkeypatch.setattr(sys, "argv", ["classify_reviews.py", "--data", str(data)])
    main()
    assert "of 200 test reviews misjudged" in capsys.readouterr().out


def test_a_table_of_tones_reads_however_it_was_saved(write, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    from reproduction.labelled import own_tones

    rows = [(f"Dear sir; no, {n}", n / 4) for n in range(20)]
    clean = "text,tone\n" + "".join(f'"{text}",{score}\n' for text, score in rows)
    exported = (
        "\ufeff Text ;TONE\r\n" + "".join(f'"{t}";{str(s).replace(".", ",")}\r\n' for t, s in rows) + "x;\r\n;\r\n"
    )
    for text in (clean, exported, "Our e-mails\n\n" + clean):
        texts, scores = own_tones(write(text), "text", ["tone"])["file tone"]
        assert (texts[3], scores) == (["dear", "sir", ";", "no", ",", "3"], [score for _, score in rows])
    with pytest.raises(ValueError, match="line 22: the tone score 'high' is not a number"):
        own_tones(write(clean + "Sir,high\n"), "text", ["tone"])


def test_the_networks_learn_what_the_vectors_show(monkeypatch):
    pytest.importorskip("torch")
    monkeypatch.syspath_prepend(EXAMPLES)
    from reproduction import networks

    texts, labels = reviews(400)
    words = sorted({word for text in texts for word in text})
    signs = np.array([(word in POSITIVE) - (word in NEGATIVE) for word in words])
    vectors = KeyedVectors(10)
    vectors.add_vectors(words, signs[:, None] + np.random.default_rng(0).normal(0, 0.3, (len(words), 10)))
    splits = [(texts[part::3], labels[part::3].astype(int).tolist()) for part in range(3)]
    assert networks.averaging_accuracy(vectors, splits, epochs=30, seed=1) > 90
    assert networks.tone_error(vectors, (texts, labels.astype(float)), epochs=15, seed=1) < 10  # guessing gives 25
