"""Fits linear models to sparse binary features."""

import numpy as np

from .features import SMOOTHING_SHARE, Floats, LinearModel, Sparse

TOLERANCE = 1e-3  # of the conjugate gradients; a smaller one changes no error rate
MOST_ITERATIONS = 40


def class_counts(X: Sparse, targets: Floats) -> tuple[Floats, Floats]:
    """Each feature's count among positive texts and among negative ones. A target of 0.5 is half a positive text."""
    positive = X.T @ np.maximum(targets, 0).astype(np.float32)
    negative = X.T @ np.maximum(-targets, 0).astype(np.float32)
    return positive, negative


def log_odds(positive: Floats, negative: Floats, positive_share: float, prior: float) -> Floats:
    """Naive Bayes' log-count ratio, log((p / s + prior) / (q / (1 - s) + prior)), for the positive share s.

    Each class is scaled to the whole corpus before smoothing, so a rare feature tends to 0 however lopsided they are.
    """
    return np.log((positive / positive_share + prior) / (negative / (1 - positive_share) + prior))


def positive_share(positive: Floats, negative: Floats) -> float:
    """The positive class's share of all the counts. It is never quite 0 or 1."""
    return float((positive.sum(dtype=np.float64) + 1) / (positive.sum(dtype=np.float64) + negative.sum() + 2))


def log_count_ratios(X: Sparse, targets: Floats, prior: float) -> Floats:
    counts = class_counts(X, targets)
    return log_odds(*counts, positive_share(*counts), prior)


def naive_bayes_scales(X: Sparse, Y: Floats, prior: float) -> Floats:
    """NB-SVM's feature scales (Wang & Manning 2012): the largest log-count ratio, over the columns of Y."""
    return np.asarray(np.max([np.abs(log_count_ratios(X, targets, prior)) for targets in Y.T], axis=0))


def fit_ridge(X: Sparse, Y: Floats, scales: Floats, penalty: float) -> LinearModel:
    """Ridge regression with no intercept, on features that are scaled and then normalised."""
    from sklearn.linear_model import ridge_regression

    scales = scales.astype(np.float32)
    squared_norms = X @ scales**2
    smoothing = SMOOTHING_SHARE * float(np.median(squared_norms)) + 1e-6
    normalised = X.copy()
    normalised.data = scales[X.indices] / np.sqrt(squared_norms + smoothing).repeat(np.diff(X.indptr))
    coefficients = ridge_regression(
        normalised, Y.astype(np.float32), penalty, solver="sparse_cg", tol=TOLERANCE, max_iter=MOST_ITERATIONS
    )
    weights = coefficients.reshape(Y.shape[1], -1).T * scales[:, None]
    return LinearModel(np.ascontiguousarray(weights, dtype=np.float32), scales**2, smoothing)
