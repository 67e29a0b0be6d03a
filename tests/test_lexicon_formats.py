"""JSON, workbooks, labels, and the layouts of published norms. test_published_layouts.py has the other layouts."""

import gzip
import json

import openpyxl
import pandas as pd
import pytest

from gensim_affect import Lexicon, workbooks
from gensim_affect.lexicon import files, tables

SCORES = {"good": 0.5, "null": 0, "TRUE": 1, "word": 0.125, "score": -0.25, "positive": 0.75, "42": -1, ";)": 0.25}
FRAME = pd.DataFrame({"Word": list(SCORES), "Valence": list(SCORES.values())})

JSON_SHAPES = {
    "object": json.dumps(SCORES),
    "scores as text": json.dumps({word: str(score) for word, score in SCORES.items()}),
    "nested": json.dumps({word: {"valence": score, "sd": 0.1} for word, score in SCORES.items()}),
    "pairs": json.dumps(list(SCORES.items())),
    "pairs with a header": json.dumps([("term", "score"), *SCORES.items()]),
    "wrapped": json.dumps({"name": "ours", "version": 2, "entries": SCORES}),
    "wrapped as words": json.dumps({"language": "en", "words": SCORES}),
    "wrapped records": json.dumps({"words": FRAME.to_dict("records")}),
    "lists": json.dumps(FRAME.to_dict("list")),
    **{f"pandas {orient}": FRAME.to_json(orient=orient) for orient in ("records", "columns", "index", "values")},
    **{f"indexed {orient}": FRAME.set_index("Word").to_json(orient=orient) for orient in ("columns", "index")},
}


@pytest.mark.parametrize("shape", JSON_SHAPES)
def test_json_reads_in_any_usual_shape(write, shape):
    assert Lexicon.read(write(JSON_SHAPES[shape], "scores.json")) == SCORES


def test_json_may_be_by_line_compressed_or_utf_16(write):
    lines = FRAME.to_json(orient="records", lines=True) + "\n"
    assert Lexicon.read(write(gzip.compress(lines.encode("utf-16")), "scores.JSONL.gz")) == SCORES


