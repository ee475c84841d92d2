"""The inner loops that Numba compiles. Graphs arrive as CSR arrays: (starts, targets, weights)."""

from collections.abc import Callable
from typing import Any

import numpy as np

try:
    import numba
except ImportError:
    numba = None  # type: ignore[assignment]

COMPILED = numba is not None
LANES = 128  # columns handled at once: a few vector registers wide, and a 5,000-word block fits the CPU's cache


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile with Numba where there is one; otherwise the function runs as plain Python."""
    if not COMPILED:
        return function
    options: dict[str, Any] = {"nogil": True, "fastmath": {"nnan", "nsz", "contract"}}
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # nowhere to write the compiled code
        return numba.njit(**options)(function)


@compiled
def relax(
    starts: np.ndarray,
    targets: np.ndarray,
    lengths: np.ndarray,
    order: np.ndarray,
    to: np.ndarray,
    first: int,
    passes: int,
) -> bool:
    """Bellman–Ford for a block of destinations at once: to[u] = min(to[u], length(u, v) + to[v]).

    The destinations are the nodes from `first` on. Returns whether the distances settled within `passes` passes.
    """
    changed_in = np.full(len(order), -1, np.int32)
    changed_in[first : first + LANES] = 0
    best = np.empty(LANES, np.float32)
    for turn in range(1, passes + 1):
        settled = True
        for node in order:
            news = starts[node]
            while news < starts[node + 1] and changed_in[targets[news]] < turn - 1:
                news += 1
            if news == starts[node + 1]:
                continue
            for lane in range(LANES):
                best[lane] = to[node, lane]
            for edge in range(news, starts[node + 1]):
                target, length = targets[edge], lengths[edge]
                if changed_in[target] >= turn - 1:
                    for lane in range(LANES):
                        best[lane] = min(best[lane], length + to[target, lane])
            shorter = 0
            for lane in range(LANES):
                shorter += best[lane] < to[node, lane]
                to[node, lane] = best[lane]
            if shorter:
                changed_in[node], settled = turn, False
        if settled:
            return True
    return False


@compiled
def dijkstra(
    starts: np.ndarray,
    targets: np.ndarray,
    lengths: np.ndarray,
    source: int,
    radius: float,
    distance: np.ndarray,
    found: np.ndarray,
) -> int:
    """Settle nodes nearest first into `found`, until it is full or none is within `radius`; return how many.

    Each node's edges must be sorted by length. `distance` comes in all infinite and ends finite only at `found`.
    """
    # A binary heap in two arrays, from place 1. With heapq, long chains took twice as long as SciPy.
    keys, nodes = np.empty(len(targets) + 2), np.empty(len(targets) + 2, np.uint32)
    distance[source] = keys[1] = 0.0
    nodes[1], size, count = source, 1, 0
    while size:
        reached, node = keys[1], nodes[1]
        size, place, child = size - 1, 1, 2
        while child <= size:
            child += keys[child + 1] < keys[child]
            if keys[child] >= keys[size + 1]:
                break
            keys[place], nodes[place] = keys[child], nodes[child]
            place, child = child, 2 * child
        keys[place], nodes[place] = keys[size + 1], nodes[size + 1]
        if reached > distance[node]:
            continue
        if count == len(found):
            distance[node] = np.inf
            continue
        found[count] = node
        count += 1
        for edge in range(starts[node], min(starts[node + 1], starts[node] + len(found))):
            target, through = targets[edge], reached + np.float64(lengths[edge])
            if through > radius:
                break
            if through < distance[target]:
                distance[target] = through
                place = size = size + 1
                while place > 1 and keys[place >> 1] > through:
                    keys[place], nodes[place] = keys[place >> 1], nodes[place >> 1]
                    place >>= 1
                keys[place], nodes[place] = through, target
    return count


@compiled
def spread(
    starts: np.ndarray, targets: np.ndarray, weights: np.ndarray, base: np.ndarray, old: np.ndarray, new: np.ndarray
) -> int:
    """new = base + W @ old on a block of columns; `new` may be `old`. Returns how many cells of `new` moved."""
    total = np.empty(LANES, np.float32)
    moving = 0
    for node in range(len(base)):
        for lane in range(LANES):
            total[lane] = base[node, lane]
        for edge in range(starts[node], starts[node + 1]):
            target, weight = targets[edge], weights[edge]
            for lane in range(LANES):
                total[lane] += weight * old[target, lane]
        for lane in range(LANES):
            moving += abs(total[lane] - new[node, lane]) > np.float32(1e-9) + np.float32(1e-6) * abs(total[lane])
        for lane in range(LANES):
            new[node, lane] = total[lane]
    return moving


def lanes(n_rows: int, fill: float) -> np.ndarray:
    """An n × LANES block that starts on a cache line, so that no vector load straddles two."""
    raw = np.full(n_rows * LANES + 16, fill, np.float32)
    return raw[-raw.ctypes.data % 64 // 4 :][: n_rows * LANES].reshape(n_rows, LANES)


def csr_parts(matrix: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One set of types, so that each kernel compiles once. Unsigned indices skip the check for negative ones."""
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.uint32), matrix.data.astype(np.float32)
