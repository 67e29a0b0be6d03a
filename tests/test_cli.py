import csv
import gzip
import io
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath
from toy_corpora import SEEDS, reviews

from gensim_affect import Doc2Vec, GloVe, Word2Vec, specialise
from gensim_affect.cli import commands, main

SMALL = "--vector-size 8 --epochs 2 --workers 1"
FORMULAS = ["=1+1", "+cmd", "-2", "@sum(a1)"]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, write):
    """Runs a command in a folder that holds toy.txt and seeds.csv, and returns its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    odd = [*FORMULAS, 'a;=1,"b"', "naïve"]
    write("".join(" ".join([*text, odd[at % 6]]) + "\n" for at, text in enumerate(reviews(400)[0])), "toy.txt")
    write("Wort;Wert\n" + "".join(f"{word};{5 + 5 * score:.0f}\n" for word, score in SEEDS.items()), "seeds.csv")

    def run(command):
        try:
            status = main(command.replace("SEEDS", "--lexicon seeds.csv --scale 1 9").replace("SMALL", SMALL).split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_train_tokenises_raw_english_and_gives_it_affect(run):
    status, out, progress = run(f"train {datapath('lee_background.cor')} -o news.model SMALL")
    model = Word2Vec.load("news.model")
    assert (status, out, model.sg, model.lexicon["good"] > 0) == (0, "", 1, True)
    assert "epoch 2 of 2" in progress
    assert "australia's" in model.wv
    assert not [word for word in model.wv.index_to_key if word != word.lower() or word[-1] in ".,"]


@pytest.mark.parametrize("name", ["out.kv", "out.txt", "out.VEC", "out.bin", "out.bin.gz", "out.kv.gz"])
def test_the_suffix_chooses_the_format(run, name):
    assert run(f"train toy.txt -o {name} --no-tokenise --lexicon none -q SMALL") == (0, "", "")
    if ".kv" in name:
        vectors = KeyedVectors.load(name)
    else:
        vectors = KeyedVectors.load_word2vec_format(name, binary=".bin" in name)
    model = Word2Vec(sg=1, vector_size=8, workers=1, lexicon=None)
    model.build_vocab(corpus_file="toy.txt")
    model.train(corpus_file="toy.txt", total_examples=model.corpus_count, epochs=2, shuffle=True)
    expected = model.wv
    assert vectors.index_to_key == expected.index_to_key
    assert np.array_equal(vectors.vectors, expected.vectors)
    assert (
        run(f"neighbours {name} POS1 -n 1")[1].splitlines()[1].split(",")[2]
        == f'"{expected.most_similar("pos1")[0][0]}"'
    )


def test_text_may_be_compressed_in_another_encoding_or_piped(run, write, monkeypatch):
    text = "Un Café, noir!\r\n" * 9
    write(gzip.compress(text.encode("cp1252")), "a.txt.gz")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode("utf-8-sig"))))
    for source in ("a.txt.gz --encoding cp1252", "-"):
        status, _, errors = run(f"train {source} -o out.model --model glove SMALL")
        assert (status, GloVe.load("out.model").wv.index_to_key) == (0, ["un", "café", "noir"])
        assert "warning: training without affect" in errors
        assert "--lexicon none" in errors


@pytest.mark.parametrize("name", ["toy.kv", "toy.model", "toy.bin"])
def test_rate_writes_csv_whose_words_stay_text(run, name):
    run(f"train toy.txt -o {name} --no-tokenise SEEDS SMALL --epochs 30")
    status, out, _ = run(f"rate {name}" + ("" if "model" in name else " SEEDS"))
    rows = {row["word"]: row for row in csv.DictReader(io.StringIO(out))}
    assert {f"'{word}" for word in FORMULAS} | {'a;=1,"b"', "naïve"} <= set(rows)
    assert (status, rows["pos1"]["valence"], rows["pos1"]["rated"], rows["pos30"]["rated"]) == (
        0,
        "1.0",
        "True",
        "False",
    )
    assert np.mean([float(rows[f"pos{n}"]["valence"]) > float(rows[f"neg{n}"]["valence"]) for n in range(10, 40)]) > 0.8
    assert ("count" in rows["pos1"]) == ("bin" not in name)
    assert run(f"neighbours {name} -o near.csv -n 999 -- -2")[0] == 0
    with open("near.csv", encoding="utf-8") as file:  # noqa: PTH123
        assert not [row for row in csv.reader(file) if row[0][0] in "=+-@" or row[2][0] in "=+-@"]


def test_rate_gives_each_line_of_texts_a_row(run, write):
    run("train toy.txt -o toy.model --model dbow --ngrams 2 SEEDS SMALL")
    write("Pos1, pos2!\n\nneg1 neg2", "new.txt")
    expected = Doc2Vec.load("toy.model").rate_documents(["Pos1, pos2!", "", "neg1 neg2"]).valence
    rows = list(csv.reader(run("rate toy.model --texts new.txt")[1].splitlines()))
    assert rows == [["line", "valence"], *([str(at + 1), str(round(value, 4))] for at, value in expected.items())]


def test_train_and_rate_read_tables(run, write):
    texts = [" ".join(text[:5]) + "\n" + " ".join(text[5:]) for text in reviews(400)[0]]
    write("".join(json.dumps({"shop": "zz", "Body": text}) + "\n" for text in texts), "toy.jsonl")
    assert run("train toy.jsonl -o toy.model --model dbow SEEDS SMALL")[0] == 0
    model = Doc2Vec.load("toy.model")
    assert len(model.dv) == 400
    assert not {"shop", "zz", "body"} & set(model.wv.index_to_key)
    write("id,title,body\n007,neg1,Pos1 pos2\n008,pos1,\n", "new.csv")
    for flag, text in (("", "Pos1 pos2"), ("--no-tokenise", ["Pos1", "pos2"])):
        good, blank = csv.DictReader(run(f"rate toy.model --texts new.csv --text-column BODY {flag}")[1].splitlines())
        assert (good["id"], blank["valence"]) == ("007", "")
        assert float(good["valence"]) == pytest.approx(model.rate_documents([text]).valence[0], abs=1e-4)


def test_a_carriage_return_ends_a_line_of_tokens(run, write):
    write("pos1 pos2\rneg1 neg2\r" * 5, "mac.txt")
    run("train mac.txt -o mac.model --model dbow --no-tokenise --lexicon none SMALL")
    assert len(Doc2Vec.load("mac.model").dv) == 10


def test_a_txt_corpus_is_plain_lines_whatever_it_holds(run, write):
    write("id,text\n" + "one,two\n" * 5, "pairs.txt")
    for flag, words in (("", {"one", "two"}), ("--text-column text", {"two"})):
        run(f"train pairs.txt -o out.kv --lexicon none SMALL {flag}")
        assert set(KeyedVectors.load("out.kv").index_to_key) == words


def test_specialise_and_report_take_stanfords_text_format(run, tmp_path):
    plain = Word2Vec(corpus_file="toy.txt", vector_size=8, workers=1, lexicon=None).wv
    plain.save_word2vec_format("plain.txt", write_header=False)
    assert run("specialise plain.txt -o affect.kv SEEDS --columns valence=1 --word-column Wort")[0] == 0
    del plain.expandos["count"]
    expected = specialise(plain, {word: np.sign(score) for word, score in SEEDS.items()})
    assert np.array_equal(KeyedVectors.load("affect.kv").vectors, expected.vectors)
    assert run("report plain.txt affect.kv -o page.html SEEDS --seen seeds.csv --words pos30")[0] == 0
    assert "pos30" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_an_interrupted_run_resumes(run, monkeypatch):
    run("train toy.txt -o whole.kv SEEDS SMALL")
    command = "train toy.txt -o out.kv SEEDS SMALL --checkpoint run.bin"
    with monkeypatch.context() as patch:
        patch.setattr(commands._EpochLines, "on_epoch_end", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
        assert run(f"{command} --resume")[0] == 130
    assert "pass --resume" in run(command)[2]
    assert "epoch 1" not in run(f"{command} --resume")[2]
    assert np.array_equal(KeyedVectors.load("out.kv").vectors, KeyedVectors.load("whole.kv").vectors)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "required"),
        ("train toy.txt", "-o/--output"),
        ("train absent.txt -o out.kv", "no file absent.txt"),
        ("train . -o out.kv", "directory|Permission"),
        ("train toy.txt -o toy.txt", "overwrite"),
        ("train toy.txt -o out.csv", "suffix"),
        ("train toy.txt -o absent/out.kv", "no folder absent"),
        ("train toy.txt -o out.kv --epochs 0", "above 0"),
        ("train toy.txt -o out.kv --vector-size 99999999", "at most 10,000"),
        ("train toy.txt -o out.kv --min-count 9999 --lexicon none", "lower --min-count"),
        ("train toy.txt -o out.kv --alpha 1e9 --lexicon none", "diverged"),
        ("train toy.txt -o out.kv --lexicon wader", "vader, hu-liu"),
        ("train toy.txt -o out.kv --lexicon seeds.csv", "--scale 1 9"),
        ("train toy.txt -o out.kv --scale 1 9", "give one"),
        ("train toy.txt -o out.kv --model glove --negative 3", "does not apply"),
        ("train toy.txt -o out.kv --model dbow", "suffix .model"),
        ("train toy.txt -o out.kv --encoding klingon", "unknown encoding"),
        ("train toy.txt -o out.kv --resume", "needs --checkpoint"),
        ("train toy.txt -o out.kv --resume --checkpoint few.kv", "not a checkpoint"),
        ("train junk.kv -o out.kv", "--encoding"),
        ("train junk.kv -o out.kv --no-tokenise", "UTF-8"),
        ("train cut.gz -o out.kv", "end-of-stream"),
        ("neighbours junk.kv good", "cannot open"),
        ("neighbours toy.txt good", "cannot open"),
        ("neighbours seeds.csv good", "cannot open"),
        ("neighbours few.kv zzz", "no vector for 'zzz'"),
        ("rate few.kv", "pass --lexicon"),
        ("rate few.kv --lexicon vader", "matches no word"),
        ("rate few.kv --texts toy.txt", "Doc2Vec"),
        ("specialise few.kv -o few.kv", "overwrite"),
        ("specialise few.kv -o out.txt SEEDS", "with a space"),
        ("report few.kv absent.kv -o out.html SEEDS", "no file"),
    ],
)
def test_a_mistake_is_one_line_and_writes_nothing(run, write, tmp_path, command, message):
    write(b"\xff\xfejunk " * 9, "junk.kv")
    write(gzip.compress(b"some words " * 99)[:-9], "cut.gz")
    (few := KeyedVectors(3)).add_vectors(["pos1", "neg1", "xq zq"], np.eye(3))
    few.save("few.kv")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, out, errors = run(command and f"{command} -q")
    assert (status > 0, out, errors.count("\n")) == (True, "", 1)
    assert errors.startswith("gensim-affect: error: ")
    assert any(part in errors for part in message.split("|"))
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_it_runs_as_a_program_and_every_command_has_help(run):
    program = [sys.executable, "-m", "gensim_affect", "neighbours", "absent.kv", "good"]
    result = subprocess.run(program, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1, "gensim-affect: error: there is no file absent.kv\n")
    for name in ("sentiment", "train", "specialise", "rate", "neighbours", "report"):
        assert f"example: gensim-affect {name}" in run(f"{name} --help")[1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("--epochs 9", "--epochs"),
        ("--model cbow", "--model"),
        ("--lexicon none", "--lexicon"),
        ("--no-tokenise", "file"),
    ],
)
def test_a_finished_checkpoint_gives_no_vectors_for_other_options(run, change, cause):
    Path("capitals.txt").write_text("A good film, and a bad one.\n" * 9)
    command = "train capitals.txt -o out.kv --checkpoint run.model --resume --vector-size 4"
    assert run(command)[0] == run(f"{command} --model skip-gram --lexicon auto")[0] == 0
    status, _, errors = run(f"{command} {change}")
    assert (status, cause in errors) == (1, True)


@pytest.mark.parametrize(
    "command",
    [
        "train toy.txt -o out.kv",
        "specialise plain.kv -o out.kv",
        "rate plain.kv",
        "report plain.kv plain.kv -o out.html",
        "report plain.kv plain.kv -o out.html SEEDS --seen",
        "sentiment few.csv",
        "sentiment few.csv --label-column label",
    ],
)
def test_a_lexicon_that_matches_no_word_is_an_error(run, write, command):
    Word2Vec(corpus_file="toy.txt", vector_size=4, epochs=1, lexicon=None).wv.save("plain.kv")
    write("text,label\nIt is fine,a\nIt broke :(,b\n", "few.csv")
    write("schrecklich,-1\nwunderbar,1\n", "de.csv")
    status, _, errors = run(f"{command} {'' if 'seen' in command else '--lexicon'} de.csv")
    assert (status, "matches no word" in errors) == (1, True)


def test_saved_vectors_name_no_module_that_numpy_1_lacks(run):
    assert run("train toy.txt -o out.kv --lexicon none SMALL")[0] == 0
    assert b"_frombuffer" not in Path("out.kv").read_bytes()


@pytest.mark.parametrize(("module", "extra"), [("plot", "plot"), ("report", "report"), ("dask", "dask")])
def test_a_missing_extra_is_named(monkeypatch, module, extra):
    monkeypatch.setattr("gensim_affect.extras.find_spec", lambda name: None)
    monkeypatch.delitem(sys.modules, f"gensim_affect.{module}", raising=False)
    with pytest.raises(ImportError, match=rf"gensim-affect\[{extra}\]"):
        __import__(f"gensim_affect.{module}")