def test_json_keeps_the_rule_for_a_repeated_word(write):
    assert Lexicon.read(write('{"good": 1, "bad": -1, "good": 0}', "a.json")) == {"good": 0.5, "bad": -1}
    lists = '{"name": "ours", "Positive": ["good", "odd"], "negative": ["bad", "odd"]}'
    assert Lexicon.read(write(lists, "b.json")) == {"good": 1, "bad": -1, "odd": 0}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"good": 1,\n"bad": }', "not valid JSON.*line 2"),
        ("[" * 100_000, "not valid JSON"),
        ('{"good": 1, "bad": -1, "odd": "high"}', "word 'odd'.*not a number"),
        ('{"good": 1, "bad": -1, "odd": true}', "word 'odd'.*not a number"),
        ('[["good", 1], ["bad", -1], ["odd", [1]]]', "entry 3.*not a number"),
        ("3", "rates no word"),
        ("{}", "rates no word"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_json_says_why(write, text, message):
    with pytest.raises(ValueError, match=message):
        Lexicon.read(write(text, "scores.json"))


def workbook(path, **pages):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in pages.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_reads_as_the_spreadsheet_shows_it(tmp_path):
    typed = {"TRUE": True, "42": 42}
    rows = [[None, typed.get(word, word), score] for word, score in SCORES.items()]
    table = [["Our ratings"], [], [None, " WORD", "Valence "], *rows, [], [None, "unrated"], [None, "lost", "#N/A"]]
    notes = [["About"], ["Rated by volunteers"], ["Year", 2024]]
    assert Lexicon.read(workbook(tmp_path / "a.xlsx", notes=notes, table=table)) == SCORES


def test_a_workbook_that_is_unclear_says_why(tmp_path, write):
    rows = [["good", 1], ["bad", -1]]
    with pytest.raises(ValueError, match=r"sheets \['men', 'women'\]"):
        Lexicon.read(workbook(tmp_path / "a.xlsx", men=rows, women=rows))
    with pytest.raises(ValueError, match=r"row 4.*'high'"):
        Lexicon.read(workbook(tmp_path / "b.xlsx", only=[*rows, [], ["odd", "high"]]))
    with pytest.raises(ValueError, match=r"row 3.*=B1/2.*spreadsheet program"):
        Lexicon.read(workbook(tmp_path / "formula.xlsx", only=[*rows, ["odd", "=B1/2"]]))
    with pytest.raises(ValueError, match="not an xlsx"):
        Lexicon.read(write("good,1", "c.xlsx"))
    with pytest.raises(ValueError, match="save the table as xlsx"):
        Lexicon.read(write(b"\xd0\xcf\x11\xe0", "d.xls"))


@pytest.mark.parametrize(
    "text",
    [
        "good,positive\nbad,negative\ntable,neutral\n",
        "Word;Sentiment\ngood;Positive\nbad;NEG\ntable;neutral\nunrated;\n",
        "Wort\tKlasse\ngood\tpos\nbad\tneg\ntable\tneu\n",
        "id,label,term\n1,positive,good\n2,negative,bad\n3,neutral,table\n",
        "word,label,score\ngood,positive,1\nbad,negative,-1\ntable,neutral,0\n",
    ],
)
def test_labels_are_ratings(write, text):
    assert Lexicon.read(write(text)) == {"good": 1, "bad": -1, "table": 0}


def test_labels_work_in_memory_too():
    assert Lexicon({"good": "positive"}) == Lexicon(pd.DataFrame({"w": ["good"], "sign": ["pos"]})) == {"good": 1}


@pytest.mark.parametrize("header", ["", "Word\tValence\tArousal\tDominance\n", "term\tvalence\tarousal\tdominance\n"])
def test_nrc_vad_has_its_published_scale(write, header):
    path = write(header + "abandon\t0.000\t0.500\t0.250\nnull\t0.250\t0.125\t0.500\na bit\t0.750\t1.000\t0.750\n")
    lexicon = Lexicon.read(path, scale=(0, 1))
    assert lexicon.dimensions == ("valence", "arousal", "dominance")
    assert lexicon.select(*lexicon.dimensions).ratings_for(["a_bit"]).tolist() == [[0.5, 1, 0.5]]
    assert Lexicon.read(path) == lexicon


def test_the_glasgow_norms_two_rows_of_headings(write):
    text = "Words,Length,AROU,,,VAL,,\n,,M,SD,N,M,SD,N\nabbey,5,3,2.3,32,7,1.2,32\nabyss,5,6,2,30,3,1.5,31\n"
    lexicon = Lexicon.read(write(text), scale=(1, 9))
    assert (lexicon, lexicon.select("arousal")) == ({"abbey": 0.5, "abyss": -0.5}, {"abbey": -0.5, "abyss": 0.25})


@pytest.mark.parametrize("text", ["good\nice cream\n", "Word\ngood\nice cream\n", 'good;;\n;;\n"ice cream";;\n'])
def test_a_word_list_may_come_from_a_spreadsheet(write, text):
    assert Lexicon.read(write(text, "positive.csv")) == {"good": 1, "ice cream": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word,polarity,strength\ngood,positive,0.9\nbad,negative,0.8\n", "pass columns="),
        ("Votes\nword,positive,negative\ngood,70,3\nbad,2,9\n", "pass columns=.*'positive', 'negative'"),
        ("".join(f"{3 * n + 7},w{n}\n" for n in range(200)), "pass columns="),
        ("word,SD_all,Word No.\ngood,0.5,7\nbad,0.7,3\n", "pass columns="),
        ("good,positive\nbad,negative\nodd,both\n", "line 3.*'both' is not positive, negative or neutral"),
        ("odd,0.5x\ngood,1\nbad,-1\n", "line 1.*'0.5x' is not a number"),
    ],
    ids=lambda text: text[:20],
)
def test_what_may_be_no_rating_is_not_guessed(write, text, message):
    with pytest.raises(ValueError, match=message):
        Lexicon.read(write(text), scale=(-1000, 1000))


def test_input_past_a_limit_is_refused(write, tmp_path, monkeypatch):
    with pytest.raises(ValueError, match="5,000,000 rows"):
        Lexicon.read(write("a,1\n" * 5_000_001))
    monkeypatch.setattr(tables, "MOST_ROWS", 3)
    monkeypatch.setattr(workbooks, "LARGEST_WORKBOOK_BYTES", 1000)
    book = workbook(tmp_path / "a.xlsx", only=[["good", 1]])
    for source in (write(json.dumps(SCORES), "a.json"), book):
        with pytest.raises(ValueError, match="the limit for"):
            Lexicon.read(source)
    with pytest.raises(ValueError, match="the limit for"):
        Lexicon(SCORES)
    monkeypatch.setattr(files, "LARGEST_FILE_BYTES", 1000)
    with pytest.raises(ValueError, match="larger than"):
        Lexicon.read(write(gzip.compress(b" " * 2000), "a.txt.gz"))
