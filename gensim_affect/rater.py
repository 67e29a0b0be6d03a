"""TextRater: the sentiment of a user's own texts."""

import os
import pickle
from collections.abc import Iterable, Iterator, Sized
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
import smart_open
from gensim.utils import PICKLE_PROTOCOL
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from .atomic import replacing
from .corpus.texts import Text, batches_of, each_text, index_of, listed
from .lexicon import Lexicon
from .lexicon.ratings import LexiconLike, as_lexicon
from .progress import progress_bar, with_progress
from .sentiment.documents import DocumentVectors
from .sentiment.explanation import explanation
from .sentiment.features import Floats, LinearModel, Ngrams
from .sentiment.field import FieldLexicon
from .sentiment.labels import Classes, Numbers, known_labels, spelt_alike
from .sentiment.language import check_matches, dimensions_of, is_english_corpus, vocabulary_for
from .sentiment.model import SentimentModel
from .sentiment.rules import as_ratings
from .sentiment.scorer import Scorer
from .sentiment.summary import summarise
from .sentiment.supervision import Stack
from .sentiment.vocabulary import Encoded, Vocabulary
from .state import from_builtins, reduce_by_public_name, to_builtins
from .threads import worker_count

FORMAT_VERSION = 1
SAVED_KINDS = (Classes, FieldLexicon, LinearModel, Ngrams, Numbers, Scorer, SentimentModel, Stack, Vocabulary)


def _predicts_classes(rater: "TextRater") -> bool:
    return not hasattr(rater, "model_") or isinstance(rater.model_.labels, Classes)


