"""All that the norms and the models say about a list of word pairs."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..data.norm_queries import norms_list
from ..data.tables import folded
from ..methods.paths import path_lengths
from ..space import WordSpace
from .graph import association_graph, edge_matrix, hybrid_edges, hybrid_lengths, needs_responses


def strengths(norms: pd.DataFrame, first: pd.Series, second: pd.Series) -> pd.DataFrame:
    """`forward`, `backward` and `mediated` strength: 0 if no one gave the response, NaN if its cue was never asked.

    Mediated strength is Σ strength(first, m) × strength(m, second), over the mediators m that were cues.
    """
    words = pd.Index(pd.concat([norms.cue, norms.response, first, second]).unique())
    matrix, a, b = edge_matrix(norms, words.tolist(), "strength"), words.get_indexer(first), words.get_indexer(second)
    asked, mediated = words.isin(norms.cue.unique()), matrix[a].multiply(matrix.T.tocsr()[b]).sum(axis=1)
    repeats = norms[norms.cue == norms.response].set_index("cue").strength.reindex(first, fill_value=0).to_numpy() * (
        a == b
    )
    values = {
        "forward": (matrix[a, b] + repeats, a),
        "backward": (matrix[b, a] + repeats, b),
        "mediated": (mediated, a),
    }
    return pd.DataFrame({name: np.where(asked[cue], value, np.nan) for name, (value, cue) in values.items()})


def _concreteness(norms: pd.DataFrame) -> pd.Series:
    sides = [
        norms.set_index(side)[f"{side}_concreteness"] for side in ("cue", "response") if f"{side}_concreteness" in norms
    ]
    return pd.concat(sides).dropna().groupby(level=0).first() if sides else pd.Series(dtype=float)


def pair_table(
    pairs: Any,
    norms: pd.DataFrame | Sequence[pd.DataFrame],
    vectors: WordSpace,
    models: Iterable[WordSpace] = (),
    lam: float = 0.3,
) -> pd.DataFrame:
    """A row for each of the `pairs` (a table or a list). What was never measured is left empty, and is never 0.

    The columns are each set of norms' strengths, the cosine in `vectors` and in each model, the path length through the
    first norms' hybrid graph, and each word's length, frequency rank (its row in `vectors`) and concreteness.
    """
    norms = norms_list(norms)
    given = (
        pairs.filter(["word1", "word2"])
        if isinstance(pairs, pd.DataFrame) and "word2" in pairs
        else pd.DataFrame(pairs)
    )
    table = given.reindex(columns=given.columns[:2] if len(given) else [0, 1]).set_axis(["word1", "word2"], axis=1)
    table = table.reset_index(drop=True)
    first, second = folded(table.word1), folded(table.word2)
    if table.empty:
        return table
    for number, each in enumerate(norms, 1):
        name = each.attrs.get("name", "norms")
        name += f" {number}" * (f"{name} forward" in table)
        table = table.join(strengths(each, first, second).add_prefix(f"{name} "))
    for model in (model for group in ([vectors], models) for model in group):
        table[f"{model.name} cosine"] = model.similarities(table.word1.str.strip(), table.word2.str.strip())
    graph = association_graph(vectors, norms[0], responses=needs_responses(norms[0]))
    a, b = graph.space.rows(first), graph.space.rows(second)
    hybrid, inside = hybrid_lengths(hybrid_edges(graph.space.matrix, graph.counts), lam), (a >= 0) & (b >= 0)
    table["path length"] = pd.Series(path_lengths(hybrid, a[inside], b[inside]), table.index[inside])
    concreteness = pd.concat(map(_concreteness, norms)).groupby(level=0).first()
    for side, words in {"word1": first, "word2": second}.items():
        table[f"{side} length"] = words.str.len()
        table[f"{side} frequency rank"] = pd.Series(vectors.rows(words) + 1).replace(0, np.nan).astype("Int64")
        if len(concreteness):
            table[f"{side} concreteness"] = words.map(concreteness)
    return table
