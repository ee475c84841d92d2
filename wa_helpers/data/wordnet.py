"""Reading WordNet's database files (WNDB format) into plain tables."""

import re
import zipfile
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from ..cache import cached
from ..errors import DataError
from ..folders import Source
from .catalogue import locate
from .files import decode

PARTS_OF_SPEECH = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
NEEDED = ["index.sense", *(name for part in PARTS_OF_SPEECH for name in (f"data.{part}", f"{part}.exc"))]


class WordNet(NamedTuple):
    """Synsets are numbered from 0. Words are lower case, with spaces between their parts."""

    senses: pd.DataFrame  # word, pos (n, v, a, r), synset, rank (1 is the commonest sense), count (in tagged text)
    links: pd.DataFrame  # kind (`!` antonym, `@` hypernym…), synset, other; word and other_word if between words
    glosses: list[str]  # by synset
    exceptions: pd.DataFrame  # form, lemma, pos: the irregular inflections


def load_wordnet(source: Source = "wordnet") -> WordNet:
    """WordNet from the catalogue, or from a folder or zip of its database files."""
    try:
        return WordNet(*_read(locate(source)))
    except (KeyError, IndexError, ValueError, zipfile.BadZipFile) as error:
        if isinstance(error, DataError):
            raise
        raise DataError(f"{source}: this is not a whole WordNet database ({error!r}).") from error


def _lines(paths: list[Path]) -> dict[str, list[str]]:
    files = {path.name: path.read_bytes() for path in paths if path.name in NEEDED}
    if not files:
        with zipfile.ZipFile(paths[0]) as archive:
            files = {Path(name).name: archive.read(name) for name in archive.namelist() if Path(name).name in NEEDED}
    return {name: decode(files[name], "utf-8", Path(name)).splitlines() for name in NEEDED}


@cached
def _read(paths: list[Path]) -> tuple[pd.DataFrame, pd.DataFrame, list[str], pd.DataFrame]:
    lines = _lines(paths)
    numbers: dict[str, int] = {}
    members, pointers, glosses, exceptions = [], list[tuple](), list[str](), []
    for part, pos in PARTS_OF_SPEECH.items():
        for line in lines[f"data.{part}"]:
            if line[:1].isdigit():  # the licence at the top is indented
                head, _, gloss = line.partition(" | ")
                cells = head.lower().split(" ")
                end = 4 + 2 * int(cells[3], 16)
                numbers[pos + cells[0]] = synset = len(glosses)
                members.append([re.sub(r"\(\w+\)$", "", word) if ")" in word else word for word in cells[4:end:2]])
                pointers += [(synset, *cells[at : at + 4]) for at in range(end + 1, end + 1 + 4 * int(cells[end]), 4)]
                glosses.append(gloss.strip())
        rows = (line.split(" ") for line in lines[f"{part}.exc"])
        exceptions += [(form, lemma, pos) for form, *lemmas in rows for lemma in lemmas if lemma]
    links = []
    for synset, kind, offset, pos, ends in pointers:
        other, a, b = numbers[pos.replace("s", "a") + offset], int(ends[:2], 16), int(ends[2:], 16)
        links.append((kind, synset, other, members[synset][a - 1] if a else "", members[other][b - 1] if b else ""))
    senses = []
    for key, offset, rank, count in (line.split(" ")[:4] for line in lines["index.sense"]):
        word, _, code = key.partition("%")
        senses.append((word, pos := "nvara"[int(code[0]) - 1], numbers[pos + offset], int(rank), int(count)))
    return (
        _table(senses, "word pos synset rank count"),
        _table(links, "kind synset other word other_word"),
        glosses,
        _table(exceptions, "form lemma pos"),
    )


def _table(rows: list, columns: str) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=columns.split())
    words = [name for name in ("word", "other_word", "form", "lemma") if name in table]
    return table.assign(**{name: table[name].astype("str").str.replace("_", " ") for name in words})
