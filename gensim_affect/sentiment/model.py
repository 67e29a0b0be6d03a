"""Everything that a rater has learnt, and how its layers join."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..kernels.contexts import Context
from .documents import DocumentVectors
from .emotions import rivalry
from .features import Floats, Ngrams, Rows, Sparse, TermRows, TextRows
from .labels import LOGIT_SLOPE, NEUTRAL_BAND, Classes, Numbers, describe
from .rules import Evidence, apply_rules, as_ratings
from .scorer import Scorer, fit_intensity_scorer, fit_scorer
from .self_training import feature_shares
from .supervision import Stack, fit_stack, prior_stack
from .vocabulary import Encoded, Vocabulary

SIGNALS = 4  # columns of `_signals` that come from the main dimension


class Analysis(NamedTuple):
    """Texts as the layers take them."""

    texts: Encoded
    evidence: list[Evidence]  # for each dimension
    columns: NDArray[np.int32]
    X: Sparse


class Result(NamedTuple):
    """For some rows. The baselines belong to a whole text, and are not yet added."""

    scores: Floats  # a column for each dimension; a rating is the tanh of its score
    outputs: Floats  # the classes' logits, or one number
    score_baselines: Floats
    output_baselines: Floats


@dataclass
class SentimentModel:
    dimensions: list[str]
    vocabulary: Vocabulary
    ngrams: Ngrams
    scorers: list[Scorer]  # for each dimension
    labels: Classes | Numbers
    stack: Stack

    @classmethod
    def untrained(cls, dimensions: Sequence[str], vocabulary: Vocabulary, texts: Encoded) -> "SentimentModel":
        """A model that has the features of these texts, and is ready to `fit` to them."""
        ngrams = Ngrams.count(texts, vocabulary.is_learnable)
        is_signed = "valence" in dimensions or (len(dimensions) == 1 and not vocabulary.intensities)
        labels = Classes.of_sentiment() if is_signed else Classes.of_dimensions(dimensions)
        empty: Any = None
        model = cls(list(dimensions), vocabulary, ngrams, [], labels, empty)
        model.stack = model._prior()
        return model

    @property
    def main(self) -> int:
        """The dimension that labels follow."""
        return self.dimensions.index("valence") if "valence" in self.dimensions else 0

    @property
    def labels_are_sentiment(self) -> bool:
        """Whether the user gave labels, and they are about sentiment. They then improve the main rating too."""
        return bool(self.stack.experts and self.labels.valence_weights().any())

    def analyse(self, texts: Encoded) -> Analysis:
        evidence = apply_rules(texts, self.vocabulary, self.dimensions)
        columns = self.ngrams.columns(texts, evidence[self.main].has(Context.NEGATED))
        return Analysis(texts, evidence, columns, self.ngrams.matrix(columns, texts.ends))

    def fit(
        self,
        corpus: Analysis,
        labelled: NDArray[np.intp],
        y: NDArray[Any],
        is_classes: bool,
        document_vectors: DocumentVectors,
        on_step: Callable[[], Any],
    ) -> Floats:
        """Learn from a corpus, of which the rows `labelled` have the labels y. Returns the corpus's own scores."""
        tokens = len(corpus.texts.terms)
        shares = feature_shares(self.ngrams, self.vocabulary.is_content())
        rivals = self._rivals(corpus)
        fitted = []
        for name, evidence in zip(self.dimensions, corpus.evidence, strict=True):
            if name in self.vocabulary.intensities:
                fitted.append(fit_intensity_scorer(corpus.X, shares, evidence.scores, rivals.get(name)))
            else:
                fitted.append(fit_scorer(corpus.X, shares, evidence.scores, tokens, document_vectors))
        self.scorers = [one.scorer for one in fitted]
        scores = np.column_stack([one.scores for one in fitted])
        on_step()
        if len(labelled):
            main = fitted[self.main]
            self.labels = describe(y, is_classes, main.scores[labelled])
            if self.dimensions[self.main] in self.vocabulary.intensities:
                self.labels = self.labels.without_polarity()
            signals = self._signals(scores, corpus.evidence[self.main], TextRows(corpus.texts, corpus.X))
            Y = self.labels.targets(y)
            self.stack = fit_stack(corpus.X, signals, main.vectors, labelled, Y, self.labels, self._prior())
            if self.labels_are_sentiment:
                scores[labelled, self.main] += self.labels.polarities_of(Y)
        on_step()
        return scores

    def of_texts(self, analysis: Analysis) -> Result:
        return self._result(analysis, TextRows(analysis.texts, analysis.X))

    def shares(self, analysis: Analysis, column: str) -> tuple[Floats, float, NDArray[np.uint16]]:
        """Each term's share of a single text's rating or label, the baseline's share, and each term's context."""
        if column != "label" and column not in self.dimensions:
            raise ValueError(f"column must be one of {', '.join(self.dimensions)} or label, not {column!r}")
        result = self._result(analysis, TermRows(analysis.columns, analysis.X))
        dimension = self.main if column == "label" else self.dimensions.index(column)
        evidence = analysis.evidence[dimension]
        contexts = evidence.contexts * (evidence.shares != 0)  # the rules only act on rated words
        if column == "label":
            return *self.labels.shares(result.outputs, result.output_baselines), contexts

        shares = result.scores[:, dimension]
        baseline = result.score_baselines[dimension]
        score = shares.sum() + baseline
        (rating,) = as_ratings(np.array([score]), self.vocabulary, [column])
        squeeze = rating / score if score else 1
        return squeeze * shares, squeeze * baseline, contexts

    def _result(self, analysis: Analysis, rows: Rows) -> Result:
        scores = np.column_stack(
            [
                scorer.scores(rows.from_terms(evidence.shares), rows)
                for scorer, evidence in zip(self.scorers, analysis.evidence, strict=True)
            ]
        )
        outputs = self.stack.contributions(self._signals(scores, analysis.evidence[self.main], rows), rows)
        baselines = np.zeros(len(self.dimensions))
        if self.labels_are_sentiment:
            weights = self.labels.valence_weights()
            scores[:, self.main] = (outputs * weights).sum(axis=1)
            baselines[self.main] = self.stack.intercepts @ weights
        return Result(scores, outputs, baselines, self.stack.intercepts)

    def _rivals(self, corpus: Analysis) -> dict[str, Floats]:
        """For each emotion, the mean rule score of the others of its valence."""
        signs = self.vocabulary.emotion_signs
        if not signs:
            return {}
        scores = np.column_stack([corpus.evidence[self.dimensions.index(name)].scores for name in signs])
        return dict(zip(signs, (scores.clip(0) @ rivalry(np.array(list(signs.values())))).T, strict=True))

    def _signals(self, scores: Floats, evidence: Evidence, rows: Rows) -> Floats:
        """The main score, its magnitude, the rules' praise and blame, and then the other dimensions' scores.

        Praise and blame apart tell mixed texts from neutral ones.
        """
        main = scores[:, self.main]
        magnitudes = main * np.sign(rows.of_texts(main))
        praise = rows.from_terms(np.maximum(evidence.shares, 0))
        blame = rows.from_terms(np.minimum(evidence.shares, 0))
        return np.column_stack([main, magnitudes, praise, blame, np.delete(scores, self.main, axis=1)])

    def _prior(self) -> Stack:
        """A class that is named after a dimension, such as "anger", follows that dimension's score."""
        others = [name for at, name in enumerate(self.dimensions) if at != self.main]
        prior = prior_stack(self.labels, SIGNALS + len(others))
        signals = {self.dimensions[self.main]: 0} | {name: SIGNALS + at for at, name in enumerate(others)}
        for column, name in enumerate(self.labels.names if isinstance(self.labels, Classes) else ()):
            if (signal := signals.get(str(name).lower())) is not None:
                prior.coefficients[signal, column] = LOGIT_SLOPE
                prior.intercepts[column] = -LOGIT_SLOPE * NEUTRAL_BAND
        return prior
