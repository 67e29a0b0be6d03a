"""Every public class and function."""

import inspect

import pytest

import gensim_affect
from gensim_affect import dask, evaluate, plot, report, sklearn

PUBLIC = [
    *(getattr(module, name) for module in (gensim_affect, evaluate, dask, report) for name in module.__all__),
    *(plot.affect_map, plot.loss_curves, plot.weight_sweep, sklearn.Doc2VecTransformer, sklearn.Word2VecTransformer),
]
each_public = pytest.mark.parametrize("thing", PUBLIC, ids=lambda thing: thing.__name__)


def with_methods(thing):
    members = [member for name, member in inspect.getmembers(thing, inspect.isroutine) if not name.startswith("_")]
    return [
        thing,
        *(member for member in members if str(getattr(member, "__module__", "")).startswith("gensim_affect")),
    ]
