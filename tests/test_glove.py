import threading
from itertools import pairwise

import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.models.callbacks import CallbackAny2Vec
from toy_corpora import topics

from gensim_affect import Cooccurrences, GloVe

SMALL = {"vector_size": 10, "workers": 1, "epochs": 3, "min_count": 1}
PLAIN = SMALL | {"lexicon": None}
RATINGS = {"good": 0.8, "great": 0.9, "bad": -0.8, "awful": -0.9}
PAIRS = [("good", "great"), ("bad", "awful"), ("good", "bad", "antonym"), ("great", "awful", "antonym")]
REVIEWS = [["this", "film", "was", word, "overall"] for word in RATINGS] * 100


@pytest.fixture(scope="module")
def news_counts(news):
    return Cooccurrences(news)


@pytest.mark.parametrize("workers", [1, 2])
def test_it_learns_topics_into_plain_keyed_vectors(workers):
    texts = topics(words_each=20)
    texts += [a[:5] + b[:5] for a, b in pairwise(texts)]  # GloVe learns nothing from pairs that never meet
    model = GloVe(texts, **PLAIN | {"workers": workers, "epochs": 30})
    assert type(model.wv) is KeyedVectors
    assert all(word[0] == other[0] for word in model.wv.index_to_key for other, _ in model.wv.most_similar(word))
    assert model.wv.get_vecattr("a0", "count") == sum(text.count("a0") for text in texts)
    assert np.array_equal(model.wv.vectors, model.word_vectors + model.context_vectors)
    assert model.losses[-1]["corpus"] < 0.1 * model.losses[0]["corpus"]


def test_the_loss_is_gloves_weighted_square_error(news_counts):
    model = GloVe(cooccurrences=news_counts, x_max=20, power=0.6, **PLAIN | {"epochs": 10})
    cells = news_counts.to_matrix().tocoo()
    fitted = (model.word_vectors[cells.row] * model.context_vectors[cells.col]).sum(axis=1)
    errors = fitted + model.biases[cells.row, 0, 0] + model.biases[cells.col, 1, 0] - np.log(cells.data)
    expected = np.mean(np.minimum(cells.data / 20, 1) ** 0.6 * errors**2 / 2)
    assert model.losses[-1]["corpus"] == pytest.approx(expected, rel=0.07)  # it is summed while the model moves


def test_every_way_in_gives_the_same_vectors(news, news_file):
    stepwise = GloVe(**PLAIN)
    stepwise.build_vocab(news)
    stepwise.train(news, total_examples=stepwise.corpus_count, epochs=stepwise.epochs)
    sources = [{"sentences": news}, {"corpus_file": news_file}, {"cooccurrences": Cooccurrences(news, min_count=1)}]
    assert all(np.array_equal(GloVe(**source, **PLAIN).wv.vectors, stepwise.wv.vectors) for source in sources)
    assert not np.array_equal(GloVe(news, seed=2, **PLAIN).wv.vectors, stepwise.wv.vectors)


@pytest.mark.parametrize("sep_limit", [10**9, 0])
def test_a_loaded_model_trains_on_as_if_never_stopped(news_counts, tmp_path, sep_limit):
    options = SMALL | {"cooccurrences": news_counts, "objective": "strength"}
    GloVe(**options).save(tmp_path / "model", sep_limit=sep_limit)
    loaded = GloVe.load(tmp_path / "model")
    loaded.train(cooccurrences=news_counts, epochs=2)
    whole = GloVe(**options | {"epochs": 5})
    assert np.array_equal(loaded.wv.vectors, whole.wv.vectors)
    assert loaded.losses == whole.losses


def test_a_memory_mapped_model_refuses_to_train(tmp_path):
    GloVe(REVIEWS, **PLAIN).save(tmp_path / "model", sep_limit=0)
    with pytest.raises(ValueError, match="read-only"):
        GloVe.load(tmp_path / "model", mmap="r").train(REVIEWS)


def test_callbacks_see_current_vectors():
    class Watch(CallbackAny2Vec):
        def on_epoch_end(self, model):
            seen.append(model.wv.get_normed_vectors())

    seen = []
    GloVe(REVIEWS, callbacks=[Watch()], **PLAIN)
    assert np.array_equal(seen[1], GloVe(REVIEWS, **PLAIN | {"epochs": 2}).wv.get_normed_vectors())


def test_an_update_adds_words_and_keeps_the_rest():
    model = GloVe(REVIEWS, **PLAIN)
    before, more = model.wv.vectors.copy(), [["film", "noir"]] * 7
    model.build_vocab(more, update=True)
    assert np.array_equal(model.wv.vectors[:-1], before)
    assert [model.wv.get_vecattr(word, "count") for word in ("film", "noir")] == [407, 7]
    model.train(cooccurrences=Cooccurrences([*more, ["film", "unknown"] * 5]))
    moved = (model.wv.vectors[:-1] != before).any(axis=1)
    assert np.flatnonzero(moved).tolist() == [model.wv.key_to_index["film"]]


