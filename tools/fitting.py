"""The regression that the fitting tools share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Table = NDArray[Any]


def softmax_weights(
    tables: Sequence[Table], rights: Sequence[Table], stiffness: ArrayLike, prior: ArrayLike = 0.0
) -> NDArray[np.float64]:
    """Conditional logistic regression, by Newton's method with halved steps.

    Each table has a row of features for each option of one choice, and `rights` says how often each was the right one.
    `stiffness` is how hard each weight is pulled to its `prior`.
    """
    features, right = np.concatenate(tables, dtype=np.float64), np.concatenate(rights, dtype=np.float64)
    sizes = np.array([len(table) for table in tables])
    starts = sizes.cumsum() - sizes
    times = np.add.reduceat(right, starts)
    stiffness, prior = (np.broadcast_to(np.asarray(values, float), features.shape[1]) for values in (stiffness, prior))

    def log_chances(weights: Table) -> Table:
        scores = features @ weights
        return scores - np.logaddexp.reduceat(scores, starts).repeat(sizes)

    def loss(weights: Table) -> float:
        return float(stiffness @ (weights - prior) ** 2 / 2 - right @ log_chances(weights))

    weights = prior.copy()
    while True:
        chances = np.exp(log_chances(weights))
        expected = chances * times.repeat(sizes)
        means = np.add.reduceat(features * chances[:, None], starts)
        slope = stiffness * (weights - prior) + (expected - right) @ features
        curve = np.diag(stiffness) + (features.T * expected) @ features - (means.T * times) @ means
        step, before = np.linalg.solve(curve, slope), loss(weights)
        if step @ slope < 0.05:
            return weights
        while loss(weights - step) > before:
            step /= 2
        weights = weights - step


def log_odds_weights(features: Table, so: Table, stiffness: ArrayLike) -> NDArray[np.float64]:
    """Logistic regression: the weights by which each row gives the log odds of its being `so`."""
    options = np.stack([features, np.zeros_like(features)], axis=1)
    return softmax_weights(options, np.column_stack([so, ~so]), stiffness)


def named_weights(features: dict[str, Table], so: Table) -> dict[str, float]:
    weights = log_odds_weights(np.column_stack(list(features.values())), so, stiffness=1.0)
    return dict(zip(features, weights.round(3).tolist(), strict=True))
