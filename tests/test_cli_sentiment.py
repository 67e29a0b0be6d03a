"""The sentiment command, from a file of texts to a file of ratings."""

import csv
import io
import json
import sys
from functools import partial
from pathlib import Path

import pytest

import gensim_affect
from gensim_affect.cli import main, sentiment, tables

REVIEWS = "id;review;label\n007;A good day. I love it.;yes\n008;An awful, terrible mess.;no\n009; ;\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, write):
    """Runs the command in a folder that holds in.csv, and returns its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    write(REVIEWS, "in.csv")
    return lambda options: (main(["sentiment", *options.split()]), *capsys.readouterr())


def rows_of(text, separator=","):
    return list(csv.DictReader(io.StringIO(text), delimiter=separator))


def labelled_reviews(good, bad):
    rows = [
        f"A great and wonderful stay {number},{good}\nA rude and awful host {number},{bad}\n" for number in range(15)
    ]
    return "review,verdict\n" + "".join(rows) + "A wonderful stay,\nAn awful host,NA\n"


def test_an_export_gains_columns(run):
    status, out, errors = run("in.csv -o out.csv")
    good, bad, blank = rows_of(Path("out.csv").read_text(), ";")
    assert (status, out, list(good)) == (0, "", ["id", "review", "label", "valence", "predicted_label"])
    assert (good["id"], good["label"]) == ("007", "yes")
    assert [row["predicted_label"] for row in (good, bad, blank)] == ["positive", "negative", ""]
    assert (good["valence"][1], bad["valence"][0], blank["valence"]) == (",", "-", "")
    assert len(good["valence"]) <= len("0,1234")
    assert "positive: 1, negative: 1, no text: 1" in errors


@pytest.mark.parametrize(
    ("piped", "start"),
    [(REVIEWS, "id;review;label;valence"), ("I love it\n", "text,valence,label\nI"), ('{"a": "I love it"}', '{"a": ')],
)
def test_it_works_in_a_pipe(run, monkeypatch, piped, start):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped.encode())))
    status, out, errors = run("- -q")
    assert (status, errors, out[: len(start)]) == (0, "", start)
    assert "positive" in out


def test_it_learns_classes_and_numbers(run, write):
    write(labelled_reviews("again", "never"), "classes.csv")
    rows = rows_of(run("classes.csv --label-column VERDICT")[1])
    assert [row["label"] for row in rows[-2:]] == ["again", "never"]
    write(labelled_reviews(5, 1), "stars.csv")
    assert run("stars.csv --label-column verdict -o out.jsonl")[0] == 0
    good, bad = map(json.loads, Path("out.jsonl").read_text().splitlines()[-2:])
    assert good["label"] > 3.5 > 2.5 > bad["label"]


def test_a_saved_rater_gives_the_same_ratings_in_chunks_of_any_size(run, write, monkeypatch):
    write(labelled_reviews("again", "never"), "classes.csv")
    expected = run("classes.csv --label-column verdict --save-rater my.rater -q")
    monkeypatch.setattr(tables, "chunks", partial(tables.chunks, most=7))
    assert run("classes.csv --rater my.rater -q") == expected
    assert len(rows_of(expected[1])) == 32


def test_a_large_file_is_fitted_on_a_sample_and_rated_whole(run, write, monkeypatch):
    fitted = []
    fit = gensim_affect.TextRater.fit
    monkeypatch.setattr(gensim_affect.TextRater, "fit", lambda *given: fitted.append(given[1]) or fit(*given))
    monkeypatch.setattr(sentiment, "sample_examples", partial(sentiment.sample_examples, most_texts=5))
    write("This is a good day\n" * 50, "many.txt")
    assert [row["label"] for row in rows_of(run("many.txt")[1])] == ["positive"] * 50
    assert len(fitted[0]) == 5


def test_another_language_takes_its_own_lexicon_and_negators(run, write):
    write("Wort;Wert\ngut;9\nschlecht;1\n", "de.csv")
    write("Das ist gut\nDas ist nicht gut\n", "de.txt")
    rows = rows_of(run("de.txt --lexicon de.csv --scale 1 9 --negators nicht kein")[1])
    assert float(rows[0]["valence"]) > 0 > float(rows[1]["valence"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("absent.csv", "no file absent.csv"),
        ("in.csv -o in.csv", "overwrite"),
        ("in.csv --save-rater in.csv", "overwrite"),
        ("in.csv --save-rater old.csv -o old.csv", "overwrite"),
        ("in.csv -o out.parquet", "not supported"),
        ("in.csv -o out.json", ".jsonl"),
        ("in.csv --text-column body", "only 'id', 'review', 'label'"),
        ("in.csv --text-column review --label-column Review", "same column"),
        ("in.csv --rater absent", "no file absent"),
        ("in.csv --rater old.csv", "old.csv"),
        ("in.csv --rater old.csv --label-column label", "cannot go with --rater"),
        ("broken.csv -o old.csv", "line 5: a quotation mark"),
    ],
)
def test_a_mistake_is_one_line_and_writes_nothing(run, write, tmp_path, options, message):
    write("an earlier output", "old.csv")
    write(REVIEWS + '010;"never closed;no\n', "broken.csv")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, out, errors = run(f"{options} -q")
    assert (status, out, errors.count("\n")) == (1, "", 1)
    assert message in errors
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_failure_while_writing_leaves_the_earlier_output(run, write):
    write("an earlier output", "old.xlsx")
    write("text\n" + "It is a good day. " * 2000, "long.csv")
    assert "xlsx cannot hold" in run("long.csv -o old.xlsx")[2]
    assert Path("old.xlsx").read_text() == "an earlier output"
