import copy

import gensim.models
import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.models.callbacks import CallbackAny2Vec
from gensim.models.fasttext import FastTextKeyedVectors, save_facebook_model
from toy_corpora import SEEDS, reviews

from gensim_affect import FastText, evaluate, load_facebook_model, rate_words, specialise
from gensim_affect.cli import main

SMALL = {"vector_size": 16, "bucket": 200_000, "workers": 1, "epochs": 3}
TEXTS = reviews(300)[0]
UNSEEN = {"terrrible": "terrible", "goooood": "good", "wondrful": "wonderful", "baaaad": "bad"}


@pytest.fixture(scope="module")
def english(news):
    return news + [["a", word, "day"] for word in UNSEEN.values()] * 20


@pytest.fixture(scope="module")
def model(english):
    return FastText(english, sg=1, **SMALL)


@pytest.fixture(scope="module")
def plain(english):
    return FastText(english, sg=1, lexicon=None, **SMALL)


def assert_reaches_unseen_words(wv):
    assert type(wv) is FastTextKeyedVectors
    for typo, word in UNSEEN.items():
        assert typo not in wv.key_to_index
        assert wv[typo][-1] * wv[word][-1] > 0
    assert wv.similarity("goooood", "good") > wv.similarity("goooood", "bad")


def test_affect_reaches_unseen_words_and_survives_gensims_own_loading(model, tmp_path):
    model.wv.save(str(tmp_path / "vectors"))
    opened = KeyedVectors.load(str(tmp_path / "vectors"))
    assert b"gensim_affect" not in (tmp_path / "vectors").read_bytes()
    np.testing.assert_allclose(opened.vectors, model.wv.vectors, atol=1e-5)
    assert_reaches_unseen_words(opened)
    assert opened["abysmal"][-1] < 0 < opened["suuuperb"][-1]  # of which the corpus has no form
    assert np.sign(model.rate_words(["terrrible", "goooood"]).valence).tolist() == [-1, 1]
    assert evaluate.neighbours(model.wv, "goooood").neighbour[0] == model.wv.most_similar("goooood")[0][0]


def test_no_weight_gives_the_plain_table_back(model, plain):
    model = copy.deepcopy(model)
    model.reapply(affect_weight=0)
    for name in ("vectors", "vectors_vocab", "vectors_ngrams"):
        np.testing.assert_allclose(getattr(model.wv, name), getattr(plain.wv, name), atol=1e-3)


@pytest.mark.parametrize("method", ["propagate", "append"])
def test_specialise_keeps_subwords(plain, method):
    before = plain.wv.vectors_ngrams.copy()
    result = specialise(plain.wv, method=method)
    expected = result.vectors.copy()
    result.adjust_vectors()
    np.testing.assert_allclose(result.vectors, expected, atol=1e-4)
    assert_reaches_unseen_words(result)
    assert np.array_equal(plain.wv.vectors_ngrams, before)
    assert rate_words(plain.wv, words=["terrrible"]).valence.item() < 0


def test_facebooks_format_holds_affect_and_opens_as_our_class(model, tmp_path):
    save_facebook_model(model, str(tmp_path / "model.bin"))
    opened = load_facebook_model(tmp_path / "model.bin")
    np.testing.assert_allclose(opened.wv[["good", "goooood"]], model.wv[["good", "goooood"]], atol=1e-5)
    opened.build_vocab([["a", "splendiferous", "day"]] * 9, update=True)
    opened.train([["a", "splendiferous", "day"]] * 9, total_examples=9, epochs=1)
    assert (type(opened), opened.rate_words().valence["good"] > 0) == (FastText, True)


