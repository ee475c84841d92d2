"""Predicting what people answer to a cue. Unlike a cosine, these scores have a direction."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import special

from ..errors import DataError, require_square_memory
from ..methods.association import ppmi, random_walk, row_normalise
from ..methods.lowrank import product, whiten
from ..methods.nearest import unit_rows
from ..methods.paths import shortest_paths
from ..methods.ranker import fit_linear
from ..space import WordSpace
from .graph import AssociationGraph, edge_matrix, hybrid_edges, hybrid_lengths

FIT_CELLS = 4_000_000  # (cue, response) pairs that the weights are fitted on: enough for so few weights


class Lookup:
    """The baseline: a response scores its strength in the norms, and 0 if no one gave it."""

    def __init__(self, norms: pd.DataFrame, words: Sequence[str] | None = None, name: str = "Lookup") -> None:
        self.name, self.norms = name, [norms]
        self.words = list(words or sorted({*norms.cue.tolist(), *norms.response.tolist()}))
        self.strengths = edge_matrix(norms, self.words, "strength")

    def response_scores(self, cues: np.ndarray) -> np.ndarray:
        return self.strengths[cues].toarray()


class Directed:
    """P(response | cue) as a softmax over features of `graph`, with weights fitted on the `development` norms.

    `vectors` gives the frequency ranks, since vector files list the commonest words first.
    """

    name = "Directed"

    def __init__(self, graph: AssociationGraph, vectors: WordSpace, development: pd.DataFrame) -> None:
        require_square_memory(len(graph.words), self.name, bytes_per_cell=12)
        self.words, self.norms, self.space = graph.words, [*vectors.norms, graph.norms, development], graph.space
        self.forward = row_normalise(graph.counts).astype(np.float32)
        self.backward, self.unit = self.forward.T.tocsr(), whiten(graph.space.matrix)
        self.walk = random_walk(self.forward + 0.5 * self.backward, 0.6)
        self.paths = shortest_paths(hybrid_lengths(hybrid_edges(self.unit, graph.counts), 0.5))
        self.pulled = unit_rows(self.unit + product(row_normalise(ppmi(self.forward + self.backward)), self.unit))
        self.stems = pd.factorize(pd.Series(self.words).str[:4])[0]
        self.traits = {
            "frequency rank": np.log(vectors.rows(self.words) + 10),
            "in-degree": np.log1p(np.diff(self.backward.indptr)),
            "in-strength": np.log(0.05 + self.forward.sum(axis=0)),
            "length": np.log([len(word) for word in self.words]),
        }
        answers = row_normalise(edge_matrix(development, self.words, "strength").power(3))  # favours first associates
        if not len(cues := np.flatnonzero(answers.sum(axis=1))):
            raise DataError("The development norms link no two of the graph's words.")
        cues = np.random.default_rng(0).permutation(cues)[: max(50, FIT_CELLS // len(self.words))]
        features = self.features(cues)
        table = np.stack(list(features.values()), axis=-1, dtype=np.float32)
        table[np.arange(len(cues)), cues] = table.mean(axis=1)  # a cue is not its own response
        self.weights = pd.Series(fit_linear(table, answers[cues].toarray()), list(features))

    def features(self, cues: np.ndarray) -> dict[str, np.ndarray]:
        """Each feature as cues × words."""
        forward, backward, cosine = (
            self.forward[cues].toarray(),
            self.backward[cues].toarray(),
            self.unit[cues] @ self.unit.T,
        )
        return {
            "forward strength": np.sqrt(forward),
            "forward strength²": forward**2,
            "first associate": (forward > 0) & (forward == forward.max(axis=1, keepdims=True)),
            "ever given": forward > 0,
            "backward strength": np.sqrt(backward),
            "ever given back": backward > 0,
            "walk": np.log(self.walk[cues] + 1e-5),
            "walk back": np.log(self.walk[:, cues].T + 1e-5),
            "path": np.minimum(self.paths[cues], 4),
            "cosine": cosine,
            "retrofitted cosine": self.pulled[cues] @ self.pulled.T,
            "same stem": self.stems[cues, None] == self.stems,
        } | {name: np.broadcast_to(values.astype(np.float32), cosine.shape) for name, values in self.traits.items()}

    def response_scores(self, cues: np.ndarray) -> np.ndarray:
        """log P(response | cue), as cues × words."""
        scores = np.sum(
            [np.float32(self.weights[name]) * values for name, values in self.features(cues).items()], axis=0
        )
        scores[np.arange(len(cues)), cues] = -np.inf
        return special.log_softmax(scores, axis=1)

    def responses(self, cue: str, k: int = 10) -> pd.Series:
        """The k likeliest responses, with their chances."""
        chances = np.exp(self.response_scores(np.array([self.space.row(cue)]))[0])
        return pd.Series(chances.astype(float), self.words, name=self.name).nlargest(k)
