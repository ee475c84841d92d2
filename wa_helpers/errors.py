"""The errors that users see, and the checks that raise them before any work is done."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from numbers import Integral, Real
from typing import Any

import psutil


class DataError(ValueError):
    """An input cannot be read or used. The message names the input and the cause."""


class UnknownWordError(DataError, KeyError):
    """A word is not in a model."""

    __str__ = DataError.__str__  # KeyError would put the message in quotes


class NotebookError(Exception):
    """A notebook stopped before its end."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers near spellings, or nothing."""
    # The cheap filter keeps this interactive on 100,000 words.
    letters = set(name)
    similar = [
        word for word in known if abs(len(word) - len(name)) <= 2 and len(letters.symmetric_difference(word)) <= 3
    ]
    close = get_close_matches(name, similar, n=3, cutoff=0.7)
    return f" Did you mean {' or '.join(map(repr, close))}?" if close else ""


def _is_number(value: Any, kind: type = Real) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)


Rule = tuple[str, Callable[[Any], bool]]
_COUNT: Rule = ("a whole number from 1", lambda value: _is_number(value, Integral) and value >= 1)
_SHARE: Rule = ("a number from 0 to 1", lambda value: _is_number(value) and 0 <= value <= 1)
RANGES: dict[str, Rule] = {
    "lam": ("a number above 0 and at most 1", lambda value: _is_number(value) and 0 < value <= 1),
    "alpha": ("a number above 0 and below 1", lambda value: _is_number(value) and 0 < value < 1),
    "neighbours": _COUNT,
    "sweeps": _COUNT,
    "iterations": _COUNT,
    "n_pairs": ("a whole number from 4", lambda value: _is_number(value, Integral) and value >= 4),
    "max_words": _COUNT,
    "min_length": _COUNT,
    "max_length": _COUNT,
    "min_rank": _COUNT,
    "max_rank": _COUNT,
    "min_strength": _SHARE,
    "max_strength": _SHARE,
    "max_similarity": _SHARE,
    "seed": ("a whole number from 0", lambda value: _is_number(value, Integral) and value >= 0),
    "engine": ("auto, numba or igraph", lambda value: value in ("auto", "numba", "igraph")),
    "protocol": ("paper, standard or full", lambda value: value in ("paper", "standard", "full")),
}


def check_ranges(**settings: Any) -> None:
    """Refuse any setting that is outside its range in `RANGES`."""
    for name, value in settings.items():
        wanted, allows = RANGES[name]
        if not allows(value):
            raise DataError(f"{name} must be {wanted}, not {value!r}.")


def require_memory(purpose: str, n_words: int, unit_bytes: int, power: int = 1, advice: str = "") -> None:
    """Refuse at once a job that needs unit_bytes × n_words^power and cannot fit."""
    needed, free = unit_bytes * n_words**power, psutil.virtual_memory().available
    if needed > free:
        raise DataError(
            f"{purpose} needs {needed / 1e9:.1f} GB for {n_words:,} words, and {free / 1e9:.1f} GB is free: "
            f"about {int((free / unit_bytes) ** (1 / power)):,} words would fit.{advice}"
        )


def require_square_memory(n_words: int, purpose: str, bytes_per_cell: int = 6) -> None:
    """The same for an n×n matrix. The default allows for float32 cells and working space."""
    require_memory(purpose, n_words, bytes_per_cell, 2, " GR, GRHF, GRSP and GRsub need no n×n matrix.")
