"""Inputs on which gensim hangs, crashes or silently trains less."""

import _thread
import itertools
import signal
import threading
import time

import gensim.models
import numpy as np
import pytest
from gensim.models.callbacks import CallbackAny2Vec

from gensim_affect import Word2Vec

SMALL = {"vector_size": 8, "epochs": 1, "lexicon": None}


def built(texts, **options):
    model = Word2Vec(**SMALL | options)
    model.build_vocab(texts)
    return model


def our_threads():
    return [thread for thread in threading.enumerate() if thread.name.startswith("gensim_affect")]


@pytest.mark.parametrize("sg", [0, 1])
@pytest.mark.parametrize("source", ["lists", "file"])
@pytest.mark.parametrize("length", [15_000, 130_001])
def test_a_long_text_trains_to_its_end(write, sg, source, length):
    text = [f"w{n % 50}" for n in range(length - 10)] + ["late", "last"] * 5
    model = built([text], sg=sg, sample=0)
    before = model.wv["last"].copy()
    corpus = {"corpus_iterable": [text]} if source == "lists" else {"corpus_file": write(" ".join(text))}
    assert model.train(**corpus, total_words=length, epochs=1) == (length, length)
    assert not np.array_equal(model.wv["last"], before)


@pytest.mark.parametrize("batch_words", [1, 50_000, 10**12])
def test_any_batch_size_trains_every_word(news, batch_words):
    model = built(news, batch_words=batch_words, sample=0, min_count=1)
    assert model.train(news, total_examples=len(news), epochs=1) == (model.corpus_total_words,) * 2


def test_minus_one_workers_is_every_core(news, monkeypatch):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(5), raising=False)
    model = built(news, workers=-1)
    assert model.workers == 5
    assert model.train(news, total_examples=len(news), epochs=1)[0] > 30_000


@pytest.mark.parametrize("wrap", [iter, lambda lines: map(str.split, lines), lambda lines: (n.split() for n in lines)])
def test_a_one_shot_corpus_is_refused_before_it_is_read(wrap):
    lines = iter(["one two"] * 10)
    with pytest.raises(TypeError, match="spent after one pass"):
        Word2Vec(wrap(lines), **SMALL)
    assert len(list(lines)) == 10


def test_a_corpus_that_hides_a_spent_iterator_is_an_error(news):
    class Wrapper:
        texts = iter(news)

        def __iter__(self):
            return self.texts

    with pytest.raises(TypeError, match="no text in epoch 1"):
        Word2Vec(Wrapper(), **SMALL)


def test_an_iterator_is_fine_if_it_rewinds_or_is_read_once(news):
    class Rewinding:
        def __iter__(self):
            self.texts = iter(news)
            return self

        def __next__(self):
            return next(self.texts)

    model = Word2Vec(Rewinding(), **SMALL)
    assert model.train(iter(news), total_examples=len(news), epochs=1)[1] == model.corpus_total_words


def test_a_total_of_zero_cannot_set_the_learning_rate(news):
    model = Word2Vec(**SMALL)
    model.build_vocab_from_freq({"the": 9, "fire": 9})
    with pytest.raises(ValueError, match="total_examples"):
        model.train(news, total_examples=model.corpus_count, epochs=1)
    assert model.train([], total_examples=0, epochs=1) == (0, 0)


def test_a_path_is_not_taken_for_texts(news_file):
    with pytest.raises(TypeError, match="corpus_file="):
        Word2Vec(str(news_file))


def test_an_error_in_the_corpus_reaches_the_caller(news):
    class Failing:
        passes = 0

        def __iter__(self):
            self.passes += 1
            yield from news
            if self.passes == 3:
                raise ConnectionError("the database went away")

    with pytest.raises(ConnectionError, match="went away"):
        Word2Vec(Failing(), **SMALL | {"epochs": 4})
    assert not our_threads()


@pytest.mark.parametrize("source", ["lists", "file"])
def test_ctrl_c_stops_training_and_the_model_can_be_saved(news, news_file, tmp_path, source):
    class Interrupt(CallbackAny2Vec):
        def on_epoch_begin(self, model):
            threading.Timer(0.2, _thread.interrupt_main).start()

    # One batch at these settings takes many seconds, so the kernel itself has to stop.
    model = built(news, sg=1, negative=20_000, window=20, alpha=1e-6, min_alpha=0)
    before = model.wv.vectors.copy()
    corpus = {"corpus_iterable": news} if source == "lists" else {"corpus_file": news_file}
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background jobs ignore it
    with pytest.raises(KeyboardInterrupt):
        model.train(**corpus, total_examples=len(news), epochs=1, callbacks=[Interrupt()])
    assert not our_threads()
    stopped = model.wv.vectors.copy()
    time.sleep(0.05)
    model.save(tmp_path / "model")
    assert np.array_equal(Word2Vec.load(tmp_path / "model").wv.vectors, stopped)
    assert not np.array_equal(stopped, before)