def test_max_final_vocab_keeps_the_commonest():
    assert GloVe(REVIEWS, max_final_vocab=4, **PLAIN).wv.index_to_key == ["this", "film", "was", "overall"]


@pytest.mark.parametrize("objective", ["strength", "polarity", "synonyms"])
def test_a_vector_that_the_user_set_and_locked_stays(objective):
    model = GloVe(lexicon=RATINGS, relations=PAIRS, objective=objective, **SMALL)
    model.build_vocab(REVIEWS)
    model.wv["good"] = mine = np.linspace(-1, 1, 10, dtype=np.float32)
    model.wv.vectors_lockf = np.array([word != "good" for word in model.wv.index_to_key], np.float32)
    model.train(REVIEWS)
    assert np.array_equal(model.wv["good"], mine)
    assert (model.word_vectors + model.context_vectors)[model.wv.key_to_index["good"]] == pytest.approx(mine, abs=1e-6)


@pytest.mark.parametrize(("objective", "weight"), [("strength", 50), ("polarity", 0.5), ("synonyms", None)])
def test_each_term_is_reported_and_falls_with_its_weight(news_counts, objective, weight):
    options = SMALL | {"cooccurrences": news_counts, "epochs": 10}
    idle, acting = (GloVe(objective=objective, affect_weight=w, **options) for w in (0, weight))
    assert acting.losses[-1][objective] < 0.9 * idle.losses[-1][objective]


def test_synonyms_need_no_lexicon_and_ignore_antonyms():
    options = PLAIN | {"objective": "synonyms"}
    both, synonyms = (GloVe(REVIEWS, relations=pairs, **options) for pairs in (PAIRS, PAIRS[:2]))
    assert np.array_equal(both.wv.vectors, synonyms.wv.vectors)
    assert both.losses[0]["synonyms"] > 0


@pytest.mark.parametrize("weight", [10, 1000, 1e6])
def test_vectors_stay_small_under_any_weight(news, news_counts, weight):
    rng = np.random.default_rng(0)
    ratings = {word: rng.uniform(-1, 1) for text in news for word in text}
    model = GloVe(cooccurrences=news_counts, lexicon=ratings, objective="strength", affect_weight=weight, **SMALL)
    assert np.abs(model.wv.vectors).max() < 20


def test_one_word_trains():
    assert np.isfinite(GloVe([["a"] * 9], **PLAIN).wv["a"]).all()


@pytest.mark.parametrize(
    ("texts", "message"), [([], "empty"), ([[], []], "empty"), ([["a"], ["a"], ["b"]], "no text has two words")]
)
def test_a_corpus_with_nothing_to_count(texts, message):
    with pytest.raises(ValueError, match=message):
        GloVe(texts, **PLAIN)


def test_a_matrix_of_zeros():
    with pytest.raises(ValueError, match="nothing to train"):
        GloVe(cooccurrences=Cooccurrences.from_matrix(np.zeros((2, 2)), {"a": 0, "b": 1}), **PLAIN)


@pytest.mark.parametrize("alpha", [5, 1e3, 1e30])
def test_a_rate_that_diverges_is_an_error_and_leaves_the_vectors(news_counts, alpha):
    model = GloVe(cooccurrences=news_counts, **PLAIN)
    before, model.alpha = model.wv.vectors.copy(), alpha
    with pytest.raises(FloatingPointError, match="lower alpha"):
        model.train(cooccurrences=news_counts)
    assert np.array_equal(model.wv.vectors, before)


@pytest.mark.parametrize(
    "options",
    [{"window": 0}, {"window": 10**9}, {"x_max": 0}, {"alpha": -1}, {"epochs": 0}, {"memory_mb": 1}, {"power": -1}],
)
def test_settings_that_cannot_train(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        GloVe(**options)


def test_a_generator_is_refused_before_any_work():
    texts = iter(REVIEWS)
    with pytest.raises(TypeError, match="read 2 times"):
        GloVe(texts)
    assert len(list(texts)) == len(REVIEWS)


def test_an_error_in_the_corpus_reaches_the_caller_and_the_threads_end():
    def failing():
        yield from REVIEWS
        raise KeyError("lost")

    model, threads = GloVe(REVIEWS, **PLAIN), set(threading.enumerate())
    with pytest.raises(KeyError, match="lost"):
        model.train(failing())
    assert set(threading.enumerate()) <= threads
