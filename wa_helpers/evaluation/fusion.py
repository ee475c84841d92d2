"""The scores that notebook 08 and the overview report for the fused spaces."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from tqdm.auto import tqdm

from ..cache import cached
from ..data.benchmarks import benchmark_sources, load_benchmarks
from ..data.wordnet import WordNet
from ..models.fusion import Fusion, Recipe
from ..space import WordSpace
from .development import DEVELOPMENT
from .scores import Scores, score_models


def untuned_benchmarks(benchmarks: Any, triads: Any = None, encoding: str = "utf-8") -> dict[str, pd.DataFrame]:
    """The benchmarks less what the recipes were chosen on: MEN and SimVerb give way to their test parts."""
    sources: dict[str, Any] = {}
    for name, source in benchmark_sources(benchmarks or [], triads).items():
        if name in ("men", "simverb"):
            name = source = f"{name}-test"
        sources |= {} if name in DEVELOPMENT else {name: source}
    return load_benchmarks(sources, encoding=encoding)


@cached
def score_recipes(
    vectors: WordSpace, norms: Sequence[pd.DataFrame], wordnet: WordNet | None, recipes: dict[str, Recipe], tests: dict
) -> Scores:
    """Fuse by each recipe, and score the results on every word."""
    fusion, progress = Fusion(vectors, norms, wordnet), tqdm(recipes.items(), "Fusing", leave=False, delay=1)
    spaces = (WordSpace(vectors.words, fusion.matrix(recipe), name) for name, recipe in progress)
    return score_models(spaces, tests, ["full"])
