"""Questions about loaded norms."""

from collections.abc import Sequence

import numpy as np
import pandas as pd


def shared_cues(first: pd.DataFrame, second: pd.DataFrame) -> set[str]:
    """The cues whose data in two tables come from one experiment, even if a table is renamed or cut down.

    Independent experiments rarely agree exactly on a strength. So if most shared pairs do, the tables are one source.
    """
    both = first.merge(second, on=["cue", "response"])
    for amount in ("count", "strength"):
        if f"{amount}_x" in both:
            telling = both[both[f"{amount}_x"] > first[amount].min()]  # anyone can agree on "one person"
            telling = both if telling.empty and amount == "strength" else telling
            if len(telling) and np.isclose(telling[f"{amount}_x"], telling[f"{amount}_y"], rtol=1e-3).mean() > 0.6:
                return set(both.cue)
    return set()


def norms_list(norms: pd.DataFrame | Sequence[pd.DataFrame]) -> list[pd.DataFrame]:
    return [norms] if isinstance(norms, pd.DataFrame) else list(norms)


def attested(norms: pd.DataFrame, cues: pd.Series, responses: pd.Series) -> np.ndarray:
    """Whether the norms have each pair, in that direction."""
    known = pd.Index(norms.cue + "\t" + norms.response).unique()
    return known.get_indexer(cues + "\t" + responses) >= 0


def first_associates(norms: pd.DataFrame, k: int = 1) -> pd.DataFrame:
    """Each cue's k strongest responses other than itself. Ties keep the file's order."""
    others = norms[norms.cue != norms.response].sort_values("strength", ascending=False, kind="stable")
    return others.groupby("cue").head(k).sort_values("cue", kind="stable")
