"""Scoring models on similarity and analogy benchmarks, with bootstrap intervals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from tqdm.auto import tqdm

from ..cache import cached
from ..data.benchmarks import load_benchmarks
from ..errors import check_ranges
from ..methods import bootstrap
from ..methods.analogy import solve_analogies
from ..models.graph import AssociationGraph
from ..models.paper import MODELS, Builder
from ..space import WordSpace, fold

# protocol: (cosines are shifted, candidates are only the test's own words)
PROTOCOLS = {
    "paper": (False, True),
    "standard": (True, False),
    "full": (True, False),
    "shifted, test words": (True, True),
    "raw, all words": (False, False),
}
COLUMNS = ["model", "benchmark", "protocol", "n", "score", "low", "high"]
MIN_PAIRS = 3


@dataclass
class Scores:
    """Scores with their bootstrap draws. Models scored on the same items share resamples, so differences are paired."""

    rows: pd.DataFrame  # model, benchmark, protocol, task, n, and why a score is not available (`reason`)
    draws: np.ndarray  # for each row: the score, then its resampled values

    def __add__(self, other: "Scores") -> "Scores":
        return Scores(pd.concat([self.rows, other.rows], ignore_index=True), np.vstack([self.draws, other.draws]))

    @property
    def table(self) -> pd.DataFrame:
        """The columns of scores.csv, and `reason` if any score is not available."""
        table = self.rows.copy()
        table[["score", "low", "high"]] = np.array([bootstrap.interval(draws) for draws in self.draws]).reshape(-1, 3)
        return table[COLUMNS + ["reason"] * bool((table.reason != "").any())]

    def benchmarks(self, over: str | Sequence[str] = "all") -> list[str]:
        """`similarity`, `analogy` or `all`: the sets on which every model has a score. Names stand for themselves."""
        if over not in ("similarity", "analogy", "all"):
            return [over] if isinstance(over, str) else list(over)
        rows = self.rows[~self.rows.benchmark.isin(self.rows.benchmark[self.rows.reason != ""])]
        return list(rows.benchmark[(rows.task == over) | (over == "all")].unique())

    def mean(self, model: str, over: str | Sequence[str] = "all", protocol: str = "standard") -> np.ndarray:
        """The draws of a model's mean score over some benchmarks."""
        rows = self.rows.assign(at=range(len(self.rows))).query("model == @model and protocol == @protocol")
        at = rows.drop_duplicates("benchmark").set_index("benchmark")["at"][self.benchmarks(over)]
        return self.draws[at].mean(axis=0) if len(at) else np.full(self.draws.shape[1], np.nan)

    def count(self, over: str | Sequence[str] = "all", protocol: str = "standard") -> int:
        """How many items those benchmarks contribute."""
        rows = self.rows[self.rows.protocol == protocol].drop_duplicates("benchmark")
        return int(rows.n[rows.benchmark.isin(self.benchmarks(over))].sum())

    def difference(
        self, model: str, baseline: str, over: str | Sequence[str] = "all", protocol: str = "standard"
    ) -> tuple[float, float, float]:
        """Model minus baseline, with its paired 95% interval."""
        return bootstrap.interval(self.mean(model, over, protocol) - self.mean(baseline, over, protocol))


def covered(items: pd.DataFrame, vocabulary: WordSpace) -> pd.DataFrame:
    """The items whose words are all known. Of a question's accepted answers, one is enough."""
    words = ["word1", "word2"] if "score" in items else ["a", "b", "c"]
    known = np.all([vocabulary.rows(items[column]) >= 0 for column in words], axis=0)
    if "score" in items:
        return items[known & items.score.notna()]
    items = items[known].reset_index(drop=True)
    answers = _answers(items)
    return items.loc[answers.index[vocabulary.rows(answers) >= 0].unique()].reset_index(drop=True)


def _answers(questions: pd.DataFrame) -> pd.Series:
    return questions.d.str.split("/").explode() if questions.d.str.contains("/").any() else questions.d


def _similarity_draws(model: WordSpace, pairs: pd.DataFrame) -> np.ndarray | str:
    if len(pairs) < MIN_PAIRS:
        return f"{len(pairs)} pairs are covered, and a correlation needs {MIN_PAIRS}"
    cosines, ratings = model.similarities(pairs.word1, pairs.word2), pairs.score.to_numpy()
    if np.ptp(ratings) == 0 or np.ptp(cosines) < 1e-6:
        return f"{'people give' if np.ptp(ratings) == 0 else 'the model gives'} every pair the same score"
    return bootstrap.spearman(cosines, ratings)


