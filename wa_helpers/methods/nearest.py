"""Cosines and nearest neighbours, a block of rows at a time."""

import numpy as np

from .association import reciprocal
from .parallel import map_blocks


def row_lengths(matrix: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->i", matrix, matrix))


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Scale each row to length 1. A zero row stays zero, so its cosine with anything is 0."""
    return matrix * reciprocal(row_lengths(matrix))[:, None]


def pair_cosines(matrix: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The cosine of rows first[k] and second[k], for each k."""
    cosines = np.empty(len(first))
    for start in range(0, len(first), step := max(1, 200_000 // matrix.shape[1])):
        a, b = matrix[first[start : start + step]], matrix[second[start : start + step]]
        cosines[start : start + step] = np.einsum("ij,ij->i", a, b) * reciprocal(row_lengths(a) * row_lengths(b))
    cosines[(first == second) & (cosines > 0)] = 1  # rounding must not break a true tie
    return cosines


def pair_distances(matrix: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The Euclidean distance between rows first[k] and second[k], for each k."""
    blocks = map_blocks(lambda at: row_lengths(matrix[first[at]] - matrix[second[at]]), len(first), 2048)
    return np.concatenate([np.empty(0), *blocks])


def top_columns(scores: np.ndarray, k: int) -> np.ndarray:
    """The columns of each row's k highest scores, best first."""
    n_rows, n = scores.shape
    groups = n // 16
    if groups > 4 * k:  # the k best cells lie in the k groups with the best maxima, which are cheap to find
        best = top_columns(scores[:, : 16 * groups].reshape(n_rows, 16, groups).max(axis=1), k)
        members = (best[:, :, None] + groups * np.arange(16)).reshape(n_rows, 16 * k)
        columns = np.hstack([members, np.tile(np.arange(16 * groups, n), (n_rows, 1))])
    else:
        columns = np.tile(np.arange(n), (n_rows, 1))
    values = -np.take_along_axis(scores, columns, axis=1)
    kept = np.argpartition(values, min(k, n) - 1, axis=1)[:, :k]
    columns, values = np.take_along_axis(columns, kept, axis=1), np.take_along_axis(values, kept, axis=1)
    return np.take_along_axis(columns, np.lexsort((columns, values)), axis=1)


def nearest_vectors(matrix: np.ndarray, k: int) -> np.ndarray:
    """Each row's k nearest other rows by Euclidean distance, nearest first."""
    n = len(matrix)
    k, spare = min(k, n - 1), min(k + 3, n - 1)
    centred = matrix - matrix.mean(axis=0)
    # −½|a − b|² = a·b − ½|b|² − a constant, which is one matrix product with an extra column.
    queries = np.column_stack([centred, np.ones(n, centred.dtype)])
    others = np.column_stack([centred, -0.5 * row_lengths(centred) ** 2])

    def search(rows: slice) -> np.ndarray:
        closeness = queries[rows] @ others.T
        np.fill_diagonal(closeness[:, rows], -np.inf)
        # The product's rounding depends on the machine, so exact distances settle the last places.
        near = np.sort(top_columns(closeness, spare), axis=1)
        distances = ((matrix[near] - matrix[rows, None]) ** 2).sum(axis=2)
        return np.take_along_axis(near, distances.argsort(axis=1, kind="stable")[:, :k], axis=1)

    return np.vstack(map_blocks(search, n, 256))
