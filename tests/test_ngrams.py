from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from toy_corpora import tagged

from gensim_affect import Doc2Vec
from gensim_affect.corpus import ngrams
from gensim_affect.corpus.batches import Batch

TEXTS = st.lists(st.lists(st.sampled_from("aaabbbcd?"), max_size=25), min_size=1, max_size=8)


def spelled(model):
    """Each of the model's runs, as words."""
    runs = []
    for key in model.ngram_keys.tolist():
        head, last = divmod(key, 2**32)
        start = runs[head - 2**31] if head >= 2**31 else (model.wv.index_to_key[head],)
        runs.append((*start, model.wv.index_to_key[last]))
    return runs


def runs_in(text, longest):
    return [tuple(text[at : at + n]) for n in range(2, longest + 1) for at in range(len(text) - n + 1)]


@given(TEXTS, st.integers(2, 4), st.integers(1, 3))
def test_frequent_runs_are_counted_exactly_and_found_again(texts, longest, min_count):
    model = Doc2Vec(dm=0, ngrams=longest, min_count=min_count, vector_size=2, batch_words=9, lexicon=None)
    model.build_vocab(tagged(texts), trim_rule=lambda word, *_: int(word == "?"))
    counts = Counter(run for text in texts for run in runs_in(text, longest) if "?" not in run)
    runs = spelled(model)
    assert dict(zip(runs, model.ngram_counts, strict=True)) == {
        r: n for r, n in counts.items() if n >= max(min_count, 2)
    }

    ids = [model.wv.key_to_index.get(word, -1) for text in texts for word in text]
    batch = Batch(np.array(ids, np.int32), np.cumsum([len(text) for text in texts], dtype=np.int32))
    batch = ngrams.NgramIndex(model.ngram_keys, longest, len(model.wv)).expand(batch)
    names = model.wv.index_to_key + runs
    for text, tokens in zip(texts, np.split(batch.tokens, batch.ends), strict=False):
        assert [names[token] for token in tokens if token >= 0] == [
            n for n in text + runs_in(text, longest) if n in names
        ]


def test_counting_stays_within_its_bound_and_keeps_the_frequent_runs(monkeypatch):
    monkeypatch.setattr(ngrams, "MERGED_KEYS", 300)
    monkeypatch.setattr(ngrams, "MOST_CANDIDATES", 1000)
    tokens = np.random.default_rng(0).integers(2, 500, (200, 100), dtype=np.int32)
    tokens[:, :2] = [0, 1]
    batches = (Batch(row, np.array([100], np.int32)) for row in tokens)
    keys, counts = ngrams.count_ngrams(batches, np.empty(0, np.uint64), 2)
    assert len(keys) <= 1000
    assert (keys[counts.argmax()], counts.max()) == (1, 200)


def test_an_update_keeps_old_runs_and_their_vectors():
    model = Doc2Vec(tagged([list("abc")] * 9), dm=0, ngrams=3, sample=0, lexicon=None)
    runs, vectors = spelled(model), model.syn1ngram.copy()
    model.build_vocab(tagged([list("zabc")] * 5), update=True)
    assert spelled(model) == [*runs, ("z", "a"), ("z", "a", "b")]
    assert model.ngram_counts.tolist() == [14, 14, 14, 5, 5]
    assert np.array_equal(model.syn1ngram[:3], vectors)
    assert sorted(model.wv.index_to_key) == list("abcz")


def test_ngrams_tell_apart_texts_of_the_same_words():
    texts = [["not", "good", "but", "bad"] * 8, ["not", "bad", "but", "good"] * 8] * 40
    gaps = []
    for longest in (1, 2):
        model = Doc2Vec(tagged(texts), dm=0, ngrams=longest, vector_size=8, sample=0, workers=1, lexicon=None)
        gaps.append(model.dv.similarity(0, 2) - model.dv.similarity(0, 1))
    assert gaps[0] < 0.1 < 0.4 < gaps[1]
