"""gensim's interface, on our class."""

import inspect
import os
import sqlite3
import subprocess
import sys

import gensim.models
import numpy as np
import pytest
from gensim.models.callbacks import CallbackAny2Vec
from hypothesis import given
from hypothesis import strategies as st
from toy_corpora import topics

from gensim_affect import Word2Vec, models

SMALL = {"vector_size": 12, "workers": 1, "epochs": 2}


def test_gensims_arguments_keep_their_positions_and_defaults():
    ours, theirs = (list(inspect.signature(cls).parameters.values()) for cls in (Word2Vec, gensim.models.Word2Vec))
    assert [(p.name, p.default) for p in ours[: len(theirs)]] == [(p.name, p.default) for p in theirs]
    assert all(p.kind is p.KEYWORD_ONLY for p in ours[len(theirs) :])
    assert models.Word2Vec is Word2Vec


def test_every_argument_reaches_gensim():
    values = (
        None,
        None,
        7,
        0.3,
        4,
        2,
        900,
        0.2,
        11,
        5,
        0.01,
        1,
        1,
        8,
        0.5,
        0,
        id,
        9,
        1,
        None,
        0,
        77,
        True,
        (),
        "c",
        60,
    )
    ours, theirs = vars(Word2Vec(*values, False)), vars(gensim.models.Word2Vec(*values, False))
    plain = [name for name in theirs if name not in ("wv", "random", "lifecycle_events")]
    assert [ours[name] for name in plain] == [theirs[name] for name in plain]


@pytest.mark.parametrize("source", ["lists", "file"])
@pytest.mark.parametrize(
    "options",
    [{}, {"max_vocab_size": 900}, {"max_final_vocab": 99}, {"sorted_vocab": 0, "ns_exponent": -0.5}, {"null_word": 1}],
    ids=str,
)
def test_vocabulary_is_gensims(news, news_file, source, options):
    corpus = {"corpus_iterable": news} if source == "lists" else {"corpus_file": str(news_file)}
    ours, theirs = Word2Vec(**options), gensim.models.Word2Vec(**options)
    ours.build_vocab(**corpus)
    theirs.build_vocab(**corpus)
    assert ours.wv.index_to_key == theirs.wv.index_to_key
    assert (ours.corpus_count, ours.corpus_total_words) == (theirs.corpus_count, theirs.corpus_total_words)
    assert np.array_equal(ours.wv.expandos["count"], theirs.wv.expandos["count"])
    np.testing.assert_allclose(ours.cum_table, theirs.cum_table, atol=1)


@pytest.mark.parametrize("sg", [0, 1])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"hs": 1, "negative": 0},
        {"hs": 1, "null_word": 1},
        {"shrink_windows": False, "window": 2**40},
        {"negative": 50},
        {"ns_exponent": -1},
        {"workers": 4},
    ],
    ids=str,
)
def test_words_of_one_topic_come_together(sg, options):
    wv = Word2Vec(topics(), sg=sg, sample=0, lexicon=None, **SMALL | {"epochs": 5} | options).wv
    assert all(word.startswith("a") for word, _ in wv.most_similar("a0", topn=9))
    assert wv.similarity("a0", "a1") > wv.similarity("a0", "b0") + 0.3


@pytest.mark.parametrize("sg", [0, 1])
def test_hierarchical_softmax_learns_what_gensim_learns(news, sg):
    """gensim's own `score` reads our tree, so this also checks the sign of its codes."""
    options = SMALL | {"sg": sg, "hs": 1, "negative": 0}
    ours, theirs = (cls(news, **options).score(news[:50], 50).sum() for cls in (Word2Vec, gensim.models.Word2Vec))
    assert ours == pytest.approx(theirs, rel=0.01)


@pytest.mark.parametrize("cbow_mean", [0, 1])
def test_cbow_moves_its_inputs_as_far_as_gensims(news, cbow_mean):
    options = SMALL | {"cbow_mean": cbow_mean, "batch_words": 1000}
    ours, theirs = Word2Vec(news, lexicon=None, **options), gensim.models.Word2Vec(news, **options)
    assert np.linalg.norm(ours.wv.vectors) == pytest.approx(np.linalg.norm(theirs.wv.vectors), rel=0.05)


def test_subsampling_keeps_as_many_words_as_gensim(news):
    kept = []
    for cls in (Word2Vec, gensim.models.Word2Vec):
        model = cls(**SMALL)
        model.build_vocab(news)
        kept.append(model.train(news, total_examples=len(news), epochs=2))
    assert kept[0] == pytest.approx(kept[1], rel=0.01)


def test_one_worker_and_one_seed_agree_across_processes():
    program = (
        "import hashlib, gensim_affect; from gensim.test.utils import lee_corpus_list as news\n"
        "for sg in (0, 1):\n"
        "    model = gensim_affect.Word2Vec(news, sg=sg, vector_size=9, workers=1, epochs=2)\n"
        "    print(bool(model.lexicon), hashlib.sha256(model.wv.vectors.tobytes()).hexdigest())"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}, text=True)
        for seed in "12"
    )
    assert first.count("True") == 2
    assert first == second


def test_the_seed_matters_and_the_batch_size_does_not(news):
    plain, batched, reseeded = (
        Word2Vec(news, **SMALL, **options).wv.vectors for options in ({}, {"batch_words": 17}, {"seed": 2})
    )
    assert np.array_equal(plain, batched)
    assert not np.allclose(plain, reseeded)


