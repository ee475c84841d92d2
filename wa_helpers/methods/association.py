"""From counts of responses to comparable rows: PPMI and the random walk."""

from typing import Any

import numpy as np
from scipy import linalg, sparse

from ..errors import check_ranges, require_square_memory
from . import kernels
from .parallel import map_blocks


def reciprocal(values: np.ndarray) -> np.ndarray:
    """1 / x, and 0 where x is 0."""
    values = np.asarray(values, np.result_type(values, np.float32))
    return np.divide(1, values, out=np.zeros_like(values), where=values != 0)


def row_normalise(weights: Any) -> sparse.csr_array:
    """Scale each row to sum to 1. An empty row stays empty."""
    result = sparse.csr_array(weights, dtype=np.float64, copy=True)
    result.data *= np.repeat(reciprocal(result.sum(axis=1)), np.diff(result.indptr))
    return result


def ppmi(counts: Any, overwrite: bool = False) -> Any:
    """max(0, log P(i, j) / (P(i) P(j))), sparse for sparse counts. `overwrite` reuses a dense float32 input.

    >>> ppmi(np.array([[3, 1], [1, 3]])).astype(float).round(2)
    array([[0.41, 0.  ],
           [0.  , 0.41]])
    """
    row_totals, column_totals = (np.asarray(counts.sum(axis=axis, dtype=np.float64)).ravel() for axis in (1, 0))
    by_row, by_column = row_totals.sum() * reciprocal(row_totals), reciprocal(column_totals)
    if sparse.issparse(counts):
        result = sparse.csr_array(counts, dtype=np.float64, copy=True)
        result.data *= np.repeat(by_row, np.diff(result.indptr)) * by_column[result.indices]
        result.data = np.log(np.maximum(result.data, 1))
        result.eliminate_zeros()
        return result
    result = counts.astype(np.float32, copy=not overwrite)
    by_row, by_column = by_row.astype(np.float32), by_column.astype(np.float32)

    def transform(rows: slice) -> None:
        block = result[rows]
        block *= by_row[rows, None]
        block *= by_column
        np.log(np.maximum(block, 1, out=block), out=block)

    map_blocks(transform, len(result), 64)
    return result


def random_walk(weights: Any, alpha: float = 0.75) -> np.ndarray:
    """M = I + αP + α²P² + … = (I − αP)⁻¹, where P is `weights` with rows scaled to sum to 1.

    M[i, j] is the expected number of visits to j by a walker who starts at i and stops with chance 1 − α a step.

    >>> random_walk(np.array([[0, 1], [0, 0]]), alpha=0.5)
    array([[1. , 0.5],
           [0. , 1. ]], dtype=float32)
    """
    check_ranges(alpha=alpha)
    step = alpha * row_normalise(weights)
    n = step.shape[0]
    require_square_memory(n, "The random walk")
    passes = int(np.log(1e-9 * (1 - alpha)) / np.log(alpha)) + 1  # then the rest of the series is below 1e-9
    if not kernels.COMPILED or passes * step.nnz > 2 * n * n:  # a dense graph or a long walk: inverting is cheaper
        system = (sparse.eye_array(n) - step).astype(np.float32).toarray(order="C")
        inverse = linalg.inv(system.T, overwrite_a=True, check_finite=False).T  # transposed, LAPACK needs no copy
        return np.maximum(inverse, 0, out=inverse)
    visits, parts = np.empty((n, n), np.float32), kernels.csr_parts(step)

    def solve(columns: slice) -> None:  # M = I + αPM, repeated until nothing moves
        identity, block = kernels.lanes(n, 0), kernels.lanes(n, 0)
        np.fill_diagonal(identity[columns], 1)
        for _ in range(passes):
            if not kernels.spread(*parts, identity, block, block):
                break
        visits[:, columns] = block[:, : columns.stop - columns.start]

    map_blocks(solve, n, kernels.LANES)
    return visits


def count_pairs(first: np.ndarray, second: np.ndarray, n: int) -> sparse.csr_array:
    """How often each pair (first[k], second[k]) occurs. Pairs with a −1, and a word with itself, are left out."""
    kept = (first >= 0) & (second >= 0) & (first != second)
    kind: Any = np.uint32 if n < 1 << 16 else np.int64  # narrow keys sort twice as fast
    keys, counts = np.unique(first[kept].astype(kind) * kind(n) + second[kept].astype(kind), return_counts=True)
    starts = np.searchsorted(keys, np.arange(n + 1, dtype=kind) * kind(n))
    return sparse.csr_array((counts.astype(np.int32), (keys % n).astype(np.int32), starts.astype(np.int32)), (n, n))


def smoothed_ppmi(counts: Any) -> sparse.csr_array:
    """max(0, log (observed + ½) / (expected + ½)). The halves discount a chance meeting of rare words."""
    counts = sparse.csr_array(counts)
    by_row, by_column = (counts.sum(axis=axis).astype(np.float32) for axis in (1, 0))
    by_row /= max(by_row.sum(), 1)

    def transform(rows: slice) -> sparse.csr_array:
        block = counts[rows].astype(np.float32)
        expected = np.repeat(by_row[rows], np.diff(block.indptr)) * by_column[block.indices]
        block.data = np.log(np.maximum((block.data + 0.5) / (expected + 0.5), 1))
        block.eliminate_zeros()
        return block

    return sparse.vstack(map_blocks(transform, counts.shape[0], 1024), format="csr")
