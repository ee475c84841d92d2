"""What a notebook shows and saves: tables, figures and sentences computed from its results."""

import io
from collections.abc import Callable, Iterable, Mapping
from html import escape
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython.display import HTML, display
from matplotlib.figure import Figure

from ..data.catalogue import TOY
from ..data.sheets import write_sheet
from ..errors import DataError
from ..folders import Source, replacing
from ..space import WordSpace
from .figures import use_theme
from .parameters import sources

MADE_UP = "Made-up toy data"


def decimal(value: float) -> str:
    """Three places and no leading zero, as in the paper's tables."""
    text = f"{abs(value):.3f}".removeprefix("0")
    return "" if np.isnan(value) else "−" * bool(value <= -0.0005) + text


def with_interval(score: float, low: float, high: float, style: Callable[[float], str] = decimal) -> str:
    return "not available" if np.isnan(score) else f"{style(score)} [{style(low)}, {style(high)}]"


def table_html(table: pd.DataFrame | pd.Series) -> str:
    """The whole table, escaped and never truncated, so that nbval compares every cell."""
    table = pd.DataFrame(table)
    whole = [name for name in table if table[name].dtype.kind == "i"]
    table = table.astype(dict.fromkeys(whole, object)).apply(lambda c: c.map("{:,}".format) if c.name in whole else c)
    html = table.to_html(index=_has_labels(table), float_format=_short, na_rep="", border=0, index_names=False)
    return "".join(line.strip() for line in html.splitlines()).replace(" [", "<br>[").replace("&lt;NA&gt;", "")


def _short(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3f}".replace("-0.000", "0.000")


def _has_labels(table: pd.DataFrame) -> bool:
    return table.index.name is not None or table.index.dtype.kind != "i"


def table_of_lists(lists: Mapping[str, pd.Series], rows: int) -> pd.DataFrame:
    """The top of several ranked lists side by side. Near ties go in alphabetical order, the same on every machine."""
    columns = {}
    for name, scores in lists.items():
        best = sorted(scores.items(), key=lambda item: (-round(item[1], 3), item[0]))[:rows]
        columns[name] = pd.Series([f"{word} ({score:.2f})" for word, score in best], dtype=object)
    return pd.DataFrame(columns).fillna("")


def examples(space: WordSpace, *wanted: str) -> list[str]:
    """The wanted words; where other vectors or norms lack one, some word that they do have."""
    spare = (word for word in space.words[len(space) // 3 :] + space.words if word not in wanted)
    return [word if word in space else next(spare) for word in wanted]


class Report:
    """Shows one notebook's output, and saves it under `out_dir`. Output from toy `inputs` is labelled as made up."""

    def __init__(self, notebook: str, out_dir: Source, *inputs: Any) -> None:
        use_theme()
        self.notebook, self.folder = notebook, Path(out_dir).expanduser()
        given = [str(source) for value in inputs for source in sources(value)]
        self.inputs = {Path(source).expanduser().resolve() for source in given}
        self.made_up = any(source == "toy" or Path(source).name.split(".")[0] in TOY for source in given)
        if self.made_up:
            self.say("at least one input is invented, so these results show the method and are no evidence.")

    def path(self, kind: str, name: str) -> Path:
        """Where this notebook keeps a file of some kind: `tables`, `figures`, `results` or `files`."""
        path = self.folder / kind / self.notebook / name
        if path.resolve() in self.inputs:
            raise DataError(
                f"{name} is one of this notebook's inputs and would be overwritten. Choose another out_dir."
            )
        return path

    def _labelled(self, text: str) -> str:
        return f"<b>{MADE_UP}:</b> " * self.made_up + escape(text, quote=False)

    def say(self, text: str) -> None:
        """A sentence with computed values in it."""
        display(HTML(f"<p>{self._labelled(text)}</p>"))

    def list_words(self, text: str, words: Iterable[str], most: int = 30) -> None:
        words = list(words)
        rest = f" and {len(words) - most:,} more" * (len(words) > most)
        self.say(f"{text}: {', '.join(words[:most]) or 'none'}{rest}.")

    def table(self, name: str, table: pd.DataFrame | pd.Series, caption: str, rows: int | None = None) -> None:
        """Show a table (or its first `rows`), and save all of it as CSV and LaTeX."""
        table = pd.DataFrame(table)
        flat = table.reset_index(drop=not _has_labels(table)).rename(columns={"index": ""})
        flat = flat.assign(data=MADE_UP) if self.made_up else flat
        write_sheet(flat, self.path("tables", f"{name}.csv"))
        with replacing(self.path("tables", f"{name}.tex")) as scratch:
            style = flat.head(500).style.hide().format(precision=3, na_rep="", escape="latex")
            latex = style.format_index(escape="latex", axis=1).to_latex(hrules=True)
            scratch.write_text(latex.translate(str.maketrans(LATEX)), "utf-8")
        shown = table_html(table.head(rows or len(table)))
        display(HTML(f'<p><i>{self._labelled(caption)}</i></p><div style="overflow-x:auto">{shown}</div>'))

    def results(self, name: str, table: pd.DataFrame) -> None:
        """Save rows for the run's merged `name`.csv."""
        write_sheet(table.drop(columns="reason", errors="ignore").round(6), self.path("results", f"{name}.csv"))

    def figure(self, name: str, figure: Figure, description: str) -> None:
        """Show a figure with its description, which is also its alt text, and save it as PNG and PDF."""
        if self.made_up:
            figure.suptitle(MADE_UP, x=0.99, ha="right", fontsize=9, color="0.35")
        figure.savefig(png := io.BytesIO(), format="png", dpi=110, metadata={"Software": None})
        figure.set_layout_engine("none")  # the PNG has settled the layout
        with replacing(self.path("figures", f"{name}.png")) as scratch:
            scratch.write_bytes(png.getvalue())
        with replacing(self.path("figures", f"{name}.pdf")) as scratch:
            figure.savefig(scratch, metadata={"CreationDate": None})
        plt.close(figure)
        bundle = {"image/png": png.getvalue(), "text/plain": description}
        display(bundle, raw=True, metadata={"image/png": {"alt": description}})
        display(HTML(f"<p><i>{escape(description, quote=False)}</i></p>"))


LATEX = {"−": "$-$", "λ": r"$\lambda$", "α": r"$\alpha$", "ρ": r"$\rho$", "→": r"$\to$", "×": r"$\times$"}