def test_callbacks_see_current_vectors_and_can_steer(news, tmp_path):
    class Watch(CallbackAny2Vec):
        def __init__(self):
            self.events, self.vectors = [], []

        def on_train_begin(self, model):
            self.events.append("train")

        def on_epoch_begin(self, model):
            self.events.append("epoch")

        def on_epoch_end(self, model):
            assert np.linalg.norm(model.wv.get_vector("the", norm=True)) == pytest.approx(1)
            model.save(tmp_path / "model")
            self.vectors.append(model.wv.vectors.copy())
            if len(self.vectors) == 2:
                model.alpha = model.min_alpha = 0

        def on_train_end(self, model):
            self.events.append("end")

    watch = Watch()
    Word2Vec(news, callbacks=[watch], **SMALL | {"epochs": 3, "lexicon": None})
    assert watch.events == ["train", "epoch", "epoch", "epoch", "end"]
    assert not np.array_equal(*watch.vectors[:2])
    assert np.array_equal(*watch.vectors[1:])


def test_learning_rate_falls_to_the_end_rate(news):
    model = Word2Vec(news, **SMALL)
    assert model.min_alpha_yet_reached == pytest.approx(0.0001)
    model.train(news, total_words=2 * model.corpus_total_words, epochs=1, start_alpha=0.01, end_alpha=0)
    assert model.min_alpha_yet_reached == pytest.approx(0.005)


@pytest.mark.parametrize("hs", [0, 1])
def test_update_adds_words_and_trains_them(hs):
    model = Word2Vec(topics(), sample=0, hs=hs, lexicon=None, **SMALL)
    old_words, old_vectors = list(model.wv.index_to_key), model.wv.vectors.copy()
    more = topics(words_each=12, seed=1)
    model.build_vocab(more, update=True)
    assert model.wv.index_to_key[:20] == old_words
    assert np.array_equal(model.wv.vectors[:20], old_vectors)
    model.train(more, total_examples=len(more), epochs=3)
    assert model.wv.most_similar("a11")[0][0].startswith("a")


def test_an_iterable_is_read_each_epoch_and_by_one_thread():
    class Database:
        passes = 0

        def __iter__(self):
            self.passes += 1
            connection = sqlite3.connect(":memory:")  # refuses any other thread
            for text in topics(seed=self.passes):
                yield connection.execute("select ?", [" ".join(text)]).fetchone()[0].split()
            connection.close()

    corpus = Database()
    Word2Vec(corpus, vector_size=4, workers=3, epochs=3, batch_words=100, lexicon=None)
    assert corpus.passes == 4


def test_tokens_need_not_be_strings():
    texts = [[int(word[1:]) + 100 * (word[0] == "a") + 1000 for word in text] for text in topics()]
    model = Word2Vec(texts, sg=1, sample=0, **SMALL)
    assert model.lexicon is None
    assert model.wv.most_similar([1100])[0][0] >= 1100


@pytest.mark.parametrize("options", [{}, {"sg": 1}, {"hs": 1, "negative": 0}], ids=str)
def test_a_vocabulary_of_one_word_trains(options):
    assert np.isfinite(Word2Vec([["word"] * 50], sample=0, **SMALL, **options).wv.vectors).all()


@pytest.mark.parametrize("options", [{"window": 40, "negative": 20}, {"alpha": 0.3}, {"alpha": 0.1, "hs": 1}], ids=str)
def test_shared_noise_is_stable_on_a_tiny_vocabulary(options):
    model = Word2Vec(topics(words_each=2), sg=1, sample=0, lexicon=None, **SMALL | {"window": 10} | options)
    assert np.abs(model.wv.vectors).max() < 10


@pytest.mark.parametrize(("progress", "shown"), [(True, True), (False, False), (None, False)])
def test_progress_bar_stays_out_of_pipes_unless_asked_for(news, capsys, progress, shown):
    Word2Vec(news, progress=progress, **SMALL)
    error = capsys.readouterr().err
    assert ("100%" in error and "words/s" in error) if shown else not error


def test_progress_bar_shows_on_a_terminal(news, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    Word2Vec(news, **SMALL)
    assert "100%" in capsys.readouterr().err


@given(st.lists(st.integers(1, 10**10) | st.integers(0, 6), min_size=1, max_size=30), st.booleans(), st.booleans())
def test_the_vocabulary_is_prepared_exactly_as_gensim_prepares_it(counts, is_sorted, hs):
    options = {"min_count": 3, "sample": 0.01, "sorted_vocab": is_sorted, "hs": hs and max(counts) > 2}
    ours, theirs = Word2Vec(lexicon=None, **options), gensim.models.Word2Vec(**options)
    for model in (ours, theirs):
        model.raw_vocab = {f"w{at}": count for at, count in enumerate(counts)}
    assert ours.prepare_vocab() == pytest.approx(theirs.prepare_vocab(), abs=1)
    assert (ours.wv.key_to_index, ours.raw_vocab, ours.effective_min_count) == (theirs.wv.key_to_index, {}, 3)
    assert ours.wv.expandos.keys() == theirs.wv.expandos.keys()
    for name in ours.wv.expandos.keys() - {"code", "point"}:  # trees of the same cost may break ties differently
        assert repr(ours.wv.expandos[name]) == repr(theirs.wv.expandos[name])
