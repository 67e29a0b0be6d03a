"""Made-up rows in the layouts of published lexica."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from gensim_affect import Lexicon

MARKED = {
    "sunny": {"positive", "joy"},
    "gory": {"anger", "fear", "negative"},
    "null": set(),
    "joy": {"joy", "positive"},
}
KINDS = ["anger", "fear", "joy", "negative", "positive"]
EMOLEX = "".join(f"{word}\t{kind}\t{int(kind in on)}\n" for word, on in MARKED.items() for kind in KINDS)
WIDE = "English (en),Anger,Fear,Joy,Negative,Positive\n" + "".join(
    ",".join([word, *(str(int(kind in on)) for kind in KINDS)]) + "\n" for word, on in MARKED.items()
)
MASTER = (
    "Word,Seq_num,Negative,Positive,Uncertainty,Strong_Modal,Syllables\n"
    "SLUMP,1,2009,0,0,0,1\nSOARED,2,0,2011,0,0,1\nMAYBE,3,0,0,2009,0,2\nLEDGER,4,0,0,0,0,2\nLATE,5,-2020,0,0,0,1\n"
)
LAYOUTS = {
    "master.csv": (MASTER, {"slump": -1, "soared": 1, "maybe": 0}),
    "senses.txt": (
        "# a note\n# POS\tID\tPosScore\tNegScore\tSynsetTerms\tGloss\n"
        'a\t01\t0.75\t0\tfine#1 well_made#2\t"fine, wine"\n'
        "n\t02\t0\t0.75\tfine#2\ta fee; 5 pounds\n\t\t\t\t#\t\n",
        {"fine": 0.25, "well_made": 0.75},
    ),
    "words.dic": (
        "%\n1\tposemo (Positive)\n  02\tnegemo\n3 work\n%\nglad*\t1\nsour\t02\t3\nkind\t<of>3/1\n(i) like*\t1\n:(\t2\n"
        "top 10\t1\n",
        {"glad*": 1, "sour": -1, "kind": 1, ":(": -1, "top 10": 1},
    ),
    "feel.csv": (
        "id;word;polarity;joy;fear\n1;à merveille;positive;1;0\n2;péril;negative;0;1\n",
        {"à merveille": 1, "péril": -1},
    ),
    "emoji.csv": (
        "Emoji,Unicode codepoint,Occurrences,Position,Negative,Neutral,Positive\n"
        "😀,0x1,97,0.8,10,27,60\n😠,0x2,1,1,1,0,0\n",
        {"😀": 0.5, "😠": -0.25},
    ),
    "inquirer.csv": (
        "Entry,Source,Positiv,Negativ,Strong,Othtags,Defined\rFINE#1,H4,Positiv,,,Modif,| 74% adj: good\r"
        'FINE#2,H4,,Negativ,Strong,Noun,"| 24% noun: a fee, a toll"\rTRUE,Lvd,Positiv,,,,|\rDESK,H4,,,,Noun,|\r',
        {"fine": 50 / 99, "true": 1, "desk": 0},
    ),
    "clues.tff": (
        "type=strongsubj len=1 word1=superb pos1=adj m priorpolarity=positive\n"
        "type=weaksubj len=1 word1=null pos1=adj priorpolarity=negative\ntype=weaksubj word1=odd priorpolarity=both\n",
        {"superb": 1, "null": -0.5},
    ),
    "SentiWS_Positive.txt": (
        "\ufeffschön|ADJX\t0.5\tschöne,schöner\r\nbravo|ADV\t0.25\r\n",
        {"schön": 0.5, "schöne": 0.5, "schöner": 0.5, "bravo": 0.25},
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_needs_no_options(write, name):
    text, valences = LAYOUTS[name]
    lexicon = Lexicon.read(write(text, name))
    assert dict(lexicon) == pytest.approx(valences)
    assert lexicon.trained_dimensions == ("valence",)


@pytest.mark.parametrize(
    "text",
    [
        EMOLEX,
        "A lexicon, version 0.92\n10 July 2011\n\n" + EMOLEX,
        "Word,Emotion,Score\n" + EMOLEX.replace("\t", ","),
        "".join(line.replace("\t", "--a gloss, or two\t", 1) + "\n" for line in EMOLEX.splitlines()),
        WIDE,
    ],
    ids=["plain", "preamble", "header", "by sense", "wide"],
)
@pytest.mark.parametrize("options", [{}, {"scale": (0, 1)}])
def test_emolex_has_a_dimension_for_each_category(write, text, options):
    lexicon = Lexicon.read(write(text), **options)
    assert lexicon == {"sunny": 1, "gory": -1, "null": 0, "joy": 1}
    assert lexicon.intensities == tuple(KINDS)
    assert lexicon.select("anger") == {"sunny": 0, "gory": 1, "null": 0, "joy": 0}


def test_categories_are_never_averaged(write):
    frame = pd.read_csv(io.StringIO(EMOLEX), sep="\t", names=["a", "b", "c"], keep_default_na=False)
    assert Lexicon(frame) == Lexicon.read(write(EMOLEX), word_column=0) == Lexicon.read(write(EMOLEX))
    assert Lexicon.read(write(EMOLEX), columns=2, scale=(0, 1)).select("joy")["gory"] == 0
    assert Lexicon.read(write(EMOLEX), columns=["Joy", "fear"]).dimensions == ("joy", "fear")
    french = Lexicon.read(write("rage\tcolère\t1\nrage\tjoie\t0\nfête\tcolère\t0\nfête\tjoie\t1\n"))
    assert french.ratings_for(["rage"]).tolist() == [[1, 0]]
    norms = Lexicon.read(write("word,dimension,mean\ncalm,arousal,3\ncalm,valence,7\n"), scale=(1, 9))
    assert (norms["calm"], norms.select("arousal")["calm"]) == (0.5, -0.5)


def test_parts_of_speech_and_raters_are_no_categories(write):
    for heading, first, second in (("pos", "x", "y"), ("kind", "noun", "verb"), ("rater", "A", "B")):
        text = f"word,{heading},score\nfine,{first},1\nfine,{second},0\nfoul,{first},-1\nfoul,{second},-1\n"
        assert Lexicon.read(write(text)) == {"fine": 0.5, "foul": -1}


@pytest.mark.parametrize(
    "text",
    [
        "word\temotion\temotion-intensity-score\nrage\tanger\t0.75\nrage\tfear\t0.25\nglee\tjoy\t0.5\n",
        "Some words about it.\n\nterm\tscore\tAffectDimension\nrage\t0.75\tanger\nrage\t0.25\tfear\nglee\t0.5\tjoy\n",
        "word,anger,fear,joy\nrage,0.75,0.25,0\nglee,0,0,0.5\n",
    ],
)
def test_a_lexicon_without_valence_trains_on_every_dimension(write, text):
    lexicon = Lexicon.read(write(text))
    assert lexicon.trained_dimensions == lexicon.intensities == ("anger", "fear", "joy")
    assert lexicon.ratings_for(["rage", "glee"]).tolist() == [[0.75, 0.25, 0], [0, 0, 0.5]]


def test_a_row_without_a_score_marks_its_word(write):
    lexicon = Lexicon.read(write("word,sentiment\nrage,anger\nrage,negative\nglee,joy\nglee,positive\n"))
    assert lexicon.select("valence", "joy").ratings_for(["rage", "glee"]).tolist() == [[-1, 0], [1, 1]]


def test_the_low_end_of_an_emotions_scale_is_none():
    scores = {"rage": {"anger": 5}, "annoy": {"anger": 2}, "desk": {"anger": 1}}
    assert Lexicon(scores, scale=(1, 5)) == {"rage": 1, "annoy": 0.25, "desk": 0}
    with pytest.raises(ValueError, match="score for none"):
        Lexicon(scores)


def test_loughran_and_mcdonalds_workbook_has_a_sheet_for_each_category(tmp_path):
    book = openpyxl.Workbook()
    for title, word in (("Negative", "SLUMP"), ("Positive", "SOARED"), ("WeakModal", "MAYBE")):
        book.create_sheet(title).append([word])
    book.save(tmp_path / "lists.xlsx")
    lexicon = Lexicon.read(tmp_path / "lists.xlsx")
    assert (lexicon, lexicon.select("weak_modal")["maybe"]) == (LAYOUTS["master.csv"][1], 1)


def test_a_published_table_is_known_in_a_dataframe_and_its_own_columns_can_still_be_chosen(write):
    assert Lexicon(pd.read_csv(io.StringIO(MASTER))) == Lexicon.read(write(MASTER))
    assert Lexicon.read(write(MASTER), columns="Syllables", scale=(1, 3))["MAYBE"] == 0


def test_the_longest_stem_rates_a_word_that_has_no_entry():
    lexicon = Lexicon({"glad*": 1, "gladiat*": -0.25, "gladys": 0, ":*": 0.5})
    words = ["Gladly", "glad", "gladiator", "gladys", "glad_rags", "gla", ":)", 7]
    np.testing.assert_equal(lexicon.ratings_for(words)[:, 0], [1, 1, -0.25, 0, *[np.nan] * 4])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.dic", "glad*\t1\nsour\t2\n", "does not name its categories"),
        ("a.dic", "%\n1\tposemo\n%\nglad\t1\nsour\t2\n", "line 5"),
        ("a.txt", "a\t01\t125\t0\tfine#1\tgloss\na\t02\t0\t0.5\tfoul#1\tgloss\n", "line 1"),
        ("a.txt", "gut|ADJX\t0.5\nmies|ADJX\t-5\n", "line 2"),
        ("a.tff", "type=strong word1=superb priorpolarity=positive\n", "line 1"),
        ("a.csv", MASTER.replace("2011", "2O11"), "line 3"),
        ("a.txt", "good\t0.9\t0.5\t0.5\nbad\t0.1\t0.6\t0.3\nodd\t9\t0.5\t0.5\n", "line 3.*outside 0 to 1"),
    ],
)
def test_a_damaged_row_is_refused_by_name(write, name, text, message):
    with pytest.raises(ValueError, match=message):
        Lexicon.read(write(text, name))


def test_counts_and_years_may_have_separators_of_thousands(write):
    assert Lexicon.read(write(MASTER.replace("2009", '"2,009"').replace("2011", "2.011"))) == LAYOUTS["master.csv"][1]
    assert Lexicon.read(write("Emoji;Negative;Neutral;Positive\n😀;0;997;1.000\nTotal;0;997;1.000\n")) == {"😀": 0.5}
