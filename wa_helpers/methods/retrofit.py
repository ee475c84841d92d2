"""Retrofitting: pull each vector towards its neighbours in a graph."""

from typing import Any

import numpy as np

from ..errors import check_ranges
from . import kernels
from .association import row_normalise
from .parallel import map_blocks, thread_count


def retrofit(vectors: np.ndarray, weights: Any, sweeps: int = 10) -> np.ndarray:
    """Repeat Q̂ ← ½ Q + ½ W Q̂, all rows at once, where W is `weights` with rows scaled to sum to 1.

    An edge i → j pulls i towards j and leaves j alone. A word with no edge keeps its vector.

    >>> retrofit(np.array([[0.0], [4.0]]), np.array([[0, 1], [0, 0]]))
    array([[2.],
           [4.]], dtype=float32)
    """
    check_ranges(sweeps=sweeps)
    pull = 0.5 * row_normalise(weights)
    home = np.where(pull.sum(axis=1) > 0, 0.5, 1).astype(np.float32)[:, None]
    (starts, *edges), n, result = kernels.csr_parts(pull), len(vectors), np.empty(vectors.shape, np.float32)
    # Sharing out each sweep's rows pays only on a large graph.
    rows_at_once = -(-n // thread_count()) if pull.nnz > 200_000 and vectors.shape[1] <= kernels.LANES else n

    def solve(columns: slice) -> None:  # the dimensions do not interact
        width, (base, old, new) = columns.stop - columns.start, (kernels.lanes(n, 0) for _ in range(3))
        old[:, :width] = vectors[:, columns]
        np.multiply(home, old, out=base)

        def sweep(rows: slice) -> None:
            if kernels.COMPILED:
                kernels.spread(starts[rows.start : rows.stop + 1], *edges, base[rows], old, new[rows])
            else:
                new[rows] = base[rows] + pull[rows] @ old

        for _ in range(sweeps):
            map_blocks(sweep, n, rows_at_once)
            old, new = new, old
        result[:, columns] = old[:, :width]

    map_blocks(solve, vectors.shape[1], kernels.LANES)
    return result
