"""Reading test items: rated word pairs, analogies, and clues with their target."""

import re
from collections.abc import Iterable, Mapping
from itertools import permutations
from pathlib import Path
from typing import Any

import pandas as pd

from ..cache import cached
from ..errors import DataError
from ..folders import Source
from .catalogue import encoding_of, fetch, label, locate
from .tables import Table, folded, heading, is_number, read_table

PAIR_FILES = {  # name: data set, end of the file's name
    "wordsim353": ("wordsim353", "combined.csv"),
    "wordsim353-set1": ("wordsim353", "set1.csv"),
    "wordsim353-set2": ("wordsim353", "set2.csv"),
    "wordsim353-similarity": ("wordsim353-agirre", "similarity_goldstandard.txt"),
    "wordsim353-relatedness": ("wordsim353-agirre", "relatedness_goldstandard.txt"),
    "simlex999": ("simlex999", ""),
    "men": ("men", "lemma_form_full"),
    "men-dev": ("men", ".dev"),
    "men-test": ("men", ".test"),
    "mturk771": ("mturk771", ""),
    "simverb": ("simverb3500", "3500.txt"),
    "simverb-dev": ("simverb3500", "dev.txt"),
    "simverb-test": ("simverb3500", "test.txt"),
    "rg65": ("rg65", ""),
    "rarewords": ("rarewords", ""),
}
ANALOGY_FILES = {"google": ("google-analogies", ""), "msr": ("msr-analogies", ""), "bats3": ("bats3", "")}
TRIADS = "remote-triads"
GROUPS = {
    "paper": ["wordsim353-set1", "wordsim353-set2", "simlex999", "men", "mturk771", "msr", "google"],
    "more": ["wordsim353", "wordsim353-similarity", "wordsim353-relatedness", "simverb-test", "rg65", "rarewords"],
    "toy": ["toy-relatedness", "toy-similarity", "toy-analogies"],
}
FIRST = ("word1", "w1", "worda", "first", "prime", "cue", "term1", "item1", "stimulus")
SECOND = ("word2", "w2", "wordb", "second", "target", "response", "term2", "item2")
SCORE = ("score", "simlex999", "humanmean", "similarity", "sim", "relatedness", "rating", "mean", "human", "gold")


def benchmark_files(source: Source) -> list[Path]:
    if source == TRIADS:
        raise DataError("Remote Triads is not in the catalogue. Give its file's path (in a run: -p triads PATH).")
    known = (PAIR_FILES | ANALOGY_FILES).get(source) if isinstance(source, str) else None
    return fetch(*known) if known else locate(source)


def load_pairs(source: Source, encoding: str = "utf-8", scored: bool = True) -> pd.DataFrame:
    """Word pairs from a benchmark name or a path: `word1`, `word2` and, unless `scored` is False, `score`.

    A row of three words and three numbers is a triad (a, b, c), read as the pairs ab, ac and bc.
    """
    return _read_pairs(benchmark_files(source), encoding_of(source, encoding), scored)


@cached
def _read_pairs(paths: list[Path], encoding: str, scored: bool) -> pd.DataFrame:
    pairs = pd.concat([_pairs(read_table(path, encoding), scored) for path in paths], ignore_index=True)
    words = ["word1", "word2"]
    if pairs[words].stack().str.contains("-[nvj]$").all():  # MEN's lemma form
        pairs[words] = pairs[words].apply(lambda column: column.str[:-2])
    return pairs


def _word_columns(table: Table) -> list[int]:
    sample = table.cells.tail(50)
    return [at for at in sample if sample[at].map(lambda cell: cell != "" and not is_number(cell)).mean() > 0.5]


def _number_columns(table: Table) -> list[int]:
    sample = table.cells.tail(50)
    return [at for at in sample if sample[at].map(is_number).mean() >= 0.5]


