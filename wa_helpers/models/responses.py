"""Predicting what people answer to a cue. Unlike a cosine, these scores have a direction."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from ..cache import cached
from ..errors import DataError
from ..methods.analogy import cosine_table
from ..methods.association import ppmi, random_walk, row_normalise
from ..methods.lowrank import product, whiten
from ..methods.nearest import top_columns, unit_rows
from ..methods.paths import shortest_paths
from ..methods.ranker import fit_linear
from ..space import WordSpace
from .graph import association_graph, edge_matrix, hybrid_edges, hybrid_lengths

BLOCK = 256  # cues at a time


class Lookup:
    """The baseline: a response scores its strength in the norms, and 0 if no one gave it."""

    def __init__(self, norms: pd.DataFrame, words: Sequence[str] | None = None) -> None:
        self.name, self.norms = "Lookup", [norms]
        self.words = list(words or sorted({*norms.cue.tolist(), *norms.response.tolist()}))
        self.strengths = edge_matrix(norms, self.words, "strength")

    def response_scores(self, cues: np.ndarray) -> np.ndarray:
        return self.strengths[cues].toarray()


class DirectedFeatures:
    """What one set of norms and the vectors say of every (cue, response) among `space`'s words."""

    def __init__(self, space: WordSpace, frequency_rank: np.ndarray, norms: pd.DataFrame) -> None:
        counts = edge_matrix(norms, space.words, "strength")
        self.forward, self.backward = row_normalise(counts), row_normalise(counts).T.tocsr()
        self.unit = whiten(space.matrix)
        self.walk = random_walk(self.forward + 0.5 * self.backward, 0.6)
        self.paths = shortest_paths(hybrid_lengths(hybrid_edges(self.unit, counts), 0.5))
        self.spread = unit_rows(self.unit + product(row_normalise(ppmi(self.forward + self.backward)), self.unit))
        self.traits = {
            "frequency rank": np.log(frequency_rank + 10),
            "in-degree": np.log1p(np.diff(self.backward.indptr)),
            "in-strength": np.log(0.05 + self.forward.sum(axis=0)),
            "length": np.log([len(word) for word in space.words]),
        }
        self.stems = pd.factorize(pd.Series(space.words).str[:4])[0]

    def __call__(self, cues: np.ndarray) -> dict[str, np.ndarray]:
        """Each feature as cues × words."""
        forward, backward = self.forward[cues].toarray(), self.backward[cues].toarray()
        cosine = self.unit[cues] @ self.unit.T
        alike = special.softmax(np.where(cosine > 0.999, -np.inf, 12 * cosine), axis=1)
        features = {
            "forward strength": np.sqrt(forward),
            "ever given": forward > 0,
            "backward strength": np.sqrt(backward),
            "ever given back": backward > 0,
            "walk": np.log(self.walk[cues] + 1e-5),
            "walk back": np.log(self.walk[:, cues].T + 1e-5),
            "path": np.minimum(self.paths[cues], 4),
            "cosine": cosine,
            "retrofitted cosine": self.spread[cues] @ self.spread.T,
            "given to similar cues": np.log((self.backward @ alike.T).T + 1e-4),
            "same stem": self.stems[cues, None] == self.stems,
        }
        return features | {name: np.broadcast_to(values, cosine.shape) for name, values in self.traits.items()}
