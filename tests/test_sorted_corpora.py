"""A corpus that is sorted by its label gives worse document vectors, so by default it trains in a random order."""

import errno
from unittest.mock import patch

import numpy as np
import pytest
from gensim.models.callbacks import CallbackAny2Vec
from gensim.models.doc2vec import TaggedDocument
from toy_corpora import tagged, topics

from gensim_affect import Doc2Vec
from gensim_affect.corpus import shuffling
from gensim_affect.training.trainer import Trainer

TEXTS = topics(texts=800)
SMALL = {"dm": 0, "vector_size": 12, "workers": 1, "lexicon": None}


class Passes:
    """Gives the texts under other tags in each pass."""

    def __init__(self):
        self.begun = 0

    def __iter__(self):
        self.begun += 1
        return (TaggedDocument(text, [self.begun]) for text in TEXTS[:50])


def trained_rows(train):
    """The documents in the order in which they reach the kernel."""
    with patch.object(Trainer, "train", autospec=True, side_effect=Trainer.train) as spy:
        train()
    batches = [call.args[1] for call in spy.call_args_list]
    return np.concatenate([batch.tag_rows[batch.tag_spans[:, 0]] for batch in batches]).tolist()


def test_documents_train_in_a_random_order_unless_told_not_to(write):
    path = write("\n".join(map(" ".join, TEXTS)).encode())
    rows = trained_rows(lambda: Doc2Vec(tagged(TEXTS), epochs=1, **SMALL))
    assert sorted(rows) == list(range(800))
    assert abs(np.corrcoef(rows, range(800))[0, 1]) < 0.1
    assert trained_rows(lambda: Doc2Vec(corpus_file=path, epochs=1, **SMALL)) == rows

    model = Doc2Vec(tagged(TEXTS), epochs=1, **SMALL)
    assert trained_rows(lambda: model.train(tagged(TEXTS), total_examples=800, epochs=1, shuffle=False)) == sorted(rows)


@pytest.mark.parametrize("callbacks", [[], [CallbackAny2Vec()]])
def test_each_epoch_trains_its_own_pass_of_an_iterable(callbacks):
    model = Doc2Vec(**SMALL)
    model.build_vocab(tagged(TEXTS))
    before = model.dv.vectors.copy()
    model.train(corpus := Passes(), total_examples=50, epochs=3, callbacks=callbacks)
    assert corpus.begun == 3
    assert np.flatnonzero((model.dv.vectors != before).any(axis=1)).tolist() == [1, 2, 3]


def test_only_a_long_corpus_needs_the_temporary_folder():
    with patch("tempfile.TemporaryFile", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        expected = Doc2Vec(tagged(TEXTS), **SMALL)
        with patch.object(shuffling, "HELD_TOKENS", 100), pytest.raises(OSError, match=r"No space.*TMPDIR"):
            Doc2Vec(tagged(TEXTS), **SMALL)
    with patch.object(shuffling, "HELD_TOKENS", 100):
        assert np.array_equal(Doc2Vec(tagged(TEXTS), **SMALL).dv.vectors, expected.dv.vectors)