def _pairs(table: Table, scored: bool) -> pd.DataFrame:
    table = table.below_header(FIRST, SECOND) or table
    if table.cells.empty:
        raise DataError(f"{table.path.name}: there is nothing below the header.")
    named = [column for column in (table.column(FIRST), table.column(SECOND)) if column is not None]
    numbers = _number_columns(table)
    words = [column for column in _word_columns(table) if column not in numbers]
    if len(named or words) < 2:
        raise table.error(table.cells.index[0], "expected two columns of words.")
    first, second = (named or words)[:2]
    numbers = [column for column in numbers if column > second]
    if not table.header:
        table = _below_title(table, [first, second], numbers[:1])
    if not scored:
        return pd.DataFrame({"word1": table.words(first), "word2": table.words(second)})
    columns = [(first, second, table.column(SCORE) if table.column(SCORE) is not None else next(iter(numbers), None))]
    if len(words) == len(numbers) == 3 and words[2] < numbers[0] and table.column(SCORE) is None:
        a, b, c = words
        columns = [(a, b, numbers[0]), (a, c, numbers[1]), (b, c, numbers[2])]
    elif table.header and table.column(SCORE) is None and len(numbers) > 1:
        raise table.error(table.cells.index[0] - 1, "several columns hold numbers. Head the right one `score`.")
    elif not table.header and len(numbers) == 2 and table.cells[numbers].stack().str.fullmatch(r"\d*").all():
        raise table.error(table.cells.index[0], "is this one score with a decimal comma, or two? Add a header.")
    if table.header and not table.header[-1] and (extra := table.cells.iloc[:, -1] != "").any():
        raise table.error(extra.idxmax(), "this row has more cells than the header. Is a decimal comma unquoted?")
    if columns[0][2] is None:
        raise table.error(table.cells.index[0], "expected two words and then a score.")
    return pd.concat(
        pd.DataFrame({"word1": table.words(a), "word2": table.words(b), "score": table.numbers(score or 0)})
        for a, b, score in columns
    )


def _below_title(table: Table, words: list[int], numbers: list[int]) -> Table:
    """Start at the first row that has every word and number. One full row above it is a header."""
    header: tuple[str, ...] = ()
    for line, row in table.top():
        if all(row[at] for at in words):
            if all(is_number(row[at]) for at in numbers):
                return Table(table.path, table.cells.loc[line:], header)
            if header or any(re.fullmatch(r"(?i)\W*|#?n/?a|nan|null|[-\d.,]+\w?", row[at]) for at in numbers):
                raise table.error(line, f"column {numbers[0] + 1} should hold a number, not {row[numbers[0]]!r}.")
            header = tuple(map(heading, row))
    return table


def load_analogies(source: Source, encoding: str = "utf-8") -> pd.DataFrame:
    """Questions "a is to b as c is to d", with columns `a`, `b`, `c`, `d`. In `d`, `/` separates accepted answers."""
    return _read_analogies(benchmark_files(source), encoding_of(source, encoding), source == "bats3")


@cached
def _read_analogies(paths: list[Path], encoding: str, relations: bool) -> pd.DataFrame:
    read = _relation_questions if relations else _questions
    return pd.concat([read(read_table(path, encoding)) for path in paths], ignore_index=True)


def _relation_questions(table: Table) -> pd.DataFrame:
    """A BATS file lists the pairs of one relation, and every two of them make a question."""
    pairs = zip(table.words(0), table.words(1).str.strip("/"), strict=True)
    rows = [(a, b.split("/")[0], c, d) for (a, b), (c, d) in permutations(pairs, 2)]
    return pd.DataFrame(rows, columns=list("abcd")).assign(relation=table.path.stem)


def _questions(table: Table) -> pd.DataFrame:
    table = Table(table.path, table.cells[~table.cells[0].str.startswith(":")])  # Google's section lines
    named = table.below_header(["a", "word1", "w1"], ["b", "word2", "w2"]) or _below_words(table)
    columns = _word_columns(named)
    if (start := named.column(["a", "word1", "w1"])) is not None:
        columns = [column for column in columns if column >= start][:4]
    if len(columns) != 4:
        raise table.error(next(iter(table.cells.index), 1), "expected four words. Head the columns a, b, c and d.")
    return pd.DataFrame({name: named.words(column) for name, column in zip("abcd", columns, strict=True)})


