"""The clue solver: one linear ranker shortlists from every word, and a second, with more features, orders the list."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse, special

from ..errors import DataError, suggestion
from ..methods.nearest import top_columns
from ..methods.parallel import map_blocks
from ..methods.ranker import fit_linear
from ..space import fold
from .clue_evidence import Evidence

SHORTLIST = 100
RIVALS = 600  # random wrong answers per training item, which stand in for the whole vocabulary
KINDS = ("by_form", "by_lemma", "vectors")


def clue_rows(evidence: Evidence, clues: Sequence[Sequence[str]]) -> np.ndarray:
    """A row of word numbers for each item, with −1 for an unknown or absent clue."""
    width = max(map(len, clues), default=0) or 1
    flat = [word for each in clues for word in [*each, *[""] * (width - len(each))]]
    return evidence.rows(flat).reshape(-1, width)


def clue_weights(clues: np.ndarray) -> np.ndarray:
    """Earlier clues are stronger responses, and count for a little more. Each row sums to 1."""
    weights = (clues >= 0) / (1 + 0.18 * np.arange(clues.shape[1]))
    return (weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)).astype(np.float32)


def link_values(evidence: Evidence, clues: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """Every link's value, as items × clues × candidates × links."""
    values = []
    for kind, number in (("by_form", np.arange(len(evidence.words))), ("by_lemma", evidence.lemma)):
        rows, columns = np.arange(clues.size).reshape(*clues.shape, 1), number[candidates][:, None, :]
        values += [matrix[number[clues].ravel()].toarray()[rows, columns] for matrix in evidence.merged(kind).values()]
    values += [space[clues] @ space[candidates].transpose(0, 2, 1) for space in evidence.merged("vectors").values()]
    return np.stack(values, axis=-1)


def features(evidence: Evidence, clues: np.ndarray, candidates: np.ndarray, detailed: bool) -> np.ndarray:
    """Items × candidates × features: each link's mean over the clues, then the candidate's traits.

    `detailed` adds each link's best and worst clue, and each trait times the clues' own (plural clues, plural answer).
    """
    traits = np.column_stack(list(evidence.merged("traits").values()))

    def describe(items: slice) -> np.ndarray:
        given, own = clues[items], traits[candidates[items]]
        weights = clue_weights(given)
        given = np.where(given >= 0, given, given.max(axis=1, keepdims=True))  # a repeat changes no best or worst
        links = link_values(evidence, given, candidates[items])
        parts = [np.einsum("ic,ickl->ikl", weights, links), own]
        if detailed:
            parts += [
                links.max(axis=1),
                links.min(axis=1),
                own * np.einsum("ic,ict->it", weights, traits[given])[:, None],
            ]
        return np.concatenate(parts, axis=-1)

    return np.concatenate(map_blocks(describe, len(clues), 16))


def _rival_chances(evidence: Evidence) -> np.ndarray:
    return special.softmax(0.5 * evidence.merged("traits")["frequency"].astype(float))


def shortlist(evidence: Evidence, weights: np.ndarray, clues: np.ndarray) -> np.ndarray:
    """The best candidates by features(detailed=False) @ weights. That is linear, so all words are scored at once."""
    stream = iter(weights.astype(np.float32))
    by_form, by_lemma, spaces, traits = (
        [(next(stream), x) for x in evidence.merged(kind).values()] for kind in (*KINDS, "traits")
    )
    prior = (sum(weight * trait for weight, trait in traits) + np.log(_rival_chances(evidence))).astype(np.float32)

    def best(items: slice) -> np.ndarray:
        given, shares = clues[items], clue_weights(clues[items])
        mean = sparse.csr_array((shares.ravel(), np.arange(given.size), np.arange(0, given.size + 1, given.shape[1])))

        def summed(links: list, rows: np.ndarray) -> np.ndarray:
            stacked = sparse.vstack([matrix[rows.ravel()] for _, matrix in links], format="csr")
            return (sparse.hstack([weight * mean for weight, _ in links], format="csr") @ stacked).toarray()

        scores = summed(by_form, given) + prior
        if by_lemma:
            scores += summed(by_lemma, evidence.lemma[given]).take(evidence.lemma, axis=1)
        for weight, space in spaces:
            scores += (weight * mean @ space[given.ravel()]) @ space.T
        item, place = np.nonzero(given >= 0)
        scores[item, given[item, place]] = -np.inf
        return top_columns(scores, max(1, min(SHORTLIST, len(prior) - given.shape[1])))

    return np.vstack(map_blocks(best, len(clues), 128))


