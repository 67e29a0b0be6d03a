"""The lexical graph: what a lexicon, its relations and the language say about one vocabulary."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from gensim.models import KeyedVectors
from numpy.typing import NDArray

from ..lexicon import Lexicon
from ..lexicon.english import ENGLISH_SHARE, vocabulary_english_share
from ..lexicon.lemmas import lemma_of
from ..lexicon.links import Links, matrix, pair_links, wordnet_links
from ..lexicon.matching import Matcher, plain_form
from ..lexicon.relations import Relations, is_wordnet
from ..lexicon.wordnet import shipped_wordnet
from .endings import learnt_lemmas
from .neutral import neutral_english, neutral_numbers
from .senses import weaken_stray_links
from .space import Floats, Space


class LexicalGraph(NamedTuple):
    known: Floats  # a word's own ratings, or else its lemma's; NaN if it has neither
    labels: Floats  # the same without the copies of another row, which would teach nothing new
    words: Sequence[Hashable]
    lemmas: dict[int, str]  # of each row that is an inflection
    links: Links
    is_neutral: NDArray[np.bool_]  # whether the word is rated 0 where `known` has no rating
    is_anchored: NDArray[np.bool_]  # whether the word keeps its neighbours, whatever its rating
    may_be_norms: bool  # the default lexicon has neutral words, but is no fair sample of the language
    is_intensity: NDArray[np.bool_]  # of each dimension


def lexical_graph(lexicon: Lexicon, relations: Relations | None, wv: KeyedVectors, space: Space) -> LexicalGraph:
    words = wv.index_to_key
    word_lexicon = lexicon.of_words()
    listed = word_lexicon.ratings_for(words)
    if is_wordnet(relations) or vocabulary_english_share(wv) >= ENGLISH_SHARE:
        lemmas, is_neutral, links = _english(words, relations, space)
    else:
        lemmas = learnt_lemmas(word_lexicon, words, space, listed)
        is_neutral = neutral_numbers(words)
        links = pair_links(relations or [], words)

    forms = np.fromiter(lemmas, np.intp, len(lemmas))
    lemma_rows = Matcher(words).rows(list(lemmas.values()))
    is_present = lemma_rows >= 0
    links["lemma"] = matrix(forms[is_present], lemma_rows[is_present], 1, (len(words), len(words)))
    links["form"] = links["lemma"].T.tocsr()
    if is_wordnet(relations):
        weaken_stray_links(links, space)

    known = _with_lemmas(word_lexicon, listed, lemmas)
    is_anchored = is_neutral
    if word_lexicon is not lexicon:
        # A connotation moves no word to other neighbours: "apple" is pleasant, but it is first of all a fruit.
        stated = _with_lemmas(lexicon, lexicon.ratings_for(words), lemmas)
        is_anchored = is_neutral | (~np.isnan(known) & (known != stated)).any(axis=1)
        known[is_neutral] = stated[is_neutral]
    labels = known.copy()
    labels[forms[is_present]] = listed[forms[is_present]]
    may_be_norms = word_lexicon is lexicon
    return LexicalGraph(
        known, labels, words, lemmas, links, is_neutral, is_anchored, may_be_norms, lexicon.is_intensity
    )


def _with_lemmas(lexicon: Lexicon, listed: Floats, lemmas: dict[int, str]) -> Floats:
    inherited = np.full_like(listed, np.nan)
    inherited[list(lemmas)] = lexicon.ratings_for(list(lemmas.values()))
    return np.where(np.isnan(listed), inherited, listed)


def _english(
    words: Sequence[Hashable], relations: Relations | None, space: Space
) -> tuple[dict[int, str], NDArray[np.bool_], Links]:
    """The lemma of each row that is an inflection, the neutral rows, and the links."""
    wordnet = shipped_wordnet()
    lemmas = {row: lemma for row, word in enumerate(words) if (lemma := lemma_of(word, wordnet))}
    is_neutral, lemmas = neutral_english(words, lemmas, wordnet, space)
    links = wordnet_links(wordnet, words) if is_wordnet(relations) else pair_links(relations or [], words)
    return lemmas, is_neutral, links


def word_families(words: Sequence[Hashable], lemmas: dict[int, str]) -> NDArray[np.intp]:
    """One number for all the forms of a lemma."""
    numbers: dict[Hashable, int] = {}
    roots = (lemmas.get(row) or plain_form(word) for row, word in enumerate(words))
    return np.fromiter((numbers.setdefault(root, len(numbers)) for root in roots), np.intp, len(words))
