"""What a lexicon and its relations say about one vocabulary."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..lexicon import Lexicon
from ..lexicon.links import Links, matrix, pair_links, wordnet_links
from ..lexicon.matching import Matcher, plain_form
from ..lexicon.relations import Relations
from ..lexicon.wordnet import WordNet
from .endings import PAIR_COSINE, Endings
from .senses import weaken_stray_links
from .space import Floats, Space

MOST_INFLECTED_WORDS = 200_000  # the commonest, where endings are learnt


class Knowledge(NamedTuple):
    known: Floats  # a word's own ratings, or else its lemma's; NaN if it has neither
    taught: Floats  # the same without the copies of another row, which would teach nothing new
    families: NDArray[np.intp]  # one number for all the forms of a lemma
    links: Links


def gather(lexicon: Lexicon, relations: Relations | None, words: Sequence[Hashable], space: Space) -> Knowledge:
    listed = lexicon.ratings_for(words)
    if relations == "wordnet":
        wordnet = WordNet()
        links, lemmas = wordnet_links(wordnet, words), english_lemmas(wordnet, lexicon, words)
        del wordnet  # larger than the links
    else:
        links = pair_links(relations or [], words)
        lemmas = _learnt_lemmas(lexicon, words, space, listed)
    forms = np.fromiter(lemmas, np.intp, len(lemmas))
    found = map(Matcher(words).find, lemmas.values())
    lemma_rows = np.array([-1 if row is None else row for row in found], dtype=np.intp)
    present = lemma_rows >= 0
    links["lemma"] = matrix(forms[present], lemma_rows[present], 1, (len(words), len(words)))
    links["form"] = links["lemma"].T.tocsr()
    if relations == "wordnet":
        weaken_stray_links(links, space)

    known = with_lemmas(lexicon, listed, lemmas)
    taught = known.copy()
    taught[forms[present]] = listed[forms[present]]
    numbers: dict[Hashable, int] = {}
    roots = (lemmas.get(row) or plain_form(word) for row, word in enumerate(words))
    families = np.fromiter((numbers.setdefault(root, len(numbers)) for root in roots), np.intp, len(words))
    return Knowledge(known, taught, families, links)


def with_lemmas(lexicon: Lexicon, listed: Floats, lemmas: dict[int, str]) -> Floats:
    inherited = np.full_like(listed, np.nan)
    inherited[list(lemmas)] = lexicon.ratings_for(list(lemmas.values()))
    return np.where(np.isnan(listed), inherited, listed)


def english_lemmas(wordnet: WordNet, lexicon: Lexicon, words: Sequence[Hashable]) -> dict[int, str]:
    """The lemma of each row that is an inflection. Of several, one that the lexicon rates wins."""
    candidates = ((row, lemmas) for row, lemmas in enumerate(map(wordnet.lemmas, words)) if lemmas)
    return {row: max(lemmas, key=lexicon.__contains__) for row, lemmas in candidates}


def _learnt_lemmas(lexicon: Lexicon, words: Sequence[Hashable], space: Space, listed: Floats) -> dict[int, str]:
    """A word's lemma is the likest of its kin that is rated, or else that is shorter."""
    endings, is_rated = Endings(words, space, listed), np.count_nonzero(~np.isnan(listed), axis=1)
    entries, vocabulary = Matcher(lexicon).positions, Matcher(words)
    candidates = [
        (row, kin)
        for row in np.argsort(-space.trust, kind="stable")[:MOST_INFLECTED_WORDS].tolist()
        for kin in endings.kin(words[row])
        if kin in entries or kin in vocabulary.positions
    ]
    rows = np.array([row for row, _ in candidates], dtype=np.intp)
    others = np.array([vocabulary.positions.get(kin, -1) for _, kin in candidates], dtype=np.intp)
    cosines = space.cosines(rows, others)
    best: dict[int, tuple[bool, float, str]] = {}
    for (row, kin), other, cosine in zip(candidates, others.tolist(), cosines.tolist(), strict=True):
        word, gives_rating = str(words[row]), kin in entries and not is_rated[row]
        if other < 0:
            # With no vector to check, only a lemma that the word wholly holds is safe.
            fits, cosine = gives_rating and len(kin) > 3 and word.lower().startswith(kin), PAIR_COSINE
        else:
            fits = cosine >= PAIR_COSINE and (gives_rating or len(kin) < len(word))
        if fits:
            best[row] = max(best.get(row, (False, 0, "")), (gives_rating, cosine, kin))
    return {row: kin for row, (_, _, kin) in best.items()}