@dataclass
class ClueSolver:
    evidence: Evidence
    broad: np.ndarray  # the weights that make the shortlist
    fine: np.ndarray  # the weights that order it

    @classmethod
    def fit(cls, evidence: Evidence, items: pd.DataFrame) -> "ClueSolver":
        """Fit both rankers on items with a `target` and `clues`."""
        clues, targets = clue_rows(evidence, items.clues.tolist()), evidence.rows(items.target)
        usable = (targets >= 0) & (clues >= 0).any(axis=1)
        if not usable.any():
            raise DataError("No training item has both its target and a clue in the corpus.")
        clues, targets = clues[usable], targets[usable, None]
        rivals = np.random.default_rng(0).choice(len(evidence.words), (len(clues), RIVALS), p=_rival_chances(evidence))
        lists = np.hstack([targets, rivals])
        sample = features(evidence, clues, lists, detailed=False)
        # A clue is never an answer, and the target is no rival to itself.
        barred = (rivals[:, :, None] == np.hstack([clues, targets])[:, None]).any(axis=2)
        sample[:, 1:][barred] = sample[:, 1:].mean(axis=(0, 1))
        broad = fit_linear(sample, np.broadcast_to(np.arange(RIVALS + 1) == 0, lists.shape), penalty=1e-3)
        lists = shortlist(evidence, broad, clues)
        found = (lists == targets).any(axis=1)
        if not found.any():
            raise DataError("The corpus says too little about the training items to rank their targets.")
        detailed = features(evidence, clues[found], lists[found], detailed=True)
        return cls(evidence, broad, fit_linear(detailed, (lists == targets)[found], penalty=1e-2))

    def _ranked(self, clues: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        lists = shortlist(self.evidence, self.broad, clues)
        scores = np.einsum("ikf,f->ik", features(self.evidence, clues, lists, detailed=True), self.fine)
        order = np.argsort(-scores, axis=1, kind="stable")
        return np.take_along_axis(lists, order, axis=1), np.take_along_axis(scores, order, axis=1)

    def answers(self, clues: Sequence[Sequence[str]]) -> list[list[str]]:
        """Each item's shortlist, best first. An item with no known clue has no answer."""
        rows, words = clue_rows(self.evidence, clues), np.array(self.evidence.words, object)
        lists = [best for start in range(0, len(rows), 1024) for best in self._ranked(rows[start : start + 1024])[0]]
        return [words[best].tolist() if row.max() >= 0 else [] for best, row in zip(lists, rows, strict=True)]

    def unknown(self, clues: Sequence[str]) -> list[str]:
        return [clue for clue, row in zip(clues, self.evidence.rows(clues), strict=True) if row < 0]

    def spellings(self, clues: Sequence[str]) -> str:
        """Near spellings of the first unknown clue."""
        return "".join(suggestion(fold(clue), self.evidence.words) for clue in self.unknown(clues)[:1])

    def solve(self, clues: Sequence[str], k: int = 5) -> pd.DataFrame:
        """The k best answers, each with its chance and, for each known clue, the two links that favour it most."""
        known = [clue for clue in dict.fromkeys(map(fold, clues)) if not self.unknown([clue])]
        if not known:
            raise DataError(f"No clue is in the corpus: {', '.join(clues) or 'none was given'}.{self.spellings(clues)}")
        rows = clue_rows(self.evidence, [known])
        lists, scores = self._ranked(rows)
        names = np.array([name for kind in KINDS for name in self.evidence.merged(kind)])
        links = link_values(self.evidence, rows, lists)[0]
        support = (links - links.mean(axis=1, keepdims=True)) * self.broad[: len(names)].clip(0) * (links > 0)
        table = pd.DataFrame(
            {"chance": special.softmax(scores[0])[:k]}, [self.evidence.words[at] for at in lists[0, :k]]
        )
        for clue, by_answer in zip(known, support[:, :k], strict=True):
            table[f"“{clue}”"] = [
                ", ".join(names[[at for at in np.argsort(-row)[:2] if row[at] > 0]]) for row in by_answer
            ]
        return table.rename_axis("answer")
