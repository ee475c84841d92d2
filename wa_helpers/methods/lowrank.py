"""Few dimensions from many: truncated SVD and whitening."""

from typing import Any

import numpy as np
from scipy import linalg, sparse

from .association import reciprocal
from .nearest import unit_rows
from .parallel import map_blocks


def product(matrix: Any, dense: np.ndarray) -> np.ndarray:
    """matrix @ dense. SciPy's sparse product has one thread, so its rows are shared out."""
    if not sparse.issparse(matrix):
        return matrix @ dense
    matrix, dense = sparse.csr_array(matrix, dtype=np.float32), np.ascontiguousarray(dense, np.float32)
    return np.vstack(map_blocks(lambda rows: matrix[rows] @ dense, matrix.shape[0], 2048))


def unit_sparse_rows(matrix: Any) -> sparse.csr_array:
    return sparse.csr_array(sparse.diags_array(reciprocal(np.sqrt(matrix.power(2).sum(axis=1)))) @ matrix)


def principal_axes(matrix: Any, k: int, rounds: int = 2) -> tuple[np.ndarray, np.ndarray]:
    """Nearly the first k right singular vectors (as columns) and their values, by seeded subspace iteration."""
    width = min(k + 20, *matrix.shape)
    basis = np.random.default_rng(0).standard_normal((matrix.shape[1], width), np.float32)
    for _ in range(rounds):
        basis = linalg.qr(product(matrix.T, product(matrix, basis)), mode="economic", check_finite=False)[0]
    image = product(matrix, basis).astype(np.float64)
    squares, rotation = np.linalg.eigh(image.T @ image)
    kept = np.flatnonzero(squares > 1e-8 * squares[-1])[::-1][:k]
    axes = basis @ rotation[:, kept].astype(np.float32)
    return axes * np.where(axes.sum(axis=0) < 0, -1, 1).astype(np.float32), np.sqrt(squares[kept]).astype(np.float32)


def embed(matrix: Any, k: int, power: float = 0.5, sample: Any = None) -> np.ndarray:
    """Unit rows of U S^power from the SVD. A power below 1 gives the smaller axes more say.

    The axes are fitted on the rows of `sample`, if it is given.
    """
    axes, values = principal_axes(matrix if sample is None else sample, k)
    return unit_rows(product(matrix, axes * values ** (power - 1)))


def whiten(vectors: np.ndarray, power: float = 0.5, common: int = 30_000) -> np.ndarray:
    """Centre on the first `common` rows, and flatten their spectrum to S^power. Returns unit rows."""
    centred = vectors - vectors[:common].mean(axis=0)
    return embed(centred, vectors.shape[1], power, centred[:common])


def kernel_ridge(
    known: np.ndarray, values: np.ndarray, wanted: np.ndarray, sharpness: float, penalty: float, landmarks: int = 3000
) -> np.ndarray:
    """Predict a row of `values` for each `wanted` unit vector, from the `known` unit vectors that are like it.

    The kernel is exp(sharpness × (cosine − 1)). Only the first `landmarks` known rows get a coefficient.
    """
    centres = known[:landmarks]

    def kernel(rows: np.ndarray) -> np.ndarray:
        likeness = (sharpness * rows) @ centres.T
        likeness -= sharpness
        return np.exp(likeness, out=likeness)

    design = kernel(known).astype(np.float64)
    system = design.T @ design + penalty * design[: len(centres)] + 1e-3 * np.eye(len(centres))
    coefficients = np.linalg.solve(system, design.T @ values).astype(np.float32)
    return np.vstack(map_blocks(lambda rows: kernel(wanted[rows]) @ coefficients, len(wanted), 1024))
