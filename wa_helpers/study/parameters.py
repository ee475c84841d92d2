"""The notebooks' parameters: what each declares, which values are allowed, and which name input files."""

import ast
import codecs
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..data.benchmarks import benchmark_files, benchmark_sources
from ..data.catalogue import locate
from ..data.files import split_member
from ..errors import RANGES, DataError, check_ranges

TOY_INPUTS = {
    "vectors": "toy-vectors",
    "norms": "toy-norms",
    "other_norms": "toy-other-norms",
    "extra_norms": None,
    "benchmarks": "toy",
    "more_benchmarks": "toy",
    "wordnet": "toy-wordnet",
    "corpus": "toy-corpus",
    "tagged": "toy-tagged",
    "puzzles": "toy-puzzles",
}
INPUTS = {*TOY_INPUTS, "triads", "items", "pairs", "class_sheet"}
OPTIONAL = {"extra_norms", "benchmarks", "more_benchmarks", "triads", "items", "pairs", "wordnet"}
LISTS = {"lams": "lam", "alphas": "alpha", "neighbour_counts": "neighbours"}


def declared(notebook: Any) -> dict[str, Any]:
    """The names and defaults in a notebook's `parameters` cell."""
    cells = [cell.source for cell in notebook.cells if "parameters" in cell.metadata.get("tags", [])]
    try:
        lines = [line for line in ast.parse("\n".join(cells)).body if isinstance(line, ast.Assign)]
        return {ast.unparse(line.targets[0]): ast.literal_eval(line.value) for line in lines}
    except (SyntaxError, ValueError) as error:
        raise DataError(f"A parameters cell may only assign plain values, such as lam = 0.3 ({error}).") from error


def parse(name: str, text: str) -> Any:
    """A command-line value as the notebook should get it, after checking its range."""
    if name in INPUTS:
        if text in ("None", "") and name not in OPTIONAL:
            raise DataError(f"{name} needs a catalogue name or a path.")
        return None if text in ("None", "") else text
    if name in LISTS:
        return numbers(name, text)
    if name.endswith("encoding"):
        try:
            return codecs.lookup(text).name
        except LookupError as error:
            raise DataError(f"{text!r} is not a known encoding.") from error
    if name in RANGES:
        check_ranges(**{name: _literal(text)})
    return _literal(text)


def _literal(text: str) -> Any:
    try:
        return ast.literal_eval(text.strip())
    except (SyntaxError, ValueError):
        return text


def numbers(name: str, value: Any) -> list[Any]:
    """A list parameter, checked and sorted. papermill's own `-p` hands lists over as text."""
    value = _literal(value) if isinstance(value, str) else value
    values = list(value) if isinstance(value, list | tuple) and value else [value]
    for each in values:
        check_ranges(**{LISTS[name]: each})
    return sorted(set(values))


def sources(value: Any) -> list[str]:
    """The names or paths in a list, or in comma-separated text."""
    if value is None or isinstance(value, list | tuple):
        return list(value or [])
    whole = Path(split_member(value)[0]).expanduser().exists()
    return [value] if whole else [part.strip() for part in str(value).split(",")]


def input_files(name: str, value: Any) -> dict[str, list[Path]]:
    """The files behind an input parameter, by source. They are downloaded if need be."""
    find: Callable[[Any], list[Path]] = benchmark_files if "benchmarks" in name or name == "pairs" else locate
    given = benchmark_sources(value).values() if "benchmarks" in name and value else sources(value)
    return {str(source): find(split_member(source)[0]) for source in given}
