"""Learns the user's labels, by stacking sparse models on top of the scores that need no labels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from .documents import distil
from .features import FeatureRows, Floats, LinearModel, Rows, Sparse
from .labels import Classes, Numbers
from .linear import fit_ridge, naive_bayes_scales

# Chosen for the best mean macro-F1 on the training rows of nine sets, each with from 10 labels to all.
FOLDS = 5
PENALTY = 1.0  # of the experts
NAIVE_BAYES_PRIOR = 2.0
VECTORS_C = 3.0
EXPERTS_PRIOR = 1.0  # their total weight before any label is seen
PRIOR_STRENGTH = 3.0
BALANCING = 0.5  # classes are weighted by their frequency to the minus this power


@dataclass
class Stack:
    """Stacked generalisation (Wolpert 1992): outputs = [signals, experts' scores] . coefficients + intercepts.

    The outputs are the classes' logits, or one number. The first signal is the score that needs no labels.
    """

    experts: list[LinearModel]
    coefficients: Floats
    intercepts: Floats

    def contributions(self, signals: Floats, rows: Rows) -> Floats:
        """The outputs of each row, less the intercepts."""
        inputs = np.hstack([signals, *(expert.scores(rows) for expert in self.experts)])
        # Summed input by input: a matrix product may round a row differently in another batch.
        outputs = np.zeros((len(inputs), len(self.intercepts)))
        for values, coefficients in zip(inputs.T, self.coefficients, strict=True):
            outputs += values[:, None] * coefficients
        return outputs


def prior_stack(labels: Classes | Numbers, signals: int) -> Stack:
    """What is believed before any label is seen."""
    slopes, intercepts = labels.prior()
    coefficients = np.zeros((signals, len(slopes)))
    coefficients[0] = slopes
    return Stack([], coefficients, intercepts)


def fit_stack(
    X: Sparse,
    signals: Floats,
    vectors: Floats | None,
    labelled: NDArray[np.intp],
    Y: Floats,
    labels: Classes | Numbers,
    prior: Stack,
) -> Stack:
    """X, `signals` and `vectors` have a row for each text, and Y has one for each of the `labelled` texts.

    The top model sees each expert's out-of-fold scores, so it trusts an expert only as far as the labels bear it out.
    It is drawn towards the prior, so that a few labels refine the ratings that need none, and cannot wreck them.
    """
    experts = _Experts(X, vectors, labelled, Y, is_classes=isinstance(labels, Classes))
    folds = np.lexsort(Y.T).argsort() % FOLDS  # stratified
    models = experts.fit(np.ones(len(Y), dtype=bool))
    out_of_fold = np.zeros((len(Y), len(models) * len(experts.decoder)))
    for fold in np.unique(folds):
        held_out = FeatureRows(X[labelled[folds == fold]])
        out_of_fold[folds == fold] = np.hstack([model.scores(held_out) for model in experts.fit(folds != fold)])

    expert_priors = [EXPERTS_PRIOR / len(models) * experts.decoder] * len(models)
    prior_weights = np.vstack([prior.coefficients, *expert_priors, prior.intercepts])
    design = np.hstack([signals[labelled], out_of_fold, np.ones((len(Y), 1))])
    fit_top = _fit_logistic if isinstance(labels, Classes) else _fit_linear
    weights = fit_top(design, Y, prior_weights)
    return Stack(models, weights[:-1], weights[-1])


class _Experts:
    """Two ridge regressions of the labels: on TF-IDF, and on NB-SVM's features."""

    def __init__(
        self, X: Sparse, vectors: Floats | None, labelled: NDArray[np.intp], Y: Floats, is_classes: bool
    ) -> None:
        self.X = X
        self.vectors = vectors
        self.labelled = labelled
        self.Y = Y
        self.is_classes = is_classes
        self.idf = np.log((X.shape[0] + 1) / (X.sum(axis=0) + 1)) + 1
        # From an expert's scores to the outputs. With two classes, one score says it all.
        self.decoder = np.array([[-1.0, 1.0]]) if Y.shape[1] == 2 else np.eye(Y.shape[1])

    def fit(self, is_shown: NDArray[np.bool_]) -> list[LinearModel]:
        """The experts that some of the labels give."""
        rows = self.labelled[is_shown]
        X = self.X[rows]
        targets = self._targets(self.Y[is_shown])
        tfidf = fit_ridge(X, targets, self.idf, PENALTY)
        if self.vectors is None:
            return [tfidf, fit_ridge(X, targets, naive_bayes_scales(X, targets, NAIVE_BAYES_PRIOR), PENALTY)]
        # NB-SVM then also learns from the unlabelled texts, with the labels that their vectors suggest.
        guessed = self._guess(self.vectors, rows, self.Y[is_shown])
        guessed[rows] = self.Y[is_shown]
        return [tfidf, distil(self.X, self._targets(guessed))]

    def _targets(self, Y: Floats) -> Floats:
        """Centred, since the experts have no intercept. Two equally common classes get -1 and 1."""
        centred: Floats = (Y - self.Y.mean(axis=0)) @ self.decoder.T
        return 2 * centred if Y.shape[1] > 2 else centred

    def _guess(self, vectors: Floats, rows: NDArray[np.intp], Y: Floats) -> Floats:
        """Every text's label, as its vector suggests."""
        from sklearn.linear_model import LogisticRegression, Ridge

        if not self.is_classes:
            return np.asarray(Ridge().fit(vectors[rows], Y[:, 0]).predict(vectors).clip(-1, 1)[:, None])
        guessed = np.tile(Y.mean(axis=0), (len(vectors), 1))
        if np.count_nonzero(Y.sum(axis=0)) > 1:
            # Weighting every row is the same as C, whose name depends on the version of scikit-learn.
            weights = np.full(len(rows), VECTORS_C)
            classifier = LogisticRegression().fit(vectors[rows], Y.argmax(axis=1), sample_weight=weights)
            guessed[:, classifier.classes_] = classifier.predict_proba(vectors)
        return guessed


def _fit_logistic(design: Floats, Y: Floats, prior: Floats) -> Floats:
    """Multinomial logistic regression with a Gaussian prior that is not centred on 0, which scikit-learn's lacks."""
    counts = Y.sum(axis=0)
    weighted = Y * (counts.mean() / counts) ** BALANCING
    row_weights = weighted.sum(axis=1, keepdims=True)

    def loss_and_gradient(flat: Floats) -> tuple[float, Floats]:
        change = flat.reshape(prior.shape)
        log_probabilities = log_softmax(design @ (prior + change), axis=1)
        loss = PRIOR_STRENGTH / 2 * np.square(change).sum() - (weighted * log_probabilities).sum()
        gradient = PRIOR_STRENGTH * change + design.T @ (row_weights * np.exp(log_probabilities) - weighted)
        return loss, gradient.ravel()

    result = minimize(loss_and_gradient, np.zeros(prior.size), jac=True, method="L-BFGS-B")
    return np.asarray(prior + result.x.reshape(prior.shape))


def _fit_linear(design: Floats, Y: Floats, prior: Floats) -> Floats:
    """Ridge regression towards the prior."""
    from sklearn.linear_model import Ridge

    model = Ridge(PRIOR_STRENGTH, fit_intercept=False).fit(design, Y - design @ prior)
    return np.asarray(prior + model.coef_.reshape(-1, 1))
