import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gensim_affect import Lexicon

CLEAN = "word,valence\ngood,0.5\nnaïve,-0.25\nnull,0\nNA,-1\n#1,1\nice cream,0.75\n42,0.125\n"
EXPECTED = {"good": 0.5, "naïve": -0.25, "null": 0, "NA": -1, "#1": 1, "ice cream": 0.75, "42": 0.125}
BODY = CLEAN.partition("\n")[2]
ROWS = BODY.replace(",", ";").splitlines()

VARIANTS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "no header": BODY,
    "header in another case": " WORD , Valence \n" + BODY,
    "header in another language": "Wort,Wert\n" + BODY,
    "title": "Our ratings\nExported,2024\n\n" + CLEAN,
    "title and no header": "Our ratings,\n" + BODY,
    "comments": "# Ratings, 2024\n" + CLEAN + "# the end\n",
    "empty rows and cells": CLEAN.replace("\nnull", "\n,\n\nunrated,\nskipped,NA\nnull"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "index column": "".join(f"{n - 1 if n else ''},{line}\n" for n, line in enumerate(CLEAN.splitlines())),
    "index column and semicolons": "; Word ; Valence\n" + "".join(f"{n};{row}\n" for n, row in enumerate(ROWS)),
    "unrated first row": "Wort,Wert\nunrated,NA\n" + BODY,
    "pandas's numbers for a header": "0,1\n" + BODY,
    "deviation column": "word,mean,sd\n" + BODY.replace("\n", ",0.1\n"),
    "notes of several lines": "word,note,valence\n" + BODY.replace(",", ',"one,\ntwo",'),
    "typographic minus": CLEAN.replace("-", "\N{MINUS SIGN}"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_table_reads_the_same_however_it_was_saved(write, variant):
    assert Lexicon.read(write(VARIANTS[variant])) == EXPECTED


@given(
    st.dictionaries(st.text("ab,;:)#\"'é", min_size=1), st.integers(-8, 8), max_size=8),
    st.sampled_from(",;\t"),
)
def test_whatever_the_csv_module_writes_is_read_back(tmp_path_factory, scores, separator):
    scores |= {"good": 8}
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("word", "score"), *scores.items()])
    path = tmp_path_factory.mktemp("lexicon") / "table.csv"
    path.write_bytes(text.getvalue().encode())
    assert Lexicon.read(path, scale=(-8, 8)) == {word: score / 8 for word, score in scores.items()}


def test_spaces_separate_too_and_a_repeated_word_gets_its_mean(write):
    assert Lexicon.read(write("good  4\nbad -2\ngood 2\n")) == {"good": 0.75, "bad": -0.5}


def test_warriners_layout_has_its_published_scale(write):
    table = ",Word,V.Mean.Sum,V.SD.Sum,A.Mean.Sum,D.Mean.Sum,V.Mean.M\n1,TRUE,7,1.5,3,6,1\n2,null,4,2,5,5,1\n"
    lexicon = Lexicon.read(write(table))
    assert lexicon == {"TRUE": 0.5, "null": -0.25}
    assert (lexicon.select("arousal")["TRUE"], lexicon.select("dominance")["TRUE"]) == (-0.5, 0.25)


def test_word_lists_take_their_sign_from_their_names(write):
    positive = write(";;;;\n; Notes: see page 1\n;\n\nfine\nenvious\ntop 10\n", "positive-words.txt")
    negative = write("; 2004\n2-faced\nenvious\n", "Negative.txt")
    assert Lexicon.read(positive, negative) == {"fine": 1, "envious": 0, "top 10": 1, "2-faced": -1}


def test_vader_comes_from_its_package():
    vader = Lexicon.read("vader")
    assert (len(vader), vader["good"], vader[";)"], vader["187"]) == (7506, 1.9 / 4, 0.9 / 4, -3.1 / 4)


def test_columns_can_be_chosen_by_name_or_position(write):
    path = write("en,es,joy,fear\ndog,perro,1,-1\n")
    lexicon = Lexicon.read(path, word_column="es", columns=["Fear", 2], scale=(-1, 1))
    assert (lexicon.dimensions, lexicon) == (("fear", "joy"), {"perro": -1})
    assert Lexicon.read(path, word_column=0, columns={"threat": "fear"}).dimensions == ("threat",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word,men,women\ndog,1,-1\n", r"pass columns=.*'men', 'women'"),
        ("word,rank\ndog,-1\ncat,5\n", "pass columns="),
        ("dog\t0.5\t-0.5\n", "pass columns=.*no header"),
        ("en,es,score\ndog,perro,-1\n", "pass word_column="),
        ("word,score\ngood,1\nbad,-1\nodd,high\n", "line 4.*'high' is not a number"),
        ("good,#DIV/0!\nbad,-1\n", "line 1.*is not a number"),
        ("good,1\nbad,-1\nodd,nan\n", "line 3.*is not a number"),
        ("Exported,2024\ngood,3\nbad,-1\n", "line 1: 2024 is far from every other"),
        ("word,score\n" + "bad,-1\n" * 20 + "Total,-20\n", "line 22: -20 is far from every other"),
        ("word,score\ngood,3\nfine,2\nbad,-1\nnice,1\nGrand total,5\n", "line 6: 5 is the total"),
        ("word,score\ngood,0.5\nbad,-0.75\nTotal,-0.25\n", "line 4: -0.25 is the total"),
        ("good,3\nbad,-2\nodd,999\nfine,1\n", "line 3: 999 is far from every other"),
        ("good,8\nodd,-1\nbad,3\nawful,2\nfine,6\n", "line 2: -1 is negative.*'odd'"),
        ("good,8\nbad,3\nawful,2\nodd,-9\nfine,6\ntable,5\n", "line 4: -9 is negative"),
        ("".join(f"w{n},{n / 20}\n" for n in range(20)) + "odd,-1\n", "line 21: -1 is negative"),
        ("".join(f"w{n},{1 + n / 10}\n" for n in range(80)) + "odd,-7.2\n", "line 81: -7.2 is negative"),
        ("word,anger\nrage,0.9\ncalm,0\nodd,-1\n", "line 4: -1 is negative"),
        ("word,valence\ngood,0,5\nbad,-1\n", "line 2.*more cells than headings"),
        *(
            (f"good,{typo}\nbad,-1\nfine,1\n", "line 1.*not a number")
            for typo in ("O.5", "o", "1..2", "?", "=B2", "--3")
        ),
        ("good,postive\nbad,negative\nfine,positive\n", "line 1.*'postive' is not positive"),
        ("good\nfine\n", "no column of scores"),
        ("", "no column of scores"),
    ],
)
def test_an_unclear_table_says_why(write, text, message):
    with pytest.raises(ValueError, match=message):
        Lexicon.read(write(text))


def test_a_mistyped_name_lists_the_names():
    with pytest.raises(FileNotFoundError, match="auto, vader, hu-liu, warriner"):
        Lexicon.read("wariner")


@pytest.mark.parametrize("scores", [(4, 3, -1), (1, 1, 1, -1), (3, 2, 1, 0, -3), (0.9, 0.7, 0.5, 0.2, 0.1, -0.8)])
def test_a_mostly_kind_lexicon_has_no_stray(scores):
    words = [*(f"w{n}" for n in range(len(scores) - 2)), "total", "last"]
    assert Lexicon(dict(zip(words, scores, strict=True)))["last"] < 0
