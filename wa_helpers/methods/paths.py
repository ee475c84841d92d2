"""Shortest paths on a directed graph: entry [i, j] of a sparse matrix is the length of the edge i → j."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import sparse

from ..errors import DataError, check_ranges, require_square_memory
from . import kernels
from .parallel import map_blocks

if TYPE_CHECKING:
    import igraph

MAX_PASSES = 24  # a graph that needs more has long routes, where Dijkstra is faster and rounds less


def _edge_lengths(graph: Any) -> sparse.csr_array:
    graph = sparse.csr_array(graph, dtype=np.float64, copy=True)
    graph.sum_duplicates()
    if graph.shape[0] != graph.shape[1]:
        raise DataError(f"A graph must be a square matrix, not one of shape {graph.shape}.")
    if not (graph.data >= 0).all():
        raise DataError("Edge lengths cannot be negative or NaN.")
    return graph


def _shortest_first(graph: sparse.csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    starts, targets, lengths = kernels.csr_parts(graph)
    # Non-negative floats sort as their bits do, so one integer key orders by node and then by length.
    order = np.argsort(graph.tocoo().row.astype(np.int64) << 32 | np.abs(lengths).view(np.int32), kind="stable")
    return starts, targets[order], lengths[order]


def to_igraph(graph: Any) -> "igraph.Graph":
    """The same edges, stored zeros included, with their values as `weight`."""
    import igraph  # it loads Matplotlib, which takes half a second

    edges = sparse.coo_array(graph)
    pairs = zip(edges.row.tolist(), edges.col.tolist(), strict=True)
    return igraph.Graph(edges.shape[0], list(pairs), directed=True, edge_attrs={"weight": edges.data.tolist()})


def shortest_paths(graph: Any, engine: str = "auto") -> np.ndarray:
    """The length of the shortest route from each node (row) to each node (column), as float32.

    A stored zero is an edge of length 0, and an unreachable node is at infinity. Both engines are exact;
    `auto` is `numba` where that is installed and `igraph` elsewhere.

    >>> edges = sparse.coo_array(([1, 4, 2, 1], ([0, 0, 1, 2], [1, 2, 2, 3])), shape=(4, 4))
    >>> shortest_paths(edges)[:2]
    array([[ 0.,  1.,  3.,  4.],
           [inf,  0.,  2.,  3.]], dtype=float32)
    """
    check_ranges(engine=engine)
    if engine == "numba" and not kernels.COMPILED:
        raise DataError("Numba is not installed; use engine='igraph'.")
    graph = _edge_lengths(graph)
    n = graph.shape[0]
    require_square_memory(n, "Finding all shortest paths")
    distances = np.empty((n, n), np.float32)
    if engine == "igraph" or not kernels.COMPILED:
        network = to_igraph(graph)
        for start in range(0, n, 256):
            distances[start : start + 256] = network.distances(range(n)[start : start + 256], weights="weight")
        return distances

    # Relaxing the reversed graph finds the distances from a block of sources. In a shuffled order a pass advances
    # about two hops, so a block that settles has short routes, and float32 sums stay exact enough.
    backward, order = kernels.csr_parts(graph.T.tocsr()), np.random.default_rng(0).permutation(n)
    forward = _shortest_first(graph)

    def solve(sources: slice) -> None:
        block = kernels.lanes(n, np.inf)
        np.fill_diagonal(block[sources], 0)
        if kernels.relax(*backward, order, block, sources.start, MAX_PASSES):
            for start in range(0, n, 64):  # transposing in tiles stays inside the CPU's cache
                distances[sources, start : start + 64] = block[start : start + 64, : sources.stop - sources.start].T
            return
        for source in range(n)[sources]:
            distance = np.full(n, np.inf)
            kernels.dijkstra(*forward, source, np.inf, distance, np.empty(n, np.int64))
            distances[source] = distance

    map_blocks(solve, n, kernels.LANES)
    return distances


def _search_each(
    graph: sparse.csr_array, limit: int, radii: np.ndarray, visit: Callable[[int, np.ndarray, np.ndarray], None]
) -> None:
    """From each node, run a Dijkstra that stops early, then call visit(source, nodes found, distances)."""
    n, edges = graph.shape[0], _shortest_first(graph)
    distance, found = np.full(n, np.inf), np.empty(limit, np.int64)
    for source in np.flatnonzero(radii >= 0).tolist():
        near = found[: kernels.dijkstra(*edges, source, radii[source], distance, found)]
        visit(source, near, distance)
        distance[near] = np.inf


def nearest_by_path(graph: Any, k: int) -> sparse.csr_array:
    """The path length from each node to its k nearest others, without an n×n matrix."""
    graph = _edge_lengths(graph)
    n = graph.shape[0]
    k = min(k, n - 1)
    nodes, lengths = np.zeros((n, k), np.int64), np.full((n, k), np.inf)

    def keep(source: int, near: np.ndarray, distance: np.ndarray) -> None:
        nodes[source, : len(near) - 1], lengths[source, : len(near) - 1] = near[1:], distance[near[1:]]

    _search_each(graph, k + 1, np.full(n, np.inf), keep)
    reached = np.isfinite(lengths)
    return sparse.csr_array((lengths[reached], (np.nonzero(reached)[0], nodes[reached])), shape=(n, n))


def path_lengths(graph: Any, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The path length from first[k] to second[k], for each k, without an n×n matrix."""
    graph = _edge_lengths(graph)
    n, lengths = graph.shape[0], np.full(len(first), np.inf)
    if not len(first):
        return lengths
    direct = graph[first, second].astype(np.float32)
    radii = np.full(n, -1.0)
    np.maximum.at(radii, first, np.where(direct > 0, direct, np.inf))  # no route is longer than a direct edge
    order = np.argsort(first)
    starts = np.searchsorted(first[order], np.arange(n + 1))

    def keep(source: int, _: np.ndarray, distance: np.ndarray) -> None:
        asked = order[starts[source] : starts[source + 1]]
        lengths[asked] = distance[second[asked]]

    _search_each(graph, n, radii, keep)
    return lengths
