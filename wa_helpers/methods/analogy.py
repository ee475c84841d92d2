"""3CosMul: a is to b as c is to the d with the highest cos(d, b) cos(d, c) / (cos(d, a) + ε)."""

import numpy as np

from .association import reciprocal
from .nearest import row_lengths, unit_rows
from .parallel import map_blocks

EPSILON = {False: 1e-3, True: 1e-6}  # raw cosines take the paper's value, shifted ones gensim's
TILE = 4096  # candidates at a time, so that the scores stay in the CPU's cache


def cosine_table(queries: np.ndarray, candidates: np.ndarray, shifted: bool = False) -> np.ndarray:
    """Every query's cosine with every candidate; `shifted` maps [−1, 1] to [0, 1]."""
    cosines = unit_rows(queries) @ candidates.T
    cosines *= reciprocal(row_lengths(candidates)) / (2 if shifted else 1)
    if shifted:
        cosines += 0.5
    return cosines


def cosmul(to_a: np.ndarray, to_b: np.ndarray, to_c: np.ndarray, shifted: bool) -> np.ndarray:
    """The 3CosMul score of each candidate, from its cosines with a, b and c."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return to_c * (to_b / (to_a + EPSILON[shifted]))


def solve_analogies(matrix: np.ndarray, questions: np.ndarray, candidates: np.ndarray, shifted: bool) -> np.ndarray:
    """The best of the `candidates` (row numbers) for each question (rows a, b, c), never a, b or c; −1 if none."""
    words, local = np.unique(questions, return_inverse=True)
    local, queries = local.reshape(-1, 3), matrix[words]
    _, pair = np.unique(local[:, :2], axis=0, return_inverse=True)
    groups = np.split(np.argsort(pair, kind="stable"), np.cumsum(np.bincount(pair))[:-1])  # questions sharing a and b
    position = np.full(len(matrix), -1)
    position[candidates] = np.arange(len(candidates))

    tile_size = TILE // 4 if matrix.shape[1] > 1000 else TILE  # wide rows are slow to copy, so share them out finely

    def search(tile: slice) -> tuple[np.ndarray, np.ndarray]:
        cosines = cosine_table(queries, matrix[candidates[tile]], shifted)
        own = position[questions] - tile.start
        inside = (own >= 0) & (own < cosines.shape[1])
        best, top = np.empty(len(questions), np.int64), np.empty(len(questions), np.float32)
        for group in groups:
            a, b, _ = local[group[0]]
            scores = cosmul(cosines[a], cosines[b], cosines[local[group, 2]], shifted)
            rows, slots = np.nonzero(inside[group])
            scores[rows, own[group[rows], slots]] = -np.inf
            best[group] = columns = scores.argmax(axis=1)
            top[group] = scores[np.arange(len(group)), columns]
        return best + tile.start, top

    best, top = map(np.array, zip(*map_blocks(search, len(candidates), tile_size), strict=True))
    winners = best[top.argmax(axis=0), np.arange(len(questions))]
    return np.where(top.max(axis=0) == -np.inf, -1, candidates[winners])
