"""Retrofitting: pull each vector towards its neighbours in a graph."""

from typing import Any

import numpy as np
from scipy import sparse

from ..errors import check_ranges
from . import kernels
from .association import row_normalise
from .parallel import map_blocks


def retrofit(vectors: np.ndarray, weights: Any, sweeps: int = 10) -> np.ndarray:
    """Repeat Q̂ ← ½ Q + ½ W Q̂, all rows at once, where W is `weights` with rows scaled to sum to 1.

    An edge i → j pulls i towards j and leaves j alone. A word with no edge keeps its vector.

    >>> retrofit(np.array([[0.0], [4.0]]), np.array([[0, 1], [0, 0]]))
    array([[2.],
           [4.]], dtype=float32)
    """
    check_ranges(sweeps=sweeps)
    pull = 0.5 * row_normalise(weights)
    pull = pull + sparse.diags_array(0.5 * (pull.sum(axis=1) == 0))
    parts, result = kernels.csr_parts(pull), np.empty(vectors.shape, np.float32)

    def solve(columns: slice) -> None:  # the dimensions do not interact
        width = columns.stop - columns.start
        old, new = kernels.lanes(len(vectors), 0), kernels.lanes(len(vectors), 0)
        old[:, :width] = vectors[:, columns]
        half = 0.5 * old
        for _ in range(sweeps):
            if kernels.COMPILED:
                kernels.spread(*parts, half, old, new)
            else:
                new = half + pull @ old
            old, new = new, old
        result[:, columns] = old[:, :width]

    map_blocks(solve, vectors.shape[1], kernels.LANES)
    return result
