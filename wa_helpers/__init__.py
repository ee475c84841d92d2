"""Helpers for a study of word embeddings and human word associations. Names load on first use."""

from importlib import import_module
from typing import Any

_HOMES = {
    "DataError": "errors",
    "WordSpace": "space",
    "shortest_paths": "methods.paths",
    "load_vectors": "data.vectors",
    "load_norms": "data.norms",
    "load_pairs": "data.benchmarks",
    "load_analogies": "data.benchmarks",
    "load_clue_items": "data.benchmarks",
    "load_wordnet": "data.wordnet",
    "association_graph": "models.graph",
    "build": "models.paper",
    "fuse": "models.fusion",
    "pair_table": "models.pair_table",
    "priming_list": "models.priming",
    "read_corpus": "models.cooccurrence",
    "write_sheet": "data.sheets",
    "evaluate_associations": "evaluation.associations",
    "evaluate": "evaluation.scores",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
