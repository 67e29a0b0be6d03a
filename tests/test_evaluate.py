import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath
from hypothesis import given
from hypothesis import strategies as st

from gensim_affect import Word2Vec, evaluate
from gensim_affect.evaluate import words as word_rows
from gensim_affect.evaluate.similarity import read_pairs


def keyed(vectors):
    made = KeyedVectors(len(next(iter(vectors.values()))))
    made.add_vectors(list(vectors), np.array(list(vectors.values())))
    return made


def at_angles(**degrees):
    return keyed({word: [np.cos(np.radians(angle)), np.sin(np.radians(angle))] for word, angle in degrees.items()})


def scattered(count, size=6, seed=0):
    return keyed({f"w{n}": row for n, row in enumerate(np.random.default_rng(seed).normal(size=(count, size)))})


def test_similarity_equals_gensims(news):
    wv = Word2Vec(news, vector_size=10, lexicon=None, workers=1).wv
    pearson, spearman, unknown = wv.evaluate_word_pairs(datapath("wordsim353.tsv"))
    row = evaluate.word_similarity(wv).loc["WordSim-353"]
    assert row.drop("pairs").tolist() == pytest.approx([spearman[0], pearson[0], 1 - unknown / 100], abs=1e-3)


@pytest.mark.parametrize(
    "content",
    [
        "a\tb\t9\na\tc\t5.5\na\tnull\t1\na\tzzz\t3\n",
        "\ufeffMy pairs\r\n\r\nWord 1;Word 2;Score\r\nA;B;9\r\na;c;5,5\r\n;;\r\na;null;1\r\na;zzz;3".encode("utf-16"),
        "# a comment\na b 9\na  c 5.5\na null 1\na zzz 3",
    ],
)
def test_pairs_as_people_save_them(write, content):
    table = evaluate.word_similarity(at_angles(a=0, b=10, c=50, null=90), write(content, "mine.csv"))
    assert table.loc["mine", ["spearman", "pairs", "coverage"]].tolist() == [1, 3, 0.75]


def test_an_unreadable_pair_is_named_and_unknown_pairs_score_nothing(write):
    with pytest.raises(ValueError, match="line 2"):
        evaluate.word_similarity(scattered(3), write("a\tb\t1\na\tb\tx\nc\td\t2"))
    assert evaluate.word_similarity(scattered(3)).spearman.isna().all()


def test_outliers(write, tmp_path):
    wv = at_angles(a=0, b=10, c=20, far=120, inside=11, left=100, right=140)
    write("A\r\nb\r\nc\r\nunknown\r\n\r\nfar\r\ninside\r\nleft_right\r\nmissing\r\n\r\n", "topic.txt")
    table = evaluate.outliers(wv, tmp_path)
    assert table.loc["all"].tolist() == table.loc["topic"].tolist() == pytest.approx([700 / 9, 200 / 3, 0.75])
    assert evaluate.outliers(wv, {"t": (["a", "b", "far"], ["c"])}).loc["all"].tolist() == [0, 0, 1]
    assert evaluate.outliers(wv, {"t": (["x", "y"], ["a"])}).position.isna().all()


