"""What Doc2Vec needs from a cluster before its rounds: its tags, its n-grams, and the scores of its texts."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..affect.space import Floats
from ..corpus.ngrams import add_ngrams, count_ngrams, summed_ngrams
from ..models import Doc2Vec
from ..models.tags import add_numbered_rows
from ..sentiment.tags import BatchScorer, TagScores, scored
from .cluster import Cluster, Parcel
from .corpus import Encoded, EncodedCorpus


def add_tags(model: Doc2Vec, corpus: EncodedCorpus) -> None:
    """Line n of the files, one after another, is tag n."""
    lines = corpus.texts
    if model.dv.key_to_index or len(model.dv) not in (0, lines):
        raise ValueError(f"line n of the files is tag n, but the model has other tags than those of {lines:,} lines")
    if not len(model.dv):
        add_numbered_rows(model.dv, lines)
        model.corpus_count = lines
        model.prepare_weights(update=True)


def add_frequent_ngrams(model: Doc2Vec, cluster: Cluster, corpus: EncodedCorpus) -> None:
    keys = model.ngram_keys
    counts = model.ngram_counts
    for length in range(2, model.ngrams + 1):
        known = cluster.send(keys)
        total = cluster.reduce(summed_ngrams, [cluster.run(_ngrams_of, part, known, length) for part in corpus.parts])
        keys, counts = cluster.run(_with_frequent, known, counts, total, max(model.min_count, 2)).result()
    model.ngram_keys = keys
    model.ngram_counts = counts
    model.syn1ngram = np.zeros((len(keys), model.vector_size), dtype=np.float32)


def tag_scores(model: Doc2Vec, cluster: Cluster, corpus: EncodedCorpus) -> TagScores | None:
    if model.lexicon is None:
        return None
    arguments = cluster.send(Parcel((model.lexicon, model.wv.index_to_key)))
    found = cluster.client.gather([cluster.run(_scores_of, part, arguments) for part in corpus.parts])
    return TagScores(model.lexicon, np.concatenate(found))


def _ngrams_of(part: Encoded, known: NDArray[np.uint64], length: int) -> Any:
    return count_ngrams(part.batches(0, len(part.tokens)), known, length)


def _with_frequent(known: NDArray[np.uint64], counts: NDArray[np.int64], total: Any, min_count: int) -> Any:
    return add_ngrams(known, counts, total[0], total[1], min_count)


def _scores_of(part: Encoded, arguments: Parcel) -> Floats:
    lexicon, words = arguments.open()
    scores = TagScores.of_rows(None, lexicon, part.line_count)
    for _ in scored(part.batches(0, len(part.tokens)), BatchScorer(lexicon, words), scores):
        pass
    return scores
