"""The Lexicon class."""

import os
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple, Union

import numpy as np
from numpy.typing import NDArray

from ..state import reduce_by_public_name
from .columns import Column, Columns
from .counts import word_counts
from .default import default_connotations, default_ratings
from .matching import Matcher, Stems, plain_form
from .names import EMOTIONS, VAD
from .published import NAMES, published_files, shipped_ratings
from .scales import Ratings, Scale, normalise, with_valence
from .sources import read_file, scores_of
from .tables import Table, memory_table

if TYPE_CHECKING:
    import pandas as pd

POLAR = 0.25  # a rating at least this far from 0 is positive or negative


class Coverage(NamedTuple):
    words: int
    """How many of the lexicon's words match a word of the vocabulary."""
    token_share: float
    """The share, from 0 to 1, of the vocabulary's occurrences that are rated. NaN without counts."""


class Lexicon(Mapping[Any, float]):
    """A read-only mapping of word to rating, in [-1, 1] with 0 neutral.

    A lexicon may have several dimensions, and the mapping shows the first. An emotion, such as anger, runs from 0 for
    none to 1. An unrated word is unknown, not neutral. A word that is listed twice gets the mean of its ratings, and
    "cheer*" rates every word that starts so. In ``lexicon | other``, the right side wins, as for dicts.

    Parameters
    ----------
    ratings : dict, Series or DataFrame
        A dict gives each word a score, or a dict of dimension to score.
    scale : (low, high), or a dict of these by dimension, optional
        Its midpoint is neutral, and for an emotion its low end is none. Other scores that are never negative need it.
        Signed ones are centred on 0 and, if they pass ±1, divided by the largest magnitude.
    columns : list or dict, optional
        The rating columns, by name or by position from 0, or a dict of dimension to column.
    word_column : str or int, optional
        The column of words, by name or position.

    Examples
    --------
    >>> Lexicon({"superb": 9, "dire": 2}, scale=(1, 9))["dire"]
    -0.75
    """

    _connotations: Mapping[Any, float] = MappingProxyType({})  # see `of_words`
    _left_out: Mapping[str, dict[Any, float]] = MappingProxyType({})  # see `with_rivals`

    def __init__(
        self,
        ratings: Any,
        scale: Scale | None = None,
        columns: Columns | None = None,
        word_column: Column | None = None,
    ) -> None:
        table = memory_table(ratings)
        self._ratings = _ratings_of([(table.source, table)], scale, columns, word_column)
        self._selected = False

    @classmethod
    def read(
        cls,
        *paths: str | os.PathLike[str],
        scale: Scale | None = None,
        columns: Columns | None = None,
        word_column: Column | None = None,
        encoding: str | None = None,
    ) -> "Lexicon":
        """Read files into one lexicon, or take a published one by name.

        Parameters
        ----------
        *paths : str or path
            Tables in text, JSON or xlsx, or the names "auto" (the default English lexicon), "vader", "warriner" and
            "hu-liu". Published files, such as NRC's, LIWC's and SentiWordNet, are known by their layouts.
            A file of bare words rates them all +1 or -1 if its name says "positive" or "negative".
        scale, columns, word_column : optional
            As in the constructor.
        encoding : str, optional
            It is needed only for a file that is not UTF-8, UTF-16 or Windows-1252.

        Returns
        -------
        Lexicon

        Examples
        --------
        >>> Lexicon.read("vader")["good"] > 0
        True
        """
        if not paths:
            raise TypeError("Lexicon.read needs a path or a name")
        if paths == ("auto",) and (scale, columns, word_column) == (None, None, None):
            return default_lexicon()
        sources = [source for path in paths for source in _sources(path, encoding)]
        ratings = _ratings_of(sources, scale, columns, word_column)
        if "auto" not in paths:
            return cls._of(ratings)
        default = default_lexicon()
        joined = ratings.get("valence", {})
        kept = {word: rating for word, rating in default._connotations.items() if joined.get(word) == default.get(word)}
        return cls._of(ratings, connotations=kept)

    @classmethod
    def _of(
        cls,
        ratings: Ratings,
        selected: bool = False,
        connotations: Mapping[Any, float] | None = None,
    ) -> "Lexicon":
        """From each dimension's ratings, which are in [-1, 1] already."""
        lexicon = cls.__new__(cls)
        lexicon._ratings = ratings
        lexicon._selected = selected
        if connotations:
            lexicon._connotations = connotations
        return lexicon

    @property
    def dimensions(self) -> tuple[str, ...]:
        """The name of each kind of rating, such as "valence"."""
        return tuple(self._ratings)

    @property
    def trained_dimensions(self) -> tuple[str, ...]:
        """The dimensions that `select` chose; otherwise valence, or all of them if there is no valence."""
        if self._selected or "valence" not in self._ratings:
            return self.dimensions
        return ("valence",)

    @property
    def intensities(self) -> tuple[str, ...]:
        """The dimensions that run from 0, for none, to 1, as anger does. They are those with no negative rating.

        Valence, arousal and dominance always run from -1 to 1.
        """
        return tuple(name for name in self._ratings if self._is_intensity(name))

    @property
    def is_intensity(self) -> NDArray[np.bool_]:
        """Whether each of `trained_dimensions` is one of `intensities`."""
        return np.array(list(map(self._is_intensity, self.trained_dimensions)), dtype=bool)

    def _is_intensity(self, name: str) -> bool:
        return name not in VAD and min(self._ratings[name].values(), default=0) >= 0

    def with_emotions(self) -> "Lexicon":
        """The lexicon with its emotions, such as anger and joy, selected beside the dimensions that it trains on.

        Returns
        -------
        Lexicon

        Examples
        --------
        >>> Lexicon({"gory": {"valence": -1, "disgust": 1}}).with_emotions().trained_dimensions
        ('valence', 'disgust')
        """
        trained = self.trained_dimensions
        emotions = [name for name in self._ratings if name in EMOTIONS and name not in trained]
        return self.select(*trained, *emotions) if emotions else self

    def select(self, *dimensions: str) -> "Lexicon":
        """Choose the dimensions that a model trains on.

        Parameters
        ----------
        *dimensions : str

        Returns
        -------
        Lexicon
            It has only these.

        Examples
        --------
        >>> Lexicon({"calm": {"valence": 7, "arousal": 2}}, scale=(1, 9)).select("arousal")["calm"]
        -0.75
        """
        if not dimensions or not set(dimensions) <= set(self._ratings):
            raise ValueError(f"select takes one or more of {', '.join(self._ratings)}, not {dimensions}")
        chosen = self._of({name: self._ratings[name] for name in dimensions}, True, self._connotations)
        if not EMOTIONS.isdisjoint(dimensions):
            known = dict(self._left_out) | self._ratings
            chosen._left_out = {name: known[name] for name in known if name in {"valence", *EMOTIONS} - set(dimensions)}
        return chosen

    def with_rivals(self) -> "Lexicon":
        """The lexicon with the emotions and the valence that `select` left out.

        A text's anger is judged against its sadness, whether or not both are selected.

        Returns
        -------
        Lexicon

        Examples
        --------
        >>> Lexicon({"gory": {"fear": 1, "disgust": 1}}).select("fear").with_rivals().dimensions
        ('fear', 'disgust')
        """
        left_out = {name: ratings for name, ratings in self._left_out.items() if name not in self._ratings}
        return self._of(self._ratings | left_out)

    def __or__(self, other: Any) -> "Lexicon":
        """A new lexicon with the entries of both, in which the right side wins, as for dicts.

        `other` is anything that a model's `lexicon` takes. A dict or a Series holds ratings in [-1, 1].
        """
        other = _as_operand(other, self.dimensions)
        ratings = dict(self._ratings)
        for name, theirs in other._ratings.items():
            replaced = set(map(plain_form, theirs))  # so that "Sick" overrides "sick"
            ours = {word: rating for word, rating in ratings.get(name, {}).items() if plain_form(word) not in replaced}
            ratings[name] = ours | theirs
        replaced = set(map(plain_form, other._ratings.get("valence", ())))
        connotations = {word: rating for word, rating in self._connotations.items() if word not in replaced}
        joined = self._of(ratings, self._selected or other._selected, connotations | dict(other._connotations))
        if self._left_out or other._left_out:
            joined._left_out = {**self._left_out, **other._left_out}
        return joined

    def __ror__(self, other: Any) -> "Lexicon":
        return _as_operand(other, self.dimensions) | self

    def of_words(self) -> "Lexicon":
        """The ratings that word vectors are given. Only the default lexicon, and those made from it with ``|``, differ.

        They add connotations: "puppy" is a pleasant word, but a text that mentions one is no praise.

        Returns
        -------
        Lexicon

        Examples
        --------
        >>> Lexicon.read("auto").of_words()["puppy"]
        0.45
        """
        if not self._connotations or "valence" not in self._ratings:
            return self
        return self._of(
            self._ratings | {"valence": self._ratings["valence"] | dict(self._connotations)}, self._selected
        )

    def ratings_for(self, words: Sequence[Hashable]) -> NDArray[np.float32]:
        """Look many words up. One with no entry takes one that differs only in letter case, or else a starred stem's.

        Parameters
        ----------
        words : list of str

        Returns
        -------
        ndarray
            A row for each word and a column for each trained dimension. NaN is unrated.

        Examples
        --------
        >>> Lexicon({"dire": -0.5}).ratings_for(["Dire", "table"]).tolist()
        [[-0.5], [nan]]
        """
        table = np.full((len(words), len(self.trained_dimensions)), np.nan, dtype=np.float32)
        matched = None
        for column, name in enumerate(self.trained_dimensions):
            ratings = self._ratings[name]
            if list(ratings) != matched:  # dimensions mostly have the same words
                matched = list(ratings)
                rows, entries = _matches(ratings, words)
            table[rows, column] = np.fromiter(ratings.values(), dtype=np.float32)[entries]
        return table

    def coverage(self, vectors: Any) -> Coverage:
        """How well the lexicon covers a vocabulary.

        Parameters
        ----------
        vectors : KeyedVectors

        Returns
        -------
        Coverage
            ``words`` is how many entries match, and ``token_share`` the share of the occurrences that are rated.

        Examples
        --------
        >>> model.lexicon.coverage(model.wv).token_share
        """
        known = {word: None for name in self.trained_dimensions for word in self._ratings[name]}
        rows, entries = _matches(known, vectors.index_to_key)
        counts = word_counts(vectors)
        token_share = np.nan if counts is None else float(counts[rows].sum() / counts.sum())
        return Coverage(len(np.unique(entries)), token_share)

    def check_matches(self, vectors: Any) -> None:
        """Raise ValueError if the lexicon rates no word of a vocabulary.

        Parameters
        ----------
        vectors : KeyedVectors
        """
        if not self.coverage(vectors).words:
            raise ValueError(
                f"the lexicon matches no word of the vocabulary: it rates words like {list(self)[:3]}, "
                f"and the vocabulary has {vectors.index_to_key[:3]}. Check its language, the tokens and min_count"
            )

    @property
    def _first(self) -> dict[Any, float]:
        return next(iter(self._ratings.values()))

    def __getitem__(self, word: Any) -> float:
        return self._first[word]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._first)

    def __len__(self) -> int:
        return len(self._first)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Lexicon):
            return super().__eq__(other)
        trains_alike = self.trained_dimensions == other.trained_dimensions
        return self is other or (
            trains_alike and self._ratings == other._ratings and self._connotations == other._connotations
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return reduce_by_public_name(self, vars(self))

    def __repr__(self) -> str:
        return f"Lexicon<{len(self)} words: {', '.join(self.dimensions)}>"


LexiconLike = Union[Lexicon, str, os.PathLike[str], Mapping[Any, Any], "pd.DataFrame", "pd.Series"]


def as_lexicon(source: LexiconLike) -> Lexicon:
    """From a name, a path or a table. Here "auto" is the default English lexicon, whatever the words are."""
    if isinstance(source, Lexicon):
        return source
    return Lexicon.read(source) if isinstance(source, str | os.PathLike) else Lexicon(source)


@cache
def default_lexicon() -> Lexicon:
    """What "auto" stands for in English. A lexicon is read-only, so every caller can share one."""
    published = shipped_ratings("vader"), shipped_ratings("hu-liu")
    return Lexicon._of({"valence": default_ratings(*published)}, connotations=default_connotations(*published))


def _sources(path: str | os.PathLike[str], encoding: str | None) -> list[tuple[str, Table | Ratings]]:
    name = path.lower() if isinstance(path, str) else None
    if name == "auto":
        return [("auto", default_lexicon()._ratings)]
    if name in NAMES:
        return [(str(file), read_file(file, None)) for file in published_files(name)]
    return [(str(path), read_file(path, encoding))]


def _ratings_of(
    sources: list[tuple[str, Table | Ratings]], scale: Scale | None, columns: Columns | None, word_column: Column | None
) -> Ratings:
    ratings = normalise([scores_of(name, found, columns, word_column) for name, found in sources], scale)
    return with_valence(ratings) if columns is None else ratings


def _as_operand(source: Any, dimensions: Sequence[str]) -> Lexicon:
    """A few overrides tell nothing of their scale, and may all be positive, so they are taken as they stand."""
    if isinstance(source, Lexicon | str | os.PathLike):
        return as_lexicon(source)
    if hasattr(source, "items") and not len(source):
        return Lexicon._of({})
    columns = None
    if isinstance(source, Mapping):
        names = {str(name) for score in source.values() if isinstance(score, Mapping) for name in score}
        if names and names <= set(dimensions):
            columns = {name: name for name in names}
        elif not names and "valence" not in dimensions:  # bare numbers belong to the dimension that the mapping shows
            columns = {dimensions[0]: "valence"}
    return Lexicon(source, scale=(-1, 1), columns=columns)


def _matches(entries: Mapping[Any, Any], words: Sequence[Hashable]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The positions of the words that have an entry, and of their entries."""
    found = Matcher(entries).rows(words)
    if stems := Stems(entries):
        for row in np.flatnonzero(found < 0).tolist():
            if (entry := stems.find(words[row])) is not None:
                found[row] = entry
    return np.flatnonzero(found >= 0), found[found >= 0]
