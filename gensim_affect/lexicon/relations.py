"""Synonyms and antonyms: WordNet's, or the user's own."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any, Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from .matching import Matcher
from .wordnet import shipped_wordnet

if TYPE_CHECKING:
    from typing_extensions import TypeIs

KINDS = ("synonym", "antonym")

# A kind, then words of which every two are so related. Builtin types, since models save them.
Group = tuple[Any, ...]
WordNetName = Literal["wordnet", "wordnet-all"]  # with the second, "propagate" moves neutral words too
Relations = WordNetName | list[Group]


class WordNetReader(Protocol):
    """NLTK's."""

    def all_synsets(self) -> Iterable[Any]: ...


RelationsLike = Literal["auto"] | WordNetName | WordNetReader | Iterable[Sequence[Hashable]] | Mapping[str, Any]


def is_wordnet(relations: Any) -> "TypeIs[WordNetName]":
    return isinstance(relations, str) and relations in ("wordnet", "wordnet-all")


def as_relations(source: Any) -> Relations:
    """From anything that a model's `relations` argument takes, other than "auto" and None."""
    if is_wordnet(source):
        return source
    if isinstance(source, str):
        raise ValueError(
            f"relations is 'auto', 'wordnet', 'wordnet-all', a WordNet reader, pairs or None, not {source!r}"
        )
    if hasattr(source, "all_synsets"):
        return wordnet_groups(source)
    if hasattr(source, "itertuples"):
        source = source.itertuples(index=False)
    elif isinstance(source, Mapping):
        return [_group(pair, kind) for kind, pairs in source.items() for pair in pairs]
    return [_group(pair, "synonym") for pair in source]


def _group(pair: Any, kind: str) -> Group:
    if isinstance(pair, str) or not isinstance(pair, Iterable) or len(items := tuple(pair)) not in (2, 3):
        raise ValueError(f"a relation is (word, word) or (word, word, 'synonym' or 'antonym'), not {pair!r}")
    first, second, kind = (*items, kind)[:3]
    if (name := str(kind).lower().removesuffix("s")) not in KINDS:
        raise ValueError(f"the kind of a relation is 'synonym' or 'antonym', not {kind!r}")
    return name, first, second


def wordnet_groups(reader: Any) -> list[Group]:
    """The relations in an NLTK WordNet reader, in lower case and sorted."""
    groups = set()
    for synset in reader.all_synsets():
        lemmas = synset.lemmas()
        groups.add(("synonym", *sorted({lemma.name().lower() for lemma in lemmas})))
        for lemma in lemmas:
            groups |= {("antonym", *sorted({lemma.name().lower(), other.name().lower()})) for other in lemma.antonyms()}
    return sorted(group for group in groups if len(group) > 2)


def each_group(relations: Relations) -> Iterator[Sequence[Any]]:
    return shipped_wordnet().groups() if is_wordnet(relations) else iter(relations)


def related_pairs(relations: Relations, words: Sequence[Hashable], kinds: Sequence[str] = KINDS) -> NDArray[np.int32]:
    """Every ordered pair of positions in `words` that are related, once each and sorted."""
    matcher = Matcher(words)
    find = matcher.positions.get if is_wordnet(relations) else matcher.find  # WordNet's words are plain already
    pairs: list[tuple[int, int]] = []
    for group in each_group(relations):
        if group[0] in kinds:
            pairs += combinations({position for position in map(find, group[1:]) if position is not None}, 2)
    one_way = np.array(pairs, dtype=np.int32).reshape(-1, 2)
    return np.unique(np.concatenate([one_way, one_way[:, ::-1]]), axis=0)