def _below_words(table: Table) -> Table:
    """In a headerless table of words, a title is an opening row of another width, and is one cell or reads as prose."""
    widths = (table.cells != "").sum(axis=1)
    prose = table.cells[0].str.istitle() | table.cells.apply(lambda column: column.str.contains(r"[\s\d:]")).any(axis=1)
    return Table(table.path, table.cells[((widths == widths.mode().max()) | ((widths > 1) & ~prose)).cummax()])


def load_clue_items(source: Source, encoding: str = "utf-8") -> pd.DataFrame:
    """Items with a `target` and a tuple of `clues`: a row each, target first. The catalogue's own set has it last."""
    rows: list[tuple] = []
    for path in locate(source):
        table = read_table(path, encoding_of(source, encoding))
        table = table.below_header(["target", "answer", "solution"], ["clue1", "clues", "clue", "c1", "cue1"]) or (
            _below_words(table)
        )
        columns = [at for at in table.cells if at >= len(table.header) or table.header[at] not in ("id", "item")]
        target = columns[-1] if source == "remote-associates" else table.column(["target", "answer", "solution"]) or 0
        clues = table.cells[[column for column in columns if column != target]].apply(folded)
        if (bare := (clues == "").all(axis=1)).any():
            raise table.error(bare.idxmax(), "expected a target and then its clues.")
        rows += zip(table.words(target), (tuple(filter(None, row)) for row in clues.to_numpy()), strict=True)
    if not rows:
        raise DataError(f"{label(source)}: it has no items.")
    return pd.DataFrame(rows, columns=["target", "clues"])


def benchmark_sources(benchmarks: Any, triads: Source | None = None) -> dict[str, Any]:
    """Name each benchmark in a group's name, comma-separated text, a list or a mapping."""
    if isinstance(benchmarks, Mapping):
        return dict(benchmarks) | ({TRIADS: triads} if triads else {})
    if isinstance(benchmarks, pd.DataFrame):
        return benchmark_sources({"user": benchmarks}, triads)
    if isinstance(benchmarks, str) and not Path(benchmarks).exists():
        benchmarks = [name.strip() for name in benchmarks.split(",")]
    given = benchmarks if isinstance(benchmarks, Iterable) and not isinstance(benchmarks, str) else [benchmarks]
    sources = list(dict.fromkeys(source for name in given for source in GROUPS.get(name, [name])))
    if len(named := {label(source): source for source in sources}) < len(sources):
        raise DataError("Two benchmark files have the same name. Rename one.")
    return benchmark_sources(named, triads)


def load_benchmarks(
    benchmarks: Any = None, triads: Source | None = None, encoding: str = "utf-8"
) -> dict[str, pd.DataFrame]:
    """Each benchmark's items by name, rated pairs first. The default is the paper's seven public sets."""
    sources = benchmark_sources("paper" if benchmarks is None else benchmarks, triads)
    loaded = {name: _load_benchmark(source, encoding) for name, source in sources.items()}
    return dict(sorted(loaded.items(), key=lambda item: "score" not in item[1]))


def _load_benchmark(source: Any, encoding: str) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame):
        if not ({"word1", "word2", "score"} <= set(source) or set("abcd") <= set(source)):
            raise DataError("A benchmark needs the columns word1, word2 and score, or a, b, c and d.")
        return source
    if source in PAIR_FILES:
        return load_pairs(source)
    if source not in ANALOGY_FILES:
        table = read_table(benchmark_files(source)[0], encoding_of(source, encoding))
        words = _word_columns(table)
        if len(words) < 4 or any(column > words[1] for column in _number_columns(table)):
            return load_pairs(source, encoding)
    return load_analogies(source, encoding)
