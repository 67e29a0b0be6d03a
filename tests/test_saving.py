import io
import pickle
import pickletools
import shutil
import subprocess
import sys
from pathlib import Path

import gensim.models
import numpy as np
import pytest
from toy_corpora import tagged

from gensim_affect import Cooccurrences, Doc2Vec, GloVe, Word2Vec
from gensim_affect.models import saving

SMALL = {"vector_size": 8, "workers": 1, "epochs": 1}


@pytest.fixture
def model(news):
    return Word2Vec(news, sg=1, compute_loss=True, relations=[("good", "bad", "antonym")], **SMALL)


@pytest.mark.parametrize(("name", "sep_limit"), [("model", 10**9), ("model", 0), ("model.gz", 0)])
def test_a_loaded_model_trains_on_exactly_as_the_original(model, news, tmp_path, name, sep_limit):
    model.save(tmp_path / name, sep_limit=sep_limit)
    loaded = Word2Vec.load(tmp_path / name)
    for each in (model, loaded):
        each.train(news, total_examples=len(news), epochs=1)
    assert np.array_equal(loaded.wv.vectors, model.wv.vectors)
    assert (loaded.losses, loaded.lexicon) == (model.losses, model.lexicon)


def test_a_model_saved_before_its_vocabulary_still_chooses_a_lexicon(news, tmp_path):
    Word2Vec(**SMALL).save(tmp_path / "model")
    loaded = Word2Vec.load(tmp_path / "model")
    loaded.build_vocab(news)
    assert loaded.lexicon["good"] > 0


@pytest.mark.parametrize("kind", [Word2Vec, Doc2Vec, GloVe])
def test_a_saved_model_names_only_our_public_classes(news_file, kind):
    file = io.BytesIO()
    kind(corpus_file=news_file, **SMALL).save(file)
    names = {text for _, text, _ in pickletools.genops(file.getvalue()) if str(text).startswith("gensim_affect")}
    assert names == {"gensim_affect"}
    assert b"scipy" not in file.getvalue()


def test_vectors_and_to_gensim_open_without_this_package(model, tmp_path):
    model.wv.save(str(tmp_path / "vectors"))
    model.to_gensim().save(str(tmp_path / "stock"))
    program = (
        "import sys; sys.modules['gensim_affect'] = None\n"
        "from gensim.models import KeyedVectors, Word2Vec\n"
        "vectors, stock = KeyedVectors.load('vectors'), Word2Vec.load('stock')\n"
        "print((vectors.vectors == stock.wv.vectors).all())\n"
        "print(stock.train([['the', 'man']], total_examples=1, epochs=1)[1])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True).split() == ["True", "2"]


def test_to_gensim_is_an_independent_copy_with_gensims_attributes(model, news):
    stock = model.to_gensim()
    assert set(vars(stock)) == set(vars(gensim.models.Word2Vec(news, **SMALL)))
    assert not np.shares_memory(stock.wv.vectors, model.wv.vectors)


def test_a_gensim_file_opens_as_our_class_without_a_lexicon(news, tmp_path):
    gensim.models.Word2Vec(news, **SMALL).save(str(tmp_path / "stock"))
    loaded = Word2Vec.load(tmp_path / "stock")
    loaded.train(news, total_examples=len(news), epochs=1, compute_loss=True)
    assert (type(loaded), loaded.lexicon, list(loaded.losses[0])) == (Word2Vec, None, ["corpus"])


def test_a_newer_format_is_refused(model, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(saving, "FORMAT_VERSION", 99)
        saved = pickle.dumps(model)
    with pytest.raises(ValueError, match=r"format 99.*upgrade"):
        pickle.loads(saved)


@pytest.mark.parametrize("kind", [Word2Vec, Doc2Vec, GloVe])
@pytest.mark.usefixtures("numpy_2")
def test_checkpoints_of_format_3_open_whole_and_resume(kind, tmp_path):
    path = shutil.copy(Path(__file__).parent / f"saved/{kind.__name__.lower()}-format-3.model", tmp_path)
    texts = [["good", "fine", "film"], ["bad", "dull", "film"]] * 10
    corpus = tagged(texts) if kind is Doc2Vec else texts
    whole = kind(vector_size=4, epochs=3, workers=1, compute_loss=True, lexicon={"good": 0.75, "bad": -0.5})
    whole.build_vocab(corpus)
    whole.train(corpus, total_examples=20, epochs=3, **{"shuffle": False} if kind is Doc2Vec else {})  # as it began
    assert len(kind.load(path).losses) == 1
    assert kind.load(path).resume(corpus).wv.vectors == pytest.approx(whole.wv.vectors, abs=1e-3)


def test_another_kind_of_model_is_refused(model, tmp_path):
    model.save(tmp_path / "model")
    with pytest.raises(ValueError, match="holds a Word2Vec, not a GloVe"):
        GloVe.load(tmp_path / "model")


def test_cooccurrences_of_format_1_open_whole():
    counts = Cooccurrences.load(Path(__file__).parent / "saved/cooccurrences-format-1.counts")
    assert counts.word_counts == {"film": 20, "good": 10, "fine": 10, "bad": 10, "dull": 10}
    assert counts.to_matrix().toarray()[0].tolist() == [0, 5, 10, 5, 10]


@pytest.mark.usefixtures("numpy_2")
def test_finished_models_and_a_lexicon_of_the_first_release_open_whole_and_train_on():
    saved = pickle.loads((Path(__file__).parent / "saved/finished-format-3.pickle").read_bytes())
    assert (saved["lexicon"].trained_dimensions, saved["lexicon"]["good"]) == (("valence", "arousal"), 0.75)
    with_side_files = Word2Vec.load(Path(__file__).parent / "saved/side-files-format-3.model")
    texts = [["good", "fine", "film"], ["bad", "dull", "film"]]
    for model, finished, plain in [*saved["models"], (with_side_files, *saved["models"][0][1:])]:
        assert (model.wv.vectors.tolist(), model.lexicon, model.affect_weight) == (finished, saved["lexicon"], 1)
        model.wv.vectors *= 2
        model.reapply(affect_weight=0)
        assert model.wv.vectors / 2 == pytest.approx(np.array(plain), abs=1e-6)
        model.affect_weight = 1
        model.train(tagged(texts) if isinstance(model, Doc2Vec) else texts, total_examples=2, epochs=1)
        assert model.wv["good"][-2] > 0 > model.wv["bad"][-2]


def test_doc2vec_opens_no_word2vec(model, tmp_path):
    model.save(tmp_path / "ours")
    model.to_gensim().save(str(tmp_path / "stock"))
    for name in ("ours", "stock"):
        with pytest.raises(ValueError, match="holds a Word2Vec, not a Doc2Vec"):
            Doc2Vec.load(tmp_path / name)
