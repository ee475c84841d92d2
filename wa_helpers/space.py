"""`WordSpace`: words, and one row of numbers for each. Every model is one."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from xopen import xopen

from .errors import DataError, UnknownWordError, suggestion
from .folders import Source, replacing
from .methods.analogy import cosine_table, cosmul
from .methods.nearest import pair_cosines, top_columns


def fold(word: str) -> str:
    """The form in which words are matched: trimmed, lower case, accents composed, spaces as single blanks."""
    return unicodedata.normalize("NFC", " ".join(word.lower().split()))


class WordSpace:
    """Word `words[i]` is the row `matrix[i]`. `norms` holds the association norms that went into the rows.

    A word is looked up as written, and failing that by its folded form.

    >>> space = WordSpace(["cat", "dog", "car"], [[1, 0], [1, 1], [0, 1]])
    >>> round(space.similarity("CAT", "dog"), 2), space.neighbours("cat", 1).index[0]
    (0.71, 'dog')
    """

    def __init__(
        self, words: Iterable[str], matrix: object, name: str = "vectors", norms: Sequence[pd.DataFrame] = ()
    ) -> None:
        self.words = words.tolist() if isinstance(words, np.ndarray | pd.Index | pd.Series) else list(words)
        self.matrix = np.ascontiguousarray(matrix, dtype=np.float32)
        self.name, self.norms = name, list(norms)
        if self.matrix.ndim != 2 or len(self.matrix) != len(self.words):
            raise DataError(f"{len(self.words)} words need one row each, but the array has shape {self.matrix.shape}.")

    def __repr__(self) -> str:
        return f"WordSpace({self.name!r}: {len(self):,} words, {self.matrix.shape[1]:,} dimensions)"

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return bool(self.rows([word])[0] >= 0)

    def __getitem__(self, word: str) -> np.ndarray:
        return self.matrix[self.row(word)]

    @cached_property
    def _index(self) -> dict[str, int]:
        rows = range(len(self) - 1, -1, -1)  # backwards, so that the first of several spellings wins
        folded = dict(zip(map(fold, reversed(self.words)), rows, strict=True))
        return folded | dict(zip(reversed(self.words), rows, strict=True))

    def rows(self, words: Iterable[str]) -> np.ndarray:
        """The row of each word, or −1. `ice cream` also finds `ice_cream`, which is how `save` writes it."""
        find = self._index.get
        codes, distinct = pd.factorize(words if isinstance(words, pd.Series) else np.array(list(words), object))
        rows = [
            row if (row := find(word)) is not None else find(fold(word), find(fold(word).replace(" ", "_"), -1))
            for word in distinct.tolist()
        ]
        return np.array([*rows, -1])[codes]

    def row(self, word: str) -> int:
        """The row of a word that must be known."""
        if (row := int(self.rows([word])[0])) < 0:
            raise UnknownWordError(f"{word!r} is not in {self.name}.{suggestion(fold(word), self.words)}")
        return row

    def subset(self, words: Iterable[str]) -> "WordSpace":
        """These words alone, in this order; unknown ones are left out."""
        words = np.array(list(dict.fromkeys(words)), object)
        rows = self.rows(words)
        return WordSpace(words[rows >= 0], self.matrix[rows[rows >= 0]], self.name, self.norms)

    def similarities(self, first: Iterable[str], second: Iterable[str]) -> np.ndarray:
        """The cosine of each pair; NaN where a word is unknown."""
        a, b = self.rows(first), self.rows(second)
        return np.where((a >= 0) & (b >= 0), pair_cosines(self.matrix, a, b), np.nan)

    def similarity(self, first: str, second: str) -> float:
        """The cosine of two words."""
        return float(pair_cosines(self.matrix, np.array([self.row(first)]), np.array([self.row(second)]))[0])

    def neighbours(self, word: str, k: int = 10) -> pd.Series:
        """The k other words with the highest cosine, best first."""
        row = self.row(word)
        return self._best(cosine_table(self.matrix[[row]], self.matrix)[0], [row], k)

    def analogies(self, a: str, b: str, c: str, k: int = 5, shifted: bool = True) -> pd.Series:
        """The k best answers to "a is to b as c is to ?", with their 3CosMul scores."""
        rows = [self.row(word) for word in (a, b, c)]
        to_a, to_b, to_c = cosine_table(self.matrix[rows], self.matrix, shifted)
        return self._best(cosmul(to_a, to_b, to_c, shifted), rows, k)

    def analogy(self, a: str, b: str, c: str, shifted: bool = True) -> str:
        """The best answer: `analogy("man", "king", "woman")` should be "queen"."""
        return str(self.analogies(a, b, c, 1, shifted).index[0])

    def _best(self, scores: np.ndarray, excluded: list[int], k: int) -> pd.Series:
        scores[excluded] = -np.inf
        best = [row for row in top_columns(scores[None], k)[0] if row not in excluded]
        return pd.Series(scores[best].astype(float), [self.words[row] for row in best], name=self.name)

    def save(self, path: Source, binary: bool | None = None) -> None:
        """Write word2vec text, or binary if the name has `.bin`. Spaces in a token become `_`."""
        path = Path(path).expanduser()
        tokens = ["_".join(word.split()) or "_" for word in self.words]
        if len(set(tokens)) < len(set(self.words)):
            twin = tokens[pd.Index(tokens).duplicated().argmax()]
            raise DataError(f"Two words would both be saved as {twin!r}; drop one with `subset` first.")
        binary = ".bin" in path.suffixes if binary is None else binary
        with replacing(path) as scratch, xopen(scratch, "wb", threads=0) as file:
            file.write(f"{len(self)} {self.matrix.shape[1]}\n".encode())
            for start in range(0, len(self), 1000):
                block = self.matrix[start : start + 1000]
                rows = [row.tobytes() for row in block.astype("<f4")] if binary else _as_text(block)
                lines = zip(tokens[start : start + 1000], rows, strict=True)
                file.write(b"".join(token.encode() + b" " + row + b"\n" for token, row in lines))


def _as_text(block: np.ndarray) -> list[bytes]:
    """Rows of the shortest decimals that read back as the same float32."""
    numbers = pa.ListArray.from_arrays(np.arange(0, block.size + 1, block.shape[1]), pc.cast(block.ravel(), "string"))
    return pc.binary_join(numbers, " ").cast("binary").to_pylist()
