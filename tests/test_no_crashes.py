"""Input that would crash a careless kernel. These tests matter most under the sanitizers: see .ci/sanitize."""

import os
import random
import sys
from collections import Counter
from contextlib import suppress
from unittest.mock import patch

import numpy as np
import pytest
from gensim.models import KeyedVectors
from toy_corpora import MODES, SEEDS, reviews, tagged

from gensim_affect import Doc2Vec, GloVe, Word2Vec, evaluate, specialise
from gensim_affect.corpus import files
from gensim_affect.threads import Workers

FUZZED_INPUTS = int(os.environ.get("FUZZED_INPUTS", "1000"))
TEXTS = reviews(20)[0]
SMALL = {"vector_size": 9, "min_count": 1, "epochs": 1, "workers": 1, "lexicon": None}
REFUSALS = (ValueError, TypeError, FloatingPointError, RuntimeError)
KINDS = {
    "skip-gram": (Word2Vec, {"sg": 1, "hs": 1}),
    "cbow": (Word2Vec, {"objective": "polarity", "lexicon": SEEDS}),
    "glove": (GloVe, {}),
    **{mode: (Doc2Vec, MODES[mode]) for mode in ("concat", "ordered", "ngrams-words")},
}


def resized(array, rows):
    (owner := array.copy()).resize((rows, *array.shape[1:]), refcheck=False)
    return owner


def read_only(array):
    array.flags.writeable = False
    return array