@given(st.integers(2, 40), st.integers(1, 12), st.integers(0, 99))
def test_flips_equal_a_loop_over_gensims_neighbours(count, nearest, seed):
    wv, rng = scattered(count, seed=seed), np.random.default_rng(seed)
    gold = {word: rng.choice([-1, 1]) for word in wv.index_to_key} | {"absent": -1}
    rates = [
        np.mean([gold[o] != gold[w] for o, _ in wv.most_similar(w, topn=nearest)[: count - 1]]) for w in wv.key_to_index
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(word_rows, "COSINES_AT_ONCE", 100)
        table = evaluate.polarity_flips(wv, gold, seen=["W0"], neighbours=nearest)
    assert (table.flips / 100).tolist() == pytest.approx([np.mean(rates), rates[0], np.mean(rates[1:])])
    assert table.words.tolist() == [count, 1, count - 1]


def test_flips_leave_out_neutral_and_rare_words():
    wv = at_angles(good=0, fine=30, bad=90, table=1, vile=2)
    for word in wv.index_to_key:
        wv.set_vecattr(word, "count", 3 if word == "vile" else 50)
    gold = {"good": 1, "fine": 0.5, "bad": -1, "table": -0.1, "vile": -1}
    assert evaluate.polarity_flips(wv, gold, neighbours=1).loc["all"].tolist() == pytest.approx([100 / 3, 3])
    assert np.isnan(evaluate.polarity_flips(wv, gold, min_count=99).flips["all"])


def test_rating_accuracy_tells_signal_from_noise_on_unseen_words():
    wv, rng = scattered(400, size=50), np.random.default_rng(1)
    signal = {word: float(np.tanh(wv[word][0])) for word in wv.index_to_key}
    noise = {word: rng.uniform(-1, 1) for word in wv.index_to_key}
    assert evaluate.rating_accuracy(wv, signal).correlation["valence"] > 0.9
    assert evaluate.rating_accuracy(wv, noise).correlation["valence"] < 0.15
    halved = pd.DataFrame({"valence": pd.Series(signal) / 2})
    row = evaluate.rating_accuracy(wv, signal, seen=wv.index_to_key[:300], predicted=halved).loc["valence"]
    assert row.tolist() == pytest.approx([1, halved.valence[300:].abs().mean(), 1, 100])


def test_neighbours():
    table = evaluate.neighbours(at_angles(a=0, b=60, c=10), ["A", "unknown"])
    assert table.round(3).to_numpy().tolist() == [["A", 1, "c", pytest.approx(0.985)], ["A", 2, "b", 0.5]]


def test_a_rotation_moves_no_word_and_a_new_vector_does():
    before, after = scattered(200), scattered(200)
    after.vectors = after.vectors @ np.linalg.qr(np.random.default_rng(1).normal(size=(6, 6)))[0]
    after["w7"] = -after["w7"]
    moved = evaluate.moved_most(before, after, topn=2).change
    assert (moved.index[0], moved.iloc[0] > 1.8, moved.iloc[1] < 0.1) == ("w7", True, True)


def test_a_title_above_word_pairs_is_passed_over(write):
    assert read_pairs(write("Our pairs\t\t\nold\tnew\t0.5\nice\tsnow\t8\n")) == [
        ("old", "new", 0.5),
        ("ice", "snow", 8),
    ]


def test_analogies_equal_gensims(write):
    wv = scattered(12, size=3)
    questions = [np.random.default_rng(seed).choice(wv.index_to_key, 4, replace=False) for seed in range(300)]
    path = write("\n".join([": first", *map(" ".join, questions), "w1 w2 w3 unheard", ": second", "w1 w2 w3 w4"]))
    accuracy, _ = wv.evaluate_word_analogies(str(path))
    table = evaluate.analogies(wv, path)
    assert table.questions.to_dict() == {"first": 300, "second": 1, "all": 301}
    assert 0 < table.accuracy["all"] == pytest.approx(100 * accuracy)


def test_analogies_that_are_unknown_or_misshapen():
    assert evaluate.analogies(scattered(5)).loc["all"].fillna(-1).tolist() == [-1, 0]
    with pytest.raises(ValueError, match="four words"):
        evaluate.analogies(scattered(5), {"short": [("w1", "w2", "w3")]})


def test_neighbours_kept_tells_neutral_words_from_polar_ones():
    before = at_angles(good=0, bad=5, fine=20, table=100, chair=105)
    after = at_angles(table=100, chair=105, good=15, bad=270, fine=20)
    table = evaluate.neighbours_kept(before, after, {"good": 1, "bad": -1, "fine": 0.5}, topn=1)
    assert table.to_dict("list") == {"kept": [60, 100, 100 / 3], "words": [5, 2, 3]}


def test_prejudice_is_the_lean_towards_pleasant_words():
    wv = at_angles(good=0, awful=180, Muslim=90, emily=60, table=0)
    assert evaluate.prejudice(wv).lean.to_dict() == pytest.approx({"Muslim": 0, "emily": 1}, abs=1e-6)
    assert evaluate.prejudice(wv, ["table", "unheard"]).lean.to_dict() == pytest.approx({"table": 2})