class TextRater(ClassifierMixin, BaseEstimator):
    """Rates the sentiment of texts, with no labels or a few.

    Rules and a lexicon rate texts with no corpus. Unlabelled texts teach it the words of their own field, and each
    label improves it further. A text's rating never depends on the other texts that are rated with it.

    Parameters
    ----------
    lexicon : str, path, dict, DataFrame, Lexicon or None, default="auto"
        "auto" is the default English lexicon. Another language needs a lexicon of its own, or labels. With None, only
        emoji and emoticons are rated, and the rest is learnt from labels.
    negators : list of str, optional
        Words or phrases that reverse what follows them, as "not" does. They are added to the English, Spanish or
        German ones, if the lexicon is in one of those languages.
    seed : int, default=1
        Seeds the document vectors, which only a large corpus of long texts gets.
    workers : int, default=1
        Threads that train the document vectors, or -1 for every core. With one, results repeat exactly.
    progress : bool, optional
        Whether slow calls show a progress bar. By default they do on a terminal and in a notebook.

    Attributes
    ----------
    classes_ : ndarray
        The labels that `predict` gives, in the order of `predict_proba`'s columns. Numbers have none.

    Examples
    --------
    >>> reviews = ["Slow to start, but wonderful.", "It stopped working :(", "It comes in a box."]
    >>> TextRater().fit(reviews).rate(reviews).label.tolist()
    ['positive', 'negative', 'neutral']
    """

    def __init__(
        self,
        lexicon: LexiconLike | None = "auto",
        *,
        negators: Iterable[str] | None = None,
        seed: int = 1,
        workers: int = 1,
        progress: bool | None = None,
    ) -> None:
        self.lexicon = lexicon
        self.negators = negators
        self.seed = seed
        self.workers = workers
        self.progress = progress

    def fit(self, texts: Any, labels: Any = None) -> "TextRater":
        """Learn from a corpus, and from the labels that it has.

        Parameters
        ----------
        texts : iterable of str or of token lists
            Raw strings are best, since punctuation and capitals count. Missing texts are skipped. It may be empty.
        labels : iterable, optional
            A label for each text, or None or NaN where it has none. They are classes of any name, or numbers such as
            stars. Whole numbers with at most three values, such as 0 and 1, are classes.

        Returns
        -------
        TextRater
            This rater.

        Examples
        --------
        >>> TextRater().fit(["Fits well", "Runs small", "True to size"], ["keep", "return", None]).classes_.tolist()
        ['keep', 'return']
        """
        document_vectors = DocumentVectors(self.seed, worker_count(self.workers), self.progress)
        negators = _checked_negators(self.negators)
        lexicon = None if self.lexicon is None else as_lexicon(self.lexicon).with_emotions()
        given = listed(texts)
        labelled, y, is_classes = known_labels(labels, len(given))

        is_present = np.array([text is not None for text in given], dtype=bool)
        corpus: list[Any] = list(compress(given, is_present))
        y = y[is_present[labelled]]
        labelled = np.flatnonzero(is_present).searchsorted(labelled[is_present[labelled]])

        with progress_bar(self.progress, desc="fitting", total=4, unit=" steps") as bar:
            vocabulary, encoded = self._read(corpus, lexicon, negators, has_labels=bool(len(labelled)))
            model = SentimentModel.untrained(dimensions_of(lexicon), vocabulary, encoded)
            analysis = model.analyse(encoded)
            bar.update()
            scores = model.fit(analysis, labelled, y, is_classes, document_vectors, on_step=bar.update)
            field = FieldLexicon.learn(model, analysis, scores)
            bar.update()
        self.model_ = model
        self.field_ = field
        self.summary_ = summarise(model, field, texts=len(corpus), labels=len(labelled))
        return self

    def rate(self, texts: Any) -> pd.DataFrame:
        """Rate texts.

        Parameters
        ----------
        texts : iterable of str or of token lists
            A column of a Dask DataFrame gives a Dask DataFrame.

        Returns
        -------
        DataFrame
            A row for each text, with the index of a Series. There is a column in [-1, 1] for each of the lexicon's
            dimensions, usually just ``valence``, and then ``label``. That is "positive", "neutral" or "negative", or
            if `fit` had labels, one of those or a number on their scale. An emotion's column runs from 0 to 1. With
            no valence and no labels, ``label`` is the strongest dimension, or "neutral". A missing text has NaN in
            every column.

        Examples
        --------
        >>> TextRater().fit([]).rate(["Not bad at all!"]).label.tolist()
        ['positive']
        """
        if hasattr(texts, "map_partitions") and hasattr(texts, "_meta"):
            return texts.map_partitions(self.rate, meta=self.rate(texts._meta))
        scores, outputs, is_missing = self._apply(texts)
        ratings = as_ratings(scores, self.model_.vocabulary, self.model_.dimensions)
        columns: dict[str, Any] = dict(zip(self.model_.dimensions, ratings.T, strict=True))
        columns["label"] = self._labels(outputs, is_missing)
        return pd.DataFrame(columns, index=index_of(texts))

    def predict(self, texts: Any) -> NDArray[Any]:
        """The ``label`` column of `rate`.

        Parameters
        ----------
        texts : iterable of str or of token lists

        Returns
        -------
        ndarray

        Examples
        --------
        >>> TextRater().fit([]).predict(["It broke."]).tolist()
        ['negative']
        """
        _, outputs, is_missing = self._apply(texts)
        return self._labels(outputs, is_missing)

    @available_if(_predicts_classes)  # type: ignore[untyped-decorator]
    def predict_proba(self, texts: Any) -> Floats:
        """The probability of each of `classes_`. Without labels it is not calibrated on your data.

        Parameters
        ----------
        texts : iterable of str or of token lists

        Returns
        -------
        ndarray
            A row for each text. A missing text has NaN.

        Examples
        --------
        >>> TextRater().fit([]).predict_proba(["It broke."]).shape
        (1, 3)
        """
        _, outputs, _ = self._apply(texts)
        assert isinstance(self.model_.labels, Classes)
        return self.model_.labels.probabilities(outputs)

    def score(self, texts: Any, labels: Any, sample_weight: Any = None) -> float:
        """The accuracy of `predict`, or its R² if the labels are numbers.

        Parameters
        ----------
        texts : iterable of str or of token lists
        labels : iterable
            Texts that have none are left out.
        sample_weight : array, optional
            A weight for each text.

        Returns
        -------
        float

        Examples
        --------
        >>> TextRater().fit([]).score(["Lovely", "It broke."], ["positive", "negative"])
        1.0
        """
        from sklearn.metrics import accuracy_score, r2_score

        predicted = self.predict(texts)
        rows, y, _ = known_labels(labels, len(predicted))
        if y.dtype == object and _predicts_classes(self):
            y = spelt_alike(y.tolist(), self.classes_.tolist())
        is_rated = pd.notna(predicted[rows])
        rows = rows[is_rated]
        weights = None if sample_weight is None else np.asarray(sample_weight)[rows]
        metric = accuracy_score if _predicts_classes(self) else r2_score
        return float(metric(y[is_rated].tolist(), predicted[rows].tolist(), sample_weight=weights))

    def explain(self, text: Text, column: str | None = None) -> pd.DataFrame:
        """The words and phrases behind a text's rating.

        Parameters
        ----------
        text : str or list of tokens
        column : str, optional
            The column of `rate` to explain, by default ``valence`` or else the text's strongest. With "label", the
            shares add up to the predicted number, or to the predicted class's logit less the mean logit.

        Returns
        -------
        DataFrame
            ``word``, its signed ``share`` and its ``context``, such as "negated", with the largest share first. The
            shares add up to the rating. Labels add a row "(baseline)". A notebook shows the text too, highlighted.

        Examples
        --------
        >>> TextRater().fit([]).explain("Pretty box, but not useful").word.tolist()
        ['useful', 'Pretty']
        """
        check_is_fitted(self)
        (checked,) = each_text([text])
        model = self.model_
        encoded, shown, spans = model.vocabulary.locate(checked or "")
        analysis = model.analyse(encoded)
        if column is None:
            strongest = model.of_texts(analysis).scores[0].argmax()
            column = "valence" if "valence" in model.dimensions else model.dimensions[strongest]
        shares, baseline, contexts = model.shares(analysis, column)
        return explanation(shown, encoded.positions.tolist(), spans, shares, contexts, baseline)

    def rate_words(self) -> pd.DataFrame:
        """The lexicon of the corpus's own field.

        Returns
        -------
        DataFrame
            A row for each word and frequent phrase of the corpus, commonest first. There is a column in [-1, 1] for
            each dimension, then ``rated``, which is true if the general lexicon rates the word too, and ``count``.
            Enough texts overrule a general rating. `Lexicon` takes the table as it is.

        Examples
        --------
        >>> rater.rate_words().query("not rated").nsmallest(20, "valence")
        """
        check_is_fitted(self)
        return self.field_.table(self.model_.dimensions)

    def summary(self) -> str:
        """A few lines on what `fit` learnt, and from what.

        Returns
        -------
        str

        Examples
        --------
        >>> print(rater.summary())
        """
        check_is_fitted(self)
        return self.summary_

    def save(self, path: str | os.PathLike[str]) -> None:
        """Pickle the rater. A failure leaves an earlier file whole. The file holds words and phrases of the corpus.

        Parameters
        ----------
        path : path or address

        Examples
        --------
        >>> rater.save("reviews.rater")
        """
        with replacing(path) as new, smart_open.open(new, "wb") as file:
            pickle.dump(self, file, protocol=PICKLE_PROTOCOL)  # NumPy 1 cannot open the arrays of a later one

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "TextRater":
        """Open a saved rater. It is a pickle, which can run any code, so open only files that you trust.

        Parameters
        ----------
        path : path or address

        Returns
        -------
        TextRater

        Examples
        --------
        >>> rater = TextRater.load("reviews.rater")
        """
        with smart_open.open(os.fspath(path), "rb") as file:
            try:
                rater = pickle.load(file)
            except (pickle.UnpicklingError, EOFError) as error:
                raise ValueError(f"{path} is not a saved TextRater") from error
        if not isinstance(rater, cls):
            raise ValueError(f"{path} holds a {type(rater).__name__}, not a TextRater")
        return rater

    @property
    def classes_(self) -> NDArray[Any]:
        """The labels that `predict` gives."""
        if not isinstance(self.model_.labels, Classes):
            raise AttributeError("a rater of numbers has no classes")
        return self.model_.labels.names

    def _read(
        self, corpus: list[Text], lexicon: Lexicon | None, negators: list[str], has_labels: bool
    ) -> tuple[Vocabulary, Encoded]:
        """The vocabulary and the corpus's terms. A lexicon that could only give wrong ratings is refused."""
        if isinstance(self.lexicon, str) and self.lexicon == "auto" and not is_english_corpus(corpus):
            if not has_labels:
                raise ValueError(
                    "the texts do not look English, as the default lexicon is: give some labels, or a lexicon in "
                    "their language as lexicon= or --lexicon"
                )
            lexicon = None
        if lexicon is None and not has_labels:
            raise ValueError("with no lexicon, some texts need labels")
        vocabulary = vocabulary_for(lexicon, negators)
        encoded = vocabulary.encode(corpus, grow=True)
        if lexicon is not None:
            check_matches(lexicon, vocabulary, encoded)
        return vocabulary, encoded

    def _apply(self, texts: Any) -> tuple[Floats, Floats, NDArray[np.bool_]]:
        """Each text's scores and outputs, which are NaN if it is missing, and whether it is."""
        check_is_fitted(self)
        scores, outputs, is_missing = map(np.concatenate, zip(*self._apply_to_batches(texts), strict=True))
        scores[is_missing] = np.nan
        outputs[is_missing] = np.nan
        return scores, outputs, is_missing

    def _apply_to_batches(self, texts: Any) -> Iterator[tuple[Floats, Floats, NDArray[np.bool_]]]:
        model = self.model_
        total = len(texts) if isinstance(texts, Sized) else None
        for batch in with_progress(batches_of(texts), self.progress, "rating", total):
            result = model.of_texts(model.analyse(model.vocabulary.encode(text or "" for text in batch)))
            is_missing = np.array([text is None for text in batch], dtype=bool)
            yield result.scores + result.score_baselines, result.outputs + result.output_baselines, is_missing

    def _labels(self, outputs: Floats, is_missing: NDArray[np.bool_]) -> NDArray[Any]:
        labels = self.model_.labels.labels(outputs)
        if is_missing.any() and _predicts_classes(self):
            labels = labels.astype(object)
            labels[is_missing] = np.nan
        return labels

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        tags.target_tags.required = False
        return tags

    def __reduce__(self) -> tuple[Any, ...]:
        return reduce_by_public_name(self, self.__getstate__())

    def __getstate__(self) -> dict[str, Any]:
        state = {name: to_builtins(value, SAVED_KINDS) for name, value in vars(self).items()}
        return state | {"format_version": FORMAT_VERSION}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if (version := state.pop("format_version")) > FORMAT_VERSION:
            raise ValueError(
                f"this rater is in format {version}, and this gensim_affect reads up to {FORMAT_VERSION}: "
                "upgrade the package"
            )
        for name, value in state.items():
            setattr(self, name, from_builtins(value, SAVED_KINDS))


def _checked_negators(negators: Iterable[str] | None) -> list[str]:
    words = [] if negators is None else list(negators)
    if isinstance(negators, str) or not all(isinstance(word, str) for word in words):
        raise ValueError(f"negators must be a list of words, such as ['pas', 'jamais'], not {negators!r:.60}")
    return words
