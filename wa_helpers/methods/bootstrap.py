"""Bootstrap statistics. Each returns the observed value first, then its value on each resample.

Resamples depend only on the number of items, so two models scored on the same items are paired.
"""

from functools import lru_cache

import numpy as np
from scipy import sparse

RESAMPLES = 1000


@lru_cache(maxsize=16)
def resample_counts(n: int) -> np.ndarray:
    """How often each of n items (row) is drawn in each resample (column). Column 0 is the sample itself."""
    generator = np.random.default_rng([2014, n])
    counts = np.ones((RESAMPLES + 1, n), np.float32)
    for row in counts[1:]:
        row[:] = np.bincount(generator.integers(n, size=n), minlength=n)
    counts = np.ascontiguousarray(counts.T)
    counts.flags.writeable = False
    return counts


def _centred_ranks(values: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Each item's mid-rank in each resample. The values are sorted once; a resample only changes their counts."""
    n = len(values)
    _, level = np.unique(values, return_inverse=True)
    tied = sparse.csr_array((np.ones(n, np.float32), (level, np.arange(n)))) @ counts
    below = np.full(counts.shape[1], -n / 2, np.float32)
    for row in tied:  # quicker than cumsum, which walks down one column at a time
        middle = below + row / 2
        below += row
        row[:] = middle
    return tied[level]


def spearman(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Spearman's rank correlation; NaN where either side is constant."""
    counts = resample_counts(len(x))
    a, b = _centred_ranks(x, counts), _centred_ranks(y, counts)
    ab, aa, bb = (np.einsum("ij,ij,ij->j", counts, u, v).astype(float) for u, v in ((a, b), (a, a), (b, b)))
    with np.errstate(invalid="ignore"):
        return ab / np.sqrt(aa * bb)


def mean(values: np.ndarray) -> np.ndarray:
    """The mean of independent items."""
    return np.einsum("i,ij->j", np.asarray(values, float), resample_counts(len(values))) / len(values)


def median(values: np.ndarray) -> np.ndarray:
    """The median of independent items."""
    order = np.argsort(values)
    up_to = resample_counts(len(values))[order].cumsum(axis=0)
    lower, upper = (up_to >= len(values) / 2).argmax(axis=0), (up_to > len(values) / 2).argmax(axis=0)
    return (values[order][lower] + values[order][upper]) / 2


def accuracy_by_pair(correct: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """The share of analogies answered correctly. `pairs` numbers each question's two word pairs, from 0.

    Questions that share a word pair are not independent, so the pairs are what is resampled.
    """
    counts = resample_counts(int(pairs.max()) + 1)
    right, asked = (
        (counts * (sparse.csr_array((values, tuple(pairs.T)), shape=(len(counts),) * 2) @ counts)).sum(axis=0)
        for values in (correct.astype(float), np.ones(len(correct)))
    )
    with np.errstate(invalid="ignore"):
        return right / asked


def interval(draws: np.ndarray) -> tuple[float, float, float]:
    """The observed value, and the ends of its 95% percentile interval."""
    resampled = draws[1:][~np.isnan(draws[1:])]
    low, high = np.percentile(resampled, [2.5, 97.5], method="closest_observation") if len(resampled) else [np.nan] * 2
    return float(draws[0]), float(low), float(high)
