"""Stimuli for a priming experiment: related pairs, and unrelated controls made of the same words."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from ..data.norm_queries import norms_list
from ..errors import DataError, check_ranges
from ..methods.analogy import cosine_table
from ..space import WordSpace
from .graph import edge_matrix

ATTEMPTS = 20


def _distinct(pairs: pd.DataFrame, n: int) -> pd.DataFrame:
    """The first n pairs that share no word."""
    used: set[str] = set()
    rows: list[int] = []
    for row, words in enumerate(zip(pairs.cue.tolist(), pairs.response.tolist(), strict=True)):
        if len(rows) < n and used.isdisjoint(words):
            used.update(words)
            rows.append(row)
    return pairs.iloc[rows]


def associated(norms: Sequence[pd.DataFrame], primes: list[str], targets: list[str]) -> np.ndarray:
    """Primes × targets: whether any of the norms link the two, either way, directly or through one mediator."""
    linked = np.zeros((len(primes), len(targets)), bool)
    for each in norms:
        words = pd.Index([*primes, *targets, *each.cue.unique().tolist()]).unique()
        edges, a, b = edge_matrix(each, words.tolist()), words.get_indexer(primes), words.get_indexer(targets)
        for matrix in (edges, edges.T.tocsr()):
            linked |= (matrix[a] + matrix[a] @ matrix)[:, b].toarray() > 0
    return linked


def priming_list(
    norms: pd.DataFrame | Sequence[pd.DataFrame],
    vectors: WordSpace,
    n_pairs: int = 40,
    *,
    min_strength: float = 0.2,
    max_strength: float = 0.8,
    min_length: int = 3,
    max_length: int = 8,
    min_rank: int = 1,
    max_rank: int = 20_000,
    max_similarity: float = 0.35,
    seed: int = 0,
) -> pd.DataFrame:
    """Two counterbalanced lists: `list`, `trial`, `condition`, `prime`, `target`, `strength` and `cosine`.

    Related pairs come from the first norms, and both words must be cues there, so that both directions were measured.
    Each list has every prime and every target once, and a target that is related in one list is unrelated in the other.
    """
    check_ranges(
        n_pairs=n_pairs,
        min_strength=min_strength,
        max_strength=max_strength,
        min_length=min_length,
        max_length=max_length,
    )
    check_ranges(min_rank=min_rank, max_rank=max_rank, max_similarity=max_similarity, seed=seed)
    norms, random = norms_list(norms), np.random.default_rng(seed)
    pool = norms[0][norms[0].response.isin(norms[0].cue.unique()) & (norms[0].cue != norms[0].response)]
    pool = pool[(vectors.rows(pool.cue) >= 0) & (vectors.rows(pool.response) >= 0)].sort_values(["cue", "response"])
    lengths = np.array([pool.cue.str.len(), pool.response.str.len()])
    ranks, strength = np.array([vectors.rows(pool.cue), vectors.rows(pool.response)]) + 1, pool.strength.to_numpy()
    passes = pd.DataFrame(
        {
            "min_strength": strength >= min_strength,
            "max_strength": strength <= max_strength,
            "min_length": (lengths >= min_length).all(axis=0),
            "max_length": (lengths <= max_length).all(axis=0),
            "min_rank": (ranks >= min_rank).all(axis=0),
            "max_rank": (ranks <= max_rank).all(axis=0),
        }
    )
    eligible, most = pool[passes.all(axis=1).to_numpy()], 0
    for _ in range(ATTEMPTS):
        related = _distinct(eligible.sample(frac=1, random_state=random), n_pairs)
        most = max(most, len(related))
        if len(related) == n_pairs and (lists := _counterbalance(related, norms, vectors, max_similarity)) is not None:
            lists = lists.sample(frac=1, random_state=random).sort_values("list", kind="stable", ignore_index=True)
            lists.insert(1, "trial", lists.groupby("list").cumcount() + 1)
            return lists
    if most == n_pairs:
        raise DataError(
            f"No re-pairing keeps every control unassociated and below a cosine of {max_similarity}. "
            "Loosen max_similarity, or raise n_pairs to give the re-pairing more choice."
        )
    freed = {name: len(_distinct(pool[passes.drop(columns=name).all(axis=1).to_numpy()], len(pool))) for name in passes}
    best = max(freed, key=lambda name: freed[name])
    advice = (
        f"Loosen {best}: without it there are {freed[best]:,}." if freed[best] > most else "Loosen several filters."
    )
    raise DataError(f"Only {most:,} pairs of distinct words pass the filters, and n_pairs is {n_pairs:,}. {advice}")


def _counterbalance(
    related: pd.DataFrame, norms: list[pd.DataFrame], vectors: WordSpace, max_similarity: float
) -> pd.DataFrame | None:
    related = related.sort_values("strength", kind="stable")
    primes, targets = related.cue.tolist(), related.response.tolist()
    half = np.array([0, 1, 1, 0])[np.arange(len(related)) % 4]  # deals the strengths out evenly
    cosines = cosine_table(vectors.matrix[vectors.rows(primes)], vectors.matrix[vectors.rows(targets)]).astype(float)
    # Re-pairing within each half is what keeps a word from appearing twice in a list.
    barred = associated(norms, primes, targets) | (cosines > max_similarity) | (half[:, None] != half)
    try:
        _, control = linear_sum_assignment(np.where(barred, np.inf, cosines))
    except ValueError:  # no assignment avoids the barred pairs
        return None
    rows = []
    for at, prime in enumerate(primes):
        rows.append(("AB"[half[at]], "related", prime, targets[at], related.strength.iloc[at], cosines[at, at]))
        rows.append(("BA"[half[at]], "unrelated", prime, targets[control[at]], 0.0, cosines[at, control[at]]))
    return pd.DataFrame(rows, columns=["list", "condition", "prime", "target", "strength", "cosine"]).round(
        {"cosine": 4}
    )