def _analogy_draws(model: WordSpace, questions: pd.DataFrame, known: WordSpace, protocol: str) -> np.ndarray | str:
    if questions.empty:
        return "no question is covered"
    shifted, test_words_only = PROTOCOLS[protocol]
    asked, answers = np.column_stack([model.rows(questions[column]) for column in "abc"]), _answers(questions)
    accepted = np.where(known.rows(answers) >= 0, model.rows(answers), -2)
    candidates = np.union1d(asked, accepted[accepted >= 0]) if test_words_only else np.unique(model.rows(known.words))
    guesses = solve_analogies(model.matrix, asked, candidates, shifted)
    correct = np.bincount(answers.index, guesses[answers.index] == accepted) > 0
    first, second = (questions[a] + "\t" + questions[b].str.replace("/.*", "", regex=True) for a, b in ("ab", "cd"))
    codes, ordered = pd.factorize(pd.concat([first, second]))
    # MSR asks good:better and better:good, which are one word pair.
    _, unordered = np.unique(["\t".join(sorted(pair.split("\t"))) for pair in ordered], return_inverse=True)
    return bootstrap.accuracy_by_pair(correct, unordered[codes].reshape(2, -1).T)


def score_models(
    models: Iterable[WordSpace], benchmarks: Any, protocols: Sequence[str], vocabulary: Iterable[str] | None = None
) -> Scores:
    """Score each model on the items that `vocabulary` covers; it defaults to the first model's words.

    Models are taken one at a time, so a generator of n×n models needs the memory of only one.
    """
    benchmarks, rows, draws, known = load_benchmarks(benchmarks), [], [], None
    for model in models:
        if known is None:
            words = np.array(list(dict.fromkeys(map(fold, model.words if vocabulary is None else vocabulary))), object)
            words = words[model.rows(words) >= 0]
            known = WordSpace(words, np.empty((len(words), 0)))
            benchmarks = {name: covered(items, known) for name, items in benchmarks.items()}
        elif (lacking := model.rows(known.words) < 0).any():
            model.row(known.words[lacking.argmax()])  # raises: the models would be scored on different items
        for name, items in benchmarks.items():
            task = "similarity" if "score" in items else "analogy"
            result = _similarity_draws(model, items) if task == "similarity" else ""  # the same under every protocol
            for protocol in protocols:
                result = _analogy_draws(model, items, known, protocol) if task == "analogy" else result
                rows.append((model.name, name, protocol, task, len(items), result if isinstance(result, str) else ""))
                draws.append(np.full(bootstrap.RESAMPLES + 1, np.nan) if isinstance(result, str) else result)
        del model
    return Scores(
        pd.DataFrame(rows, columns=[*COLUMNS[:3], "task", "n", "reason"]),
        np.reshape(draws, (-1, bootstrap.RESAMPLES + 1)),
    )


@cached
def score_spaces(
    models: Sequence[WordSpace], benchmarks: dict[str, pd.DataFrame], protocol: str, vocabulary: list[str] | None = None
) -> Scores:
    """`score_models` on loaded benchmarks, cached."""
    return score_models(models, benchmarks, [protocol], vocabulary)


def evaluate(
    model: WordSpace, benchmarks: Any = None, protocol: str = "standard", vocabulary: Iterable[str] | None = None
) -> pd.DataFrame:
    """A row per benchmark: n, the score (Spearman's ρ or 3CosMul accuracy) and its 95% interval.

    `benchmarks` takes names, paths or DataFrames, and defaults to the paper's. To compare models, give them all one
    `vocabulary`. A score that is not available is NaN, and an added column gives the `reason`.
    """
    check_ranges(protocol=protocol)
    return score_models([model], benchmarks, [protocol], vocabulary).table


def score_paper_models(
    graph: AssociationGraph,
    benchmarks: Any = None,
    names: Sequence[str] = MODELS,
    protocols: Sequence[str] = ("paper", "standard"),
    **settings: Any,
) -> Scores:
    """Build and score the paper's models on the graph's words. Each model's scores are cached."""
    builder, benchmarks = Builder(graph, **settings), load_benchmarks(benchmarks)
    progress = tqdm(names, "Scoring models", leave=False, delay=1)
    parts = [_score_one(builder, name, benchmarks, protocols) for name in progress]
    return sum(parts[1:], parts[0])


@cached
def _score_one(builder: Builder, name: str, benchmarks: dict[str, pd.DataFrame], protocols: Sequence[str]) -> Scores:
    return score_models([builder.build(name)], benchmarks, protocols)
