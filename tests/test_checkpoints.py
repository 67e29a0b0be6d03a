import pickle
import shutil

import numpy as np
import pytest
from gensim.models.callbacks import CallbackAny2Vec
from toy_corpora import SEEDS, reviews, tagged

from gensim_affect import Cooccurrences, Doc2Vec, GloVe, Word2Vec

TEXTS = reviews(200)[0]
SMALL = {"vector_size": 8, "workers": 1, "epochs": 4, "lexicon": SEEDS, "compute_loss": True}
STRENGTH = {"objective": "strength", "relations": [("pos0", "pos1"), ("neg0", "neg1")]}
CASES = {
    "skip-gram": (Word2Vec, {"sg": 1}),
    "cbow-hs": (Word2Vec, {"hs": 1, "negative": 0}),
    "strength": (Word2Vec, STRENGTH),
    "pv-dm": (Doc2Vec, {}),
    "ngrams": (Doc2Vec, {"dm": 0, "ngrams": 2, "objective": "polarity"}),
    "glove": (GloVe, {}),
    "glove-strength": (GloVe, STRENGTH),
}


class Stop(CallbackAny2Vec):
    def __init__(self, after, when="end"):
        self.left, self.when = after, when

    def on_epoch_begin(self, model):
        if self.when == "begin" and not self.left:
            raise KeyboardInterrupt

    def on_epoch_end(self, model):
        self.left -= 1
        if self.when == "end" and not self.left:
            raise KeyboardInterrupt


def stopped(kind, path, *corpus, after=2, when="end", callbacks=(), **options):
    with pytest.raises(KeyboardInterrupt):
        kind(*corpus, checkpoint=path, callbacks=[*callbacks, Stop(after, when)], **SMALL | options)
    return kind.load(path)


def assert_same(model, expected):
    assert np.array_equal(model.wv.vectors, expected.wv.vectors)
    assert (model.losses, model.train_count) == (expected.losses, expected.train_count)
    if isinstance(model, Word2Vec):
        assert model.get_latest_training_loss() == expected.get_latest_training_loss()
    if isinstance(model, Doc2Vec):
        assert np.array_equal(model.dv.vectors, expected.dv.vectors)
        assert model.rate_documents(TEXTS[:5]).equals(expected.rate_documents(TEXTS[:5]))


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("source", ["lists", "file"])
def test_a_resumed_run_equals_the_uninterrupted_one(tmp_path, write, case, source):
    (kind, options), path = CASES[case], tmp_path / "run"
    corpus = [tagged(TEXTS) if kind is Doc2Vec else TEXTS]
    if source == "file":
        corpus = [None, write("\n".join(map(" ".join, TEXTS)))]
    expected = kind(*corpus, **SMALL | options)
    model = stopped(kind, path, *corpus, after=1, when="begin", **options)
    with pytest.raises(KeyboardInterrupt):
        model.resume(*corpus, callbacks=[Stop(1)])
    assert len(kind.load(path).losses) == 2
    assert_same(kind.load(path).resume(corpus[-1]), expected)
    assert_same(kind.load(path).resume(corpus[-1]), expected)  # finished, so it stays as it is


def test_what_callbacks_changed_is_kept(tmp_path):
    class Cool(CallbackAny2Vec):
        def on_epoch_end(self, model):
            model.alpha /= 2

    model = stopped(Word2Vec, tmp_path / "run", TEXTS, callbacks=[Cool()])
    assert_same(model.resume(TEXTS, callbacks=[Cool()]), Word2Vec(TEXTS, callbacks=[Cool()], **SMALL))


def test_a_later_call_of_train_resumes_with_its_own_settings(tmp_path):
    expected, model = Word2Vec(TEXTS, **SMALL), Word2Vec(TEXTS, checkpoint=tmp_path / "run", **SMALL)
    settings = {"total_words": 2400, "epochs": 3, "start_alpha": 0.01, "compute_loss": False}
    expected.train(TEXTS[:100], **settings)
    with pytest.raises(KeyboardInterrupt):
        model.train(TEXTS[:100], **settings, callbacks=[Stop(1)])
    assert_same(Word2Vec.load(tmp_path / "run").resume(TEXTS[:100]), expected)
    assert_same(model.resume(TEXTS[:100]), expected)


@pytest.mark.parametrize("kind", [Word2Vec, Doc2Vec, GloVe])
@pytest.mark.parametrize("after", [2, 4], ids=["stopped", "finished"])
def test_another_file_is_refused_and_the_checkpoint_stays(tmp_path, write, kind, after):
    whole = write("\n".join(map(" ".join, TEXTS)))
    model = stopped(kind, tmp_path / "run", None, whole, after=after)
    for other in (TEXTS[:100], TEXTS[::-1]):
        with pytest.raises(ValueError, match="not the one that this run began with"):
            model.resume(write("\n".join(map(" ".join, other))))
    assert len(kind.load(tmp_path / "run").losses) == after


def test_glove_resumes_from_kept_counts(tmp_path):
    counts = Cooccurrences(TEXTS)
    model = stopped(GloVe, tmp_path / "run", cooccurrences=counts)
    assert_same(model.resume(counts), GloVe(cooccurrences=counts, **SMALL))


def test_a_model_overwrites_only_the_checkpoint_that_it_came_from(tmp_path):
    first, moved, saved = (tmp_path / name for name in ("first", "moved", "saved"))
    model = stopped(Word2Vec, first, TEXTS)
    model.save(saved)
    shutil.copy(first, moved)
    before = first.read_bytes(), saved.read_bytes()
    for other in (Word2Vec.load(moved), Word2Vec.load(saved), pickle.loads(pickle.dumps(model))):
        other.resume(TEXTS)
    assert (first.read_bytes(), saved.read_bytes()) == before
    finished = Word2Vec.load(moved)
    assert (len(finished.losses), finished.checkpoint) == (4, None)


@pytest.mark.parametrize("kind", [Word2Vec, Doc2Vec, GloVe])
def test_a_bad_checkpoint_is_refused_before_any_work(tmp_path, news_file, kind):
    with pytest.raises(FileNotFoundError, match="no folder"):
        kind(checkpoint=tmp_path / "absent" / "run")
    with pytest.raises(IsADirectoryError):
        kind(checkpoint=tmp_path)
    with pytest.raises(ValueError, match="overwrite the corpus"):
        kind(corpus_file=news_file, checkpoint=news_file, lexicon=None)


@pytest.mark.parametrize("kind", [Word2Vec, GloVe])
def test_a_new_vocabulary_ends_the_run(tmp_path, kind):
    model = stopped(kind, tmp_path / "run", TEXTS)
    model.build_vocab(TEXTS)
    with pytest.raises(RuntimeError, match="no run to resume"):
        model.resume(TEXTS)