@pytest.mark.parametrize("sg", [0, 1])
def test_loss_is_exact_for_any_number_of_workers(sg):
    """With no learning every score is 0, so each pair costs log 2, far past where float32 would stall."""
    text = [f"w{n % 997}" for n in range(5000)]
    totals = set()
    for workers in (1, 4):
        options = {"sg": sg, "window": 1, "negative": 200, "sample": 0, "alpha": 0, "min_alpha": 0, "workers": workers}
        model = Word2Vec([text] * 40, compute_loss=True, **SMALL | options)
        totals.add(model.get_latest_training_loss())
        assert model.losses[0]["corpus"] == pytest.approx((1 + 200 * 996 / 997) * np.log(2), rel=1e-4)
    assert len(totals) == 1
    assert totals.pop() == pytest.approx(40 * (9998 if sg else 5000) * model.losses[0]["corpus"], rel=1e-12)


def test_train_remembers_compute_loss(news):
    model = built(news, compute_loss=True, sg=1)
    model.train(news, total_examples=len(news), epochs=3)
    model.train(news, total_examples=len(news), epochs=1, compute_loss=False)
    model.train(news, total_examples=len(news), epochs=1)
    assert len(model.losses) == 4
    assert all(later["corpus"] < earlier["corpus"] for earlier, later in itertools.pairwise(model.losses[:3]))


def test_a_read_only_model_refuses_to_train(news, tmp_path):
    built(news).save(tmp_path / "model", sep_limit=0)
    with pytest.raises(ValueError, match="read-only"):
        Word2Vec.load(tmp_path / "model", mmap="r").train(news, total_examples=len(news), epochs=1)


@pytest.mark.parametrize("spoil", [lambda m: m[:-1], lambda m: m.astype(float), np.asfortranarray, lambda m: None])
def test_a_replaced_matrix_is_checked(news, spoil):
    model = built(news)
    model.syn1neg = spoil(model.syn1neg)
    with pytest.raises(ValueError, match="syn1neg"):
        model.train(news, total_examples=len(news), epochs=1)


@pytest.mark.parametrize("options", [{}, {"hs": 1, "negative": 0}], ids=str)
def test_reset_from_gives_a_model_that_trains_and_owns_its_vocabulary(news, options):
    other = gensim.models.Word2Vec(news, vector_size=4, epochs=1)
    model = Word2Vec(**SMALL, **options)
    model.reset_from(other)
    before = model.wv.vectors.copy()
    model.train(news, total_words=model.corpus_total_words, epochs=1)
    assert not np.allclose(model.wv.vectors, before)
    model.build_vocab([["newcomer"] * 9], update=True)
    assert len(model.wv) == len(other.wv) + 1


@pytest.mark.parametrize(
    ("name", "value"),
    [("alpha", -0.1), ("alpha", np.nan), ("min_alpha", -1), ("workers", 0), ("window", 0), ("negative", -1)],
)
def test_impossible_settings_are_refused(name, value):
    with pytest.raises(ValueError, match=name):
        Word2Vec(**{name: value})


def test_a_negative_rate_given_to_train_is_refused_and_not_kept(news):
    model = built(news)
    with pytest.raises(ValueError, match="alpha"):
        model.train(news, total_examples=len(news), epochs=1, start_alpha=-1)
    assert model.alpha == 0.025


@pytest.mark.parametrize("options", [{"sg": 0}, {"sg": 1}, {"sg": 0, "hs": 1}], ids=str)
def test_locked_words_stay_under_the_affect_term_too(news, options):
    model = built(news, lexicon="vader", affect_weight=100, **options)
    model.wv.vectors_lockf = np.arange(len(model.wv)) % 2  # any dtype will do
    before = model.wv.vectors.copy()
    model.train(news, total_examples=len(news), epochs=1)
    assert np.array_equal((model.wv.vectors != before).any(axis=1), model.wv.vectors_lockf == 1)


@pytest.mark.parametrize("sg", [0, 1])
@pytest.mark.parametrize("alpha", [10, 1e30])
def test_divergence_is_an_error(instruction_set, news, sg, alpha):
    with pytest.raises(FloatingPointError, match="lower alpha"):
        Word2Vec(news, sg=sg, alpha=alpha, **SMALL)
    assert not our_threads()


def test_a_model_that_was_only_given_vectors_cannot_predict():
    model = Word2Vec(lexicon=None)
    model.wv = Word2Vec([["good", "film"]], min_count=1, lexicon=None).wv
    with pytest.raises(RuntimeError, match="output vectors"):
        model.predict_output_word(["good"])