@pytest.mark.parametrize("objective", ["propagate", "strength", "polarity"])
@pytest.mark.parametrize("sg", [0, 1])
def test_every_objective_parts_opposites(objective, sg):
    positive, negative = ([word for word in SEEDS if sign * SEEDS[word] > 0] for sign in (1, -1))
    relations = [(first, second, "antonym") for first in positive for second in negative]
    options = SMALL | {"sg": sg, "epochs": 8, "sample": 0, "compute_loss": True}
    weight = 20 if objective == "strength" else None
    with_affect = FastText(
        TEXTS, lexicon=SEEDS, objective=objective, affect_weight=weight, relations=relations, **options
    )
    without = FastText(TEXTS, lexicon=None, **options)
    assert with_affect.wv.n_similarity(positive, negative) < without.wv.n_similarity(positive, negative) - 0.01
    assert with_affect.losses[-1]["corpus"] < with_affect.losses[0]["corpus"]


@pytest.mark.parametrize("options", [{"hs": 1, "negative": 0}, {"max_n": 0}, {"min_n": 5, "max_n": 2}, {"bucket": 0}])
def test_a_stopped_run_resumes_exactly(options, tmp_path):
    class Stop(CallbackAny2Vec):
        def on_epoch_end(self, model):
            raise KeyboardInterrupt

    options = SMALL | {"lexicon": SEEDS} | options
    with pytest.raises(KeyboardInterrupt):
        FastText(TEXTS, callbacks=[Stop()], checkpoint=tmp_path / "run", **options)
    resumed = FastText.load(tmp_path / "run").resume(TEXTS)
    assert np.array_equal(resumed.wv.vectors, FastText(TEXTS, **options).wv.vectors)
    assert ("unheard" in resumed.wv) == ("hs" in options)


def test_gensims_model_opens_as_ours_and_back(tmp_path):
    gensim.models.FastText(TEXTS, **SMALL).save(str(tmp_path / "stock"))
    model = FastText.load(tmp_path / "stock")
    model.train(TEXTS, total_examples=len(TEXTS), epochs=1)
    stock = model.to_gensim()
    assert (type(model), type(stock)) == (FastText, gensim.models.FastText)
    assert np.array_equal(stock.wv["unheard"], model.wv["unheard"])
    stock.train(TEXTS, total_examples=len(TEXTS), epochs=1)


def test_locked_rows_stay_and_edits_of_the_table_are_kept():
    model = FastText(lexicon=SEEDS, **SMALL)
    model.build_vocab(TEXTS)
    model.wv.vectors_vocab_lockf = model.wv.vectors_ngrams_lockf = np.zeros(1, np.float32)
    model.wv.vectors_ngrams[:] = 0.25
    own = model.wv.vectors_vocab.copy()
    model.train(TEXTS, total_examples=len(TEXTS), epochs=1)
    assert (model.wv.vectors_ngrams == 0.25).all()
    np.testing.assert_allclose(model.wv.vectors_vocab, own, atol=1e-5)


def test_a_table_that_cannot_be_made_or_trained_is_refused(model, tmp_path):
    with pytest.raises(MemoryError, match="lower bucket"):
        FastText(bucket=2**31 - 1, vector_size=10_000)
    with pytest.raises(ValueError, match="bucket"):
        FastText(bucket=-1)
    model.save(tmp_path / "model", sep_limit=0)
    with pytest.raises(ValueError, match="read-only"):
        FastText.load(tmp_path / "model", mmap="r").train(TEXTS, total_examples=9, epochs=1)


def test_the_command_line_tells_facebooks_bin_from_word2vecs(english, write, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write("\n".join(map(" ".join, english)), "news.txt")
    train = "train news.txt -o plain.bin --model fasttext --bucket 99999 --vector-size 16 --epochs 2 --lexicon none"
    train += " --workers 1"  # so that it repeats: vectors that have hardly trained leave one sign in doubt
    for command in (train, "specialise plain.bin -o affect.bin", "neighbours affect.bin goooood"):
        assert main(command.split()) == 0
    assert capsys.readouterr().out.count("goooood") == 10
    assert_reaches_unseen_words(load_facebook_model("affect.bin").wv)
