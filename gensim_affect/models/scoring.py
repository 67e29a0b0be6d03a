"""A trained network as a language model: the likeliest words in a context, and the probability of texts."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import islice
from types import SimpleNamespace
from typing import Any

import numpy as np
from gensim.matutils import argsort
from gensim.models import KeyedVectors
from gensim.models.word2vec_inner import score_sentence_cbow, score_sentence_sg

from ..affect.space import Floats, Rows
from ..divergence import check_not_diverged
from ..threads import Workers
from ..training.network import NetworkSpec

BATCH_TEXTS = 1000  # at least; each batch gathers the rows of its own words
WRONG_TREE = "the Huffman tree does not fit the vocabulary: call create_binary_tree()"
POINT = np.dtype(np.uint32)
CODE = np.dtype(np.uint8)

Texts = list[Sequence[Hashable]]


def likeliest_words(hidden: Floats, outputs: Floats, words: list[Hashable], topn: int) -> list[tuple[Hashable, Any]]:
    """By the softmax over the output vectors. They may be wider than `hidden`, which then has no document's part."""
    chances = outputs[:, : len(hidden)] @ hidden
    np.exp(chances - chances.max(), out=chances)
    total = chances.sum()
    return [(words[row], chances[row] / total) for row in argsort(chances, topn, reverse=True)]


def log_probabilities(
    network: NetworkSpec,
    index: dict[Hashable, int],
    plain_rows: Callable[[Rows], Floats],
    texts: Iterable[Sequence[Hashable]],
    batch_texts: int,
    workers: int,
) -> Floats:
    """Under hierarchical softmax (Taddy 2015), by gensim's own kernels.

    `plain_rows` gives the input vectors of some rows, so that no whole matrix is copied.
    """

    def score(batch: Texts) -> list[float]:
        words = [word for word in set[Hashable]().union(*batch) if word in index]
        model = _model_of(network, words, np.array([index[word] for word in words], dtype=np.intp), plain_rows)
        work, hidden = np.zeros((2, model.layer1_size), dtype=np.float32)
        if network.layout == "apart":
            return [score_sentence_sg(model, text, work) for text in batch]
        return [score_sentence_cbow(model, text, work, hidden) for text in batch]

    size = max(batch_texts, BATCH_TEXTS)
    rest = iter(texts)
    first = list(islice(rest, size))
    scores = score(first)
    if len(first) == size:
        with Workers(workers) as pool:
            for found in pool.stream(score, iter(lambda: list(islice(rest, size)), [])):
                scores += found
    return np.array(scores, dtype=np.float32)


def _model_of(
    network: NetworkSpec, words: list[Hashable], rows: Rows, plain_rows: Callable[[Rows], Floats]
) -> SimpleNamespace:
    """As much of a model as gensim's kernels read, for these words alone. They take its arrays on trust."""
    assert network.points is not None
    assert network.codes is not None
    tree = network.matrices["tree"]
    if not all(0 <= row < len(tree) for row in rows.tolist()):
        raise ValueError(WRONG_TREE)
    wv = KeyedVectors(tree.shape[1])
    wv.index_to_key = words
    wv.key_to_index = {word: row for row, word in enumerate(words)}
    wv.vectors = np.ascontiguousarray(plain_rows(rows))
    wv.expandos = {"point": network.points[rows], "code": network.codes[rows]}
    nodes = _checked_nodes(wv.expandos["point"], wv.expandos["code"], len(tree))
    check_not_diverged([wv.vectors, tree[nodes]])
    is_mean = int(network.layout == "mean")
    return SimpleNamespace(wv=wv, syn1=tree, layer1_size=tree.shape[1], window=network.window, cbow_mean=is_mean)


def _checked_nodes(points: Any, codes: Any, count: int) -> Rows:
    """The nodes on some paths, which must have the types that the kernels read."""
    if all(map(_is_path, points, codes)):
        nodes = np.unique(np.concatenate([np.empty(0, np.uint32), *points]))
        if nodes.max(initial=0) < count:
            return nodes.astype(np.intp)
    raise ValueError(WRONG_TREE)


def _is_path(point: Any, code: Any) -> bool:
    are_typed = getattr(point, "dtype", None) == POINT and getattr(code, "dtype", None) == CODE
    return bool(are_typed and point.shape == code.shape and point.flags.c_contiguous and code.flags.c_contiguous)
