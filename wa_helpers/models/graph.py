"""The association graph over the words that have a vector, and the hybrid graph of equation 7."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from ..errors import DataError, check_ranges
from ..methods.association import row_normalise
from ..methods.nearest import nearest_vectors, pair_distances
from ..methods.paths import to_igraph
from ..space import WordSpace, fold

FLOOR = 0.01  # of 1 − f/F: a cue with one response would get an edge of length 0, and 1/SP would be undefined


@dataclass
class AssociationGraph:
    """`counts[i, j]` people answered `words[j]` to the cue `words[i]`; `space` has the same words' vectors."""

    space: WordSpace
    counts: sparse.csr_array
    norms: pd.DataFrame

    @property
    def words(self) -> list[str]:
        return self.space.words


def edge_matrix(norms: pd.DataFrame, words: list[str], column: str | None = None) -> sparse.csr_array:
    """The norms among `words` as a matrix, cue by response, without self-loops. It holds counts where known."""
    if not {"cue", "response"} <= set(norms) or not {"count", "strength"} & set(norms):
        raise DataError("Norms need the columns cue, response, and strength or count. See `load_norms`.")
    cues, responses = (pd.Index(words).get_indexer(norms[side]) for side in ("cue", "response"))
    values = norms[column or ("count" if "count" in norms else "strength")].to_numpy(float)
    if not np.isfinite(values).all() or (values < 0).any():
        raise DataError("The norms hold a count or strength that is negative or missing.")
    kept = (cues >= 0) & (responses >= 0) & (cues != responses) & (values > 0)
    return sparse.csr_array((values[kept], (cues[kept], responses[kept])), shape=(len(words),) * 2)


def needs_responses(norms: pd.DataFrame) -> bool:
    """Whether the cue-to-cue rule would drop most of the norms, as it does in a small experiment."""
    return bool(norms.strength[norms.response.isin(norms.cue.unique())].sum() < 0.5 * norms.strength.sum())


def association_graph(vectors: WordSpace, norms: pd.DataFrame, responses: bool = False) -> AssociationGraph:
    """The paper's graph: its nodes are the cues that have a vector. With `responses`, so are the responses."""
    sides = ["cue", "response"] if responses else ["cue"]
    space = vectors.subset(sorted({word for side in sides for word in norms.get(side, pd.Series()).unique().tolist()}))
    counts = edge_matrix(norms, space.words)
    if not counts.nnz:
        advice = "" if responses else " If responses are rarely cues themselves, keep them too with responses=True."
        raise DataError(
            f"The norms link no two of the {len(space):,} words that have a vector. Are the languages the same?{advice}"
        )
    return AssociationGraph(space, counts, norms)


def hybrid_edges(matrix: np.ndarray, counts: sparse.csr_array, neighbours: int = 15) -> pd.DataFrame:
    """Each word's association edges and the edges to its nearest vectors; the former replace the latter.

    Columns: `source`, `target`, `distance` (Euclidean), `share` (f/F) and `human` (an association edge).
    """
    check_ranges(neighbours=neighbours)
    n, shares, near = len(matrix), row_normalise(counts).tocoo(), nearest_vectors(matrix, neighbours)
    keys = np.concatenate([shares.row.astype(np.int64) * n + shares.col, (np.arange(n)[:, None] * n + near).ravel()])
    keys, first = np.unique(keys, return_index=True)
    source, target = np.divmod(keys, n)
    share = np.concatenate([shares.data, np.zeros(near.size)])[first]
    distance = pair_distances(matrix, source, target)
    distance = np.maximum(distance, 1e-4 * distance.mean())  # two words may share one vector
    return pd.DataFrame({"source": source, "target": target, "distance": distance, "share": share, "human": share > 0})


def hybrid_lengths(edges: pd.DataFrame, lam: float = 0.3) -> sparse.csr_array:
    """Equation 7: an association edge has length λ (1 − f/F) d, and a neighbour edge has length d."""
    check_ranges(lam=lam)
    lengths = np.where(edges.human, lam * np.maximum(1 - edges.share, FLOOR), 1) * edges.distance.to_numpy()
    return sparse.csr_array((lengths, (edges.source, edges.target)), shape=(edges.source.max() + 1,) * 2)


class Router:
    """Single routes through the hybrid graph, at any λ, without the all-pairs matrix."""

    def __init__(self, graph: AssociationGraph, neighbours: int = 15) -> None:
        self.space, self.edges = graph.space, hybrid_edges(graph.space.matrix, graph.counts, neighbours)
        self.network = to_igraph(hybrid_lengths(self.edges))  # its edges are in the table's order

    def reachable(self, start: str) -> list[str]:
        """The words that some route leads to, fewest edges first."""
        return [self.space.words[row] for row in self.network.subcomponent(self.space.row(start), mode="out")]

    def route(self, start: str, end: str, lam: float = 0.3) -> pd.DataFrame:
        """A row per step: `from`, `to`, `length`, and whether the `edge` is from people or vectors."""
        ends, lengths = [self.space.row(word) for word in (start, end)], hybrid_lengths(self.edges, lam).data
        if self.space.words[ends[1]] not in self.reachable(start):
            raise DataError(f"No route leads from {fold(start)!r} to {fold(end)!r}.")
        path = self.network.get_shortest_path(*ends, weights=lengths.tolist(), output="epath")
        steps, words = self.edges.iloc[path], np.array(self.space.words, object)
        edge = np.where(steps.human, "people", "vectors")
        return pd.DataFrame(
            {"from": words[steps.source], "to": words[steps.target], "length": lengths[path], "edge": edge}
        )
