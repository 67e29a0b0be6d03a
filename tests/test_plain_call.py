"""The short cuts that make default calls quick give what the long ways do."""

import copy
from collections import Counter

import gensim.models
import numpy as np
import pytest
from gensim.models.callbacks import CallbackAny2Vec
from hypothesis import given
from hypothesis import strategies as st
from toy_corpora import tagged

from gensim_affect import Doc2Vec, Word2Vec, evaluate
from gensim_affect.affect.objectives import propagate
from gensim_affect.corpus.iterables import IterableReader, count_texts
from gensim_affect.evaluate import affect
from gensim_affect.models.huffman import huffman_paths

SMALL = {"vector_size": 10, "workers": 1, "epochs": 2, "min_count": 2}
TOKENS = st.sampled_from(["a", "b", "abcdefghi", "abcdefghj", "é", "\ud800", "a b", "\0", "", 7, np.str_("a")])


@given(st.lists(st.lists(TOKENS, max_size=6), min_size=1, max_size=5))
def test_lists_are_counted_and_encoded_as_a_dict_would(texts):
    counts = count_texts(texts, None, None, 100, "text").counts
    assert list(counts.items()) == list(Counter(word for text in texts for word in text).items())
    index = {word: row for row, word in enumerate(list(counts)[::2])}
    (batch,) = IterableReader(texts, index, 1000).batches(None)
    assert batch.tokens.tolist() == [index.get(word, -1) for text in texts for word in text]


def test_a_list_that_a_callback_changes_is_read_again(news):
    class Shorten(CallbackAny2Vec):
        def on_epoch_end(self, model):
            del texts[10:]

    texts = list(news)
    model = Word2Vec(lexicon=None, **SMALL)
    model.build_vocab(texts)
    _, words = model.train(texts, total_examples=len(texts), epochs=2, callbacks=[Shorten()])
    assert words == sum(map(len, news + news[:10]))


@pytest.mark.parametrize("kind", [Word2Vec, Doc2Vec])
def test_a_short_call_keeps_affect_without_fitting_it_again_until_it_is_stale(news, kind, monkeypatch):
    corpus = tagged(news) if kind is Doc2Vec else news
    model, plain = kind(corpus, **SMALL), kind(corpus, lexicon=None, **SMALL)
    before = model.wv.vectors.copy()
    with monkeypatch.context() as patch:
        patch.setattr(propagate, "rate_all", None)
        for each in (model, plain, model, plain):
            each.train(corpus[:10], total_examples=10, epochs=2)
    is_touched = np.isin(model.wv.index_to_key, [word for text in news[:10] for word in text])
    assert np.array_equal(model.wv.vectors[~is_touched], before[~is_touched])
    assert np.array_equal(model.wv.vectors[:, -1], before[:, -1])
    undone = copy.deepcopy(model)
    undone.reapply(affect_weight=0)
    assert np.array_equal(undone.wv.vectors, plain.wv.vectors)

    for _ in range(7):
        model.train(corpus[:10], total_examples=10, epochs=2)
    assert not np.array_equal(model.wv.vectors[~is_touched], before[~is_touched])
    model.lexicon = {"good": -1, "bad": 1}
    model.train(corpus[:1], total_examples=1, epochs=1)
    assert model.wv["good"][-1] < 0


@pytest.mark.parametrize("sg", [0, 1])
def test_scores_and_predictions_are_gensims_on_the_plain_vectors(news, sg):
    model = Word2Vec(news, hs=1, sg=sg, **SMALL)
    plain = copy.deepcopy(model)
    plain.reapply(affect_weight=0)
    stock = plain.to_gensim()
    texts = [text[:9] for text in news] * 4 + [[], ["unheard"]]
    assert model.score(iter(texts)) == pytest.approx(stock.score(texts), rel=1e-5)
    ours, theirs = (dict(each.predict_output_word(["good", 3, "unheard"])) for each in (model, stock))
    assert ours == pytest.approx(theirs, rel=1e-4)


@given(st.lists(st.integers(1, 50), min_size=1, max_size=30))
def test_the_huffman_tree_is_as_short_as_gensims(counts):
    stock = gensim.models.Word2Vec(hs=1, negative=0, min_count=1, vector_size=1, sorted_vocab=0)
    stock.build_vocab_from_freq({f"w{row}": count for row, count in enumerate(counts)})
    points, codes = huffman_paths(np.array(counts))
    assert np.dot(counts, list(map(len, codes))) == np.dot(counts, list(map(len, stock.wv.expandos["code"])))
    # Words share a node exactly where they share the branches above it.
    nodes = {
        (tuple(code[:at]), point[at]) for point, code in zip(points, codes, strict=True) for at in range(len(code))
    }
    assert sorted(node for _, node in nodes) == list(range(len(counts) - 1))


def test_a_huge_lexicon_is_checked_by_a_sample(news, monkeypatch):
    wv = Word2Vec(news, lexicon=None, **SMALL).wv
    whole = evaluate.polarity_flips(wv, "vader", min_count=1).loc["all"]
    monkeypatch.setattr(affect, "MOST_CHECKED", 100)
    sample = evaluate.polarity_flips(wv, "vader", min_count=1).loc["all"]
    assert 50 <= sample.words <= 101 < whole.words
    assert sample.flips == pytest.approx(whole.flips, abs=6)