def unaligned(array):
    return np.frombuffer(bytearray(1) + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


SPOILS = {
    "float64": lambda array: array.astype(np.float64),
    "int8": lambda array: array.astype(np.int8),
    "big-endian": lambda array: array.astype(array.dtype.newbyteorder()),
    "unaligned": unaligned,
    "read-only": read_only,
    "strided": lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
    "reversed": lambda array: array[::-1],
    "broadcast": lambda array: np.broadcast_to(array[:1], array.shape),
    "shorter": lambda array: resized(array, len(array) // 2),
    "longer": lambda array: resized(array, 3 * len(array)),
    "empty": lambda array: array[:0].copy(),
    "narrower": lambda array: array[..., :1].copy(),
    "flat": lambda array: array.ravel(),
    "huge values": lambda array: np.full_like(array, 2**31 - 1),
    "negative values": lambda array: np.full_like(array, 1) - 2 * np.ones_like(array),
}


def places_of_arrays(model):
    owners = [vars(model), vars(model.wv), model.wv.expandos, *([vars(model.dv)] if hasattr(model, "dv") else [])]
    return [(owner, name) for owner in owners for name, value in owner.items() if isinstance(value, np.ndarray)]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", KINDS)
def test_any_array_may_be_spoilt_in_any_way(name):
    kind, options = KINDS[name]
    corpus = tagged(TEXTS) if kind is Doc2Vec else TEXTS
    model = kind(corpus, **SMALL | options)
    uses = [lambda: model.train(corpus, total_examples=len(corpus), epochs=1)]
    uses += [lambda: model.infer_vector(TEXTS[0])] * (kind is Doc2Vec)
    uses += [lambda: model.score(TEXTS, total_sentences=len(TEXTS))] * (name == "skip-gram")
    kept, outcomes = [(owner, key, owner[key].copy()) for owner, key in places_of_arrays(model)], Counter()
    for owner, key, sound in kept:
        for spoil in SPOILS.values():
            with suppress(*REFUSALS):  # not every spoil applies to every array
                owner[key] = spoil(sound.copy())
            for use in uses:
                try:
                    use()
                    outcomes["worked"] += 1
                except REFUSALS:
                    outcomes["refused"] += 1
            for other_owner, other_key, other in kept:
                other_owner[other_key] = other.copy()
    assert min(outcomes["worked"], outcomes["refused"]) > 10
    uses[0]()


def test_inference_follows_an_array_that_was_resized_in_place():
    model = Doc2Vec(tagged(TEXTS), **SMALL)
    model.syn1neg = model.syn1neg.copy()
    expected, shape = model.infer_vector(TEXTS[0]), model.syn1neg.shape
    model.syn1neg.resize((100_000, shape[1]), refcheck=False)
    model.syn1neg.resize(shape, refcheck=False)
    model.syn1neg *= -1
    assert not np.allclose(model.infer_vector(TEXTS[0]), expected)


@pytest.mark.parametrize("index", [-5, 10**6, 2**31 - 1])
@pytest.mark.parametrize("name", KINDS)
def test_a_word_whose_row_does_not_exist_is_skipped_or_refused(name, index):
    kind, options = KINDS[name]
    corpus = tagged(TEXTS) if kind is Doc2Vec else TEXTS
    model = kind(corpus, **SMALL | options)
    model.wv.key_to_index[TEXTS[0][0]] = index
    with suppress(*REFUSALS):
        model.train(corpus, total_examples=len(corpus), epochs=1)
    assert np.isfinite(model.wv.vectors).all()


@pytest.mark.parametrize("window", [10**4, 2**31 - 1, 2**31, 10**30])
@pytest.mark.parametrize("mode", ["dm", "ordered", "dbow-words"])
def test_a_huge_window_is_the_whole_text(mode, window):
    options = SMALL | MODES[mode] | {"shrink_windows": False}
    huge, whole = (Doc2Vec(tagged(TEXTS), window=each, **options) for each in (window, 24))
    assert np.array_equal(huge.wv.vectors, whole.wv.vectors)
    assert np.array_equal(huge.infer_vector(TEXTS[0]), whole.infer_vector(TEXTS[0]))


@pytest.mark.parametrize("sg", [0, 1])
@pytest.mark.parametrize("text", [["a"] * 9, ["a", "b"] * 5])
def test_there_may_be_more_noise_than_words(instruction_set, sg, text):
    model = Word2Vec([text], sg=sg, negative=5000, sample=0, **SMALL)
    assert np.isfinite(model.wv.vectors).all()
    assert model.syn1neg.any()


@pytest.mark.parametrize(
    "make",
    [
        lambda: Word2Vec(vector_size=10**9),
        lambda: Doc2Vec(vector_size=10_001),
        lambda: GloVe(vector_size=10**9),
        lambda: Doc2Vec(dm_concat=1, window=10**9),
        lambda: specialise(KeyedVectors(10_001), SEEDS),
    ],
)
def test_a_size_past_the_limit_is_refused(make):
    with pytest.raises(ValueError, match="at most"):
        make()


@pytest.mark.parametrize("before", [0, 300_000, 2_000_000])
def test_the_limit_on_a_token_is_exact(write, before):
    longest = "x" * files.LONGEST_TOKEN_BYTES
    assert longest in Word2Vec(corpus_file=write("a " * before + longest + " b"), **SMALL).wv
    with pytest.raises(ValueError, match="without a space"):
        Word2Vec(**SMALL).build_vocab(corpus_file=write("a " * before + longest + "x b"))


@pytest.mark.parametrize("kind", [Word2Vec, GloVe])
def test_nul_bytes_and_lone_surrogates_are_parts_of_words(write, kind):
    text = ["\0", "a\0", "\0a", "a"]
    assert set(kind(corpus_file=write(" ".join(text)), **SMALL).wv.index_to_key) == set(text)
    model = kind([[*text, "\ud800", "good"]], **SMALL | {"lexicon": "vader", "relations": None})
    model.train(corpus_file=write(" ".join(text)), total_words=4, epochs=1)
    assert len(model.rate_words()) == 6
    assert "\ud800" in evaluate.neighbours(model.wv, ["good"]).neighbour.tolist()


SPACES = [chr(code).encode() for code in range(sys.maxunicode) if chr(code).isspace()]
VALID = [*SPACES, *[b" ", b"\n"] * 20, *(text.encode() for text in ("\0", "é", "\u2010", "\u3001", "😀", "\ufeff"))]


def fuzzed(draw):
    """Awkward text, in half of which some bytes are then changed, dropped or cut off."""
    words = [bytes(draw.choices(b"ab\0", k=draw.choice([1, 2, 7, 8, 9, 17, 300]))) for _ in range(30)]
    data = bytearray(b"".join(draw.choices(VALID + words * 2, k=int(2 ** draw.uniform(0, 11)))))
    for _ in range(draw.choice([0, 0, 0, 1, 2, 30])):
        at = draw.randrange(len(data) + 1)
        data[at : draw.choice([at, at + 1, at + 2, None])] = draw.choice([b"", b"\xe2", b"\xe2\x80", draw.randbytes(3)])
    return bytes(data)


def test_a_fuzzed_file_reads_as_python_reads_it_or_is_refused(write):
    """Set FUZZED_INPUTS to try more."""
    draw, refused = random.Random(0), 0
    with Workers(1) as workers:
        for _ in range(FUZZED_INPUTS):
            path, size = write(data := fuzzed(draw)), max(len(data) // draw.choice([1, 3, 10]), 1)
            with patch.multiple(files, BLOCK_BYTES=size, COUNTING_BLOCK_BYTES=size):
                text = data.decode(errors="surrogateescape").removeprefix("\ufeff")
                tokens = text.split()
                known = [word for word in dict.fromkeys(tokens) if not any("\udc80" <= c <= "\udcff" for c in word)]
                rows = {word: row for row, word in enumerate(known)}
                encoded = [batch.tokens for batch in files.FileReader(path, known, passes=1).batches(workers)]
                assert np.concatenate(encoded).tolist() == [rows.get(word, -1) for word in tokens], data
                if len(known) < len(set(tokens)):
                    refused += 1
                    with pytest.raises(UnicodeDecodeError):
                        files.count_file(path, workers)
                else:
                    assert list(files.count_file(path, workers).counts.items()) == list(Counter(tokens).items()), data
    assert 0.1 < refused / FUZZED_INPUTS < 0.9
