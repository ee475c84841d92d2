"""The benchmarks on which settings may be chosen, cleared of every pair that a reported test set has."""

import pandas as pd

from ..data.benchmarks import ANALOGY_FILES, PAIR_FILES, load_benchmarks

DEVELOPMENT = ["men-dev", "simverb-dev", "bats3"]
# `men` and `simverb` are their development and test parts together.
TEST = [name for name in [*PAIR_FILES, *ANALOGY_FILES] if name not in [*DEVELOPMENT, "men", "simverb"]]


def word_pairs(items: pd.DataFrame) -> list[pd.Series]:
    """Each item's word pairs, in a form that ignores their order. An item with several answers has a row for each."""
    sides = [("word1", "word2")] if "score" in items else [("a", "b"), ("c", "d")]
    pairs = []
    for a, b in sides:
        second = items[b].str.split("/").explode().astype("str")
        first = items[a][second.index]
        pairs.append((first + " " + second).where(first.to_numpy() < second.to_numpy(), second + " " + first))
    return pairs


def development_sets() -> dict[str, pd.DataFrame]:
    tested = {pair for items in load_benchmarks(TEST).values() for side in word_pairs(items) for pair in side.tolist()}
    sets = load_benchmarks(DEVELOPMENT)
    for name, items in sets.items():
        pairs = pd.concat(word_pairs(items))
        sets[name] = items.drop(pairs.index[pairs.isin(tested)]).reset_index(drop=True)
    return sets
