"""Reading a form's export: a row per student, a column per cue."""

import re
from collections.abc import Sequence

import pandas as pd

from ..errors import DataError
from ..folders import HOME, Source
from ..space import fold
from .catalogue import encoding_of, locate
from .norms import load_norms
from .tables import folded, read_table


def class_cues() -> pd.DataFrame:
    """The activity's cues, and why each was chosen."""
    return pd.read_csv(HOME / "data" / "class" / "cues.csv")


def load_class_sheet(source: Source, cues: Sequence[str] = (), encoding: str = "utf-8") -> pd.DataFrame:
    """The class's norms. A column counts if its heading ends in a cue, so names and addresses are never passed on."""
    wanted, answers = set(map(fold, cues or class_cues().cue)), []
    for path in locate(source):
        table = read_table(path, encoding_of(source, encoding))
        headings = {
            line: ["".join(re.findall(r"[^\W\d_]+", fold(cell))[-1:]) for cell in row] for line, row in table.top()
        }
        line = max(headings, key=lambda line: len(wanted.intersection(headings[line])))
        for column, cue in enumerate(headings[line]):
            if cue in wanted:
                responses = folded(table.cells.loc[line + 1 :, column]).str.strip(".,!?;:\"' ")
                answers += [(cue, response) for response in responses if response]
    if not answers:
        raise DataError(
            f"{source}: no answers. Expected a row of cues ({', '.join(sorted(wanted)[:3])}…), then one per student."
        )
    return load_norms(pd.DataFrame(answers, columns=["cue", "response"]))
