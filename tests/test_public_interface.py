"""Signatures beside gensim's, and docstrings beside signatures."""

import inspect
import pickle
import re

import gensim.models
import numpy as np
import pytest
from gensim.models.callbacks import CallbackAny2Vec
from public_names import each_public, with_methods
from toy_corpora import SEEDS, reviews, tagged

from gensim_affect import Doc2Vec, FastText, Lexicon, Word2Vec

TEXTS = reviews(100)[0]
SMALL = {"vector_size": 10, "workers": 1, "lexicon": SEEDS}


def named_parameters(function):
    parameters = inspect.signature(function).parameters.values()
    return [one for one in parameters if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD) and one.name != "self"]


@pytest.mark.parametrize("ours", [Word2Vec, Doc2Vec, FastText])
def test_every_method_takes_gensims_arguments_in_gensims_order(ours):
    theirs = getattr(gensim.models, ours.__name__)
    names = [name for name, _ in inspect.getmembers(theirs, inspect.isroutine) if not name.startswith("_")]
    for name in ["__init__", *names]:
        expected = named_parameters(getattr(theirs, name))
        found = named_parameters(getattr(ours, name))
        if name in ("save", "load"):  # gensim's pass everything on
            continue
        assert [one.name for one in found[: len(expected)]] == [one.name for one in expected], name
        for our, their in zip(found, expected, strict=False):
            assert our.kind == their.kind, (name, our.name)
            assert our.default == their.default or (name, our.name) == ("train", "compute_loss"), (name, our.name)
        assert all(one.default is not one.empty for one in found[len(expected) :]), name
        if inspect.getfullargspec(getattr(theirs, name)).varkw:
            assert inspect.getfullargspec(getattr(ours, name)).varkw, name


def test_calls_that_gensim_takes(tmp_path):
    class Count(CallbackAny2Vec):
        epochs = 0

        def on_epoch_end(self, model):
            self.epochs += 1

    model = Doc2Vec(tagged(TEXTS), dm=0, window=0, **SMALL)
    assert np.array_equal(model.dv.vectors, Doc2Vec(tagged(TEXTS), dm=0, **SMALL).dv.vectors)
    assert np.array_equal(model.infer_vector(TEXTS[0], 0, 0, 0), model.infer_vector(TEXTS[0]))
    model.train(tagged(TEXTS), None, 100, 0, 2, 0, None, 0, 2, 1.0, [count := Count()], unheard=1)
    assert (count.epochs, model.alpha) == (2, 0.025)
    model.save(fname_or_handle=str(tmp_path / "model"), separately=["syn1neg"])
    assert isinstance(Doc2Vec.load(fname=str(tmp_path / "model"), mmap="r").syn1neg, np.memmap)
    with pytest.raises(ValueError, match="window"):
        Doc2Vec(dm=0, dbow_words=1, window=0)


@each_public
def test_docstrings_name_every_argument_and_the_source_is_found(thing):
    assert thing.__name__ in inspect.getsource(thing)
    assert ">>>" in thing.__doc__
    for function in with_methods(thing):
        section = inspect.getdoc(function).partition("Parameters\n----------\n")[2].partition("\n\n")[0]
        listed = re.findall(
            r"\w+", " ".join(line.partition(" : ")[0] for line in section.splitlines() if line[0] != " ")
        )
        assert {one.name for one in named_parameters(function)} <= set(listed), function


class Mine(Word2Vec):
    pass


def test_a_subclass_stays_itself_when_pickled():
    assert type(pickle.loads(pickle.dumps(Mine(TEXTS, **SMALL)))) is Mine


def test_lexica_that_train_differently_are_not_equal():
    lexicon = Lexicon({"calm": {"valence": 7, "arousal": 2}}, scale=(1, 9))
    assert lexicon != lexicon.select("valence", "arousal") == lexicon.select("valence", "arousal")
    assert Lexicon(SEEDS) == Lexicon(SEEDS).select("valence")
