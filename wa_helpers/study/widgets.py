"""Explorers. Each also carries its default view as plain HTML, for headless runs, the site and GitHub."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets as ui
import numpy as np
import pandas as pd
from IPython.display import display

from ..errors import DataError
from ..models.clue_solver import ClueSolver
from ..models.graph import Router
from ..space import WordSpace, fold
from .figures import BLUE, EDGES, RED
from .report import table_html, table_of_lists


class Explorer:
    """Controls above a view, which `render` redraws as HTML from the controls' values whenever one changes."""

    def __init__(self, render: Callable[..., str], *controls: Any) -> None:
        self.render, self.controls, self.view = render, controls, ui.HTML()
        self.view.add_class("jp-RenderedHTMLCommon")  # so that tables look as they do in other outputs
        for control in controls:
            control.style.description_width = "initial"
            control.observe(self.update, "value")
        self.update()

    def update(self, _change: Any = None) -> None:
        try:
            self.view.value = self.render(*(control.value for control in self.controls))
        except DataError as error:
            self.view.value = f"<p>{escape(str(error))}</p>"

    def _ipython_display_(self) -> None:
        box = ui.VBox([ui.HBox(self.controls, layout={"flex_flow": "row wrap"}), self.view])
        settings = "; ".join(
            f"{control.description} = {control.value}" for control in self.controls if control.value != ""
        )
        note = f"<p><i>Explorer ({escape(settings)}). Run this notebook in JupyterLab to change it.</i></p>"
        display(box._repr_mimebundle_() | {"text/plain": "Explorer", "text/html": note + self.view.value}, raw=True)


def _text(description: str, value: str, width: str = "14em") -> Any:
    return ui.Text(value, description=description, layout={"width": width})


def explore_neighbours(models: Sequence[WordSpace], word: str) -> Explorer:
    """Type a word, and compare its neighbours across models."""

    def render(word: str) -> str:
        knowing = [model for model in models if word in model] or [max(models, key=len)]
        lacking = ", ".join(model.name for model in models if model not in knowing)
        table = table_html(table_of_lists({model.name: model.neighbours(word, 40) for model in knowing}, 8))
        return table + f"<p>Not in {escape(lacking)}.</p>" * bool(lacking)

    return Explorer(render, _text("word", word))


def explore_analogy(models: Sequence[WordSpace], a: str, b: str, c: str) -> Explorer:
    """Try an analogy under both forms of 3CosMul."""

    def render(*words: str) -> str:
        a, b, c = words
        forms = {"raw": False, "shifted": True}
        lists = {
            f"{m.name}, {form}": m.analogies(a, b, c, 40, shifted) for m in models for form, shifted in forms.items()
        }
        return table_html(table_of_lists(lists, 5))

    return Explorer(render, _text("a", a), _text("is to b", b), _text("as c", c))


def explore_route(router: Router, start: str, end: str, lam: float) -> Explorer:
    """Type two words, and watch the route between them change with λ."""

    def render(start: str, end: str, lam: float) -> str:
        steps, html = router.route(start, end, lam), f"<b>{escape(start)}</b>"
        for step in steps.itertuples():
            colour, line = EDGES[step.edge]
            style = f"margin:0 0.8em;font-size:85%;border-bottom:2px {line} {colour}"
            html += f' <span style="{style}">{step.edge} {step.length:.2f} →</span> '
            html += f"<b>{escape(step.to)}</b>"
        return f'<p style="line-height:2">{html}</p><p>Total length {steps.length.sum():.2f}</p>'

    slider = ui.FloatSlider(lam, min=min(0.05, lam), max=1, step=0.05, description="λ")
    return Explorer(render, _text("from", start), _text("to", end), slider)


def explore_plane(words: Sequence[str], history: Sequence[np.ndarray]) -> Explorer:
    """Step through retrofitting: `history[k]` holds the points in the plane after k sweeps."""
    low, span = history[0].min(axis=0), np.ptp(history[0], axis=0)
    pixels = [np.rint((points - low) / span * [300, -180] + [40, 210]).astype(int) for points in history]

    def render(sweep: int) -> str:
        marks = ""
        for at, word in enumerate(words):
            (x0, y0), (x, y) = pixels[0][at], pixels[sweep][at]
            trail = " ".join(f"{points[at, 0]},{points[at, 1]}" for points in pixels[: sweep + 1])
            marks += f'<circle cx="{x0}" cy="{y0}" r="4" fill="none" stroke="{BLUE}"/>'
            marks += (
                f'<polyline points="{trail}" fill="none" stroke="grey"/><circle cx="{x}" cy="{y}" r="5" fill="{RED}"/>'
            )
            marks += f'<text x="{x + 8}" y="{y - 8}" fill="currentColor">{escape(word)}</text>'
        moved = np.abs(history[sweep] - history[max(sweep - 1, 0)]).max()
        plane = f'<svg width="420" height="230" role="img" aria-label="The words after {sweep} sweeps">{marks}</svg>'
        return f"{plane}<p>Sweep {sweep}: the largest move was {moved:.3f}. Rings mark the starting points.</p>"

    return Explorer(render, ui.IntSlider(1, min=0, max=len(history) - 1, description="sweep"))


def explore_clues(solver: ClueSolver, clues: str) -> Explorer:
    """Type any clues, and see the solver's answers with its evidence."""

    def render(text: str) -> str:
        clues = text.replace(",", " ").split()
        unknown = ", ".join(solver.unknown(clues))
        note = f"<p>Not in the corpus: {escape(unknown)}.{escape(solver.spellings(clues))}</p>" if unknown else ""
        return table_html(solver.solve(clues)) + note

    return Explorer(render, _text("clues", clues, "32em"))


def play_clues(solver: ClueSolver, items: pd.DataFrame) -> Explorer:
    """The five-clue game: type a guess and press Enter, and the solver shows its own."""
    guess, number = _text("your guess", ""), ui.BoundedIntText(1, min=1, max=len(items), description="round")
    guess.continuous_update = False
    number.observe(lambda _: setattr(guess, "value", ""), "value")
    played: dict[int, tuple[bool, bool]] = {}

    def render(round_: int, yours: str) -> str:
        target, clues = items.target.iloc[round_ - 1], items.clues.iloc[round_ - 1]
        html = f"<p>Which word made people say <b>{escape(', '.join(clues))}</b>?</p>"
        if yours.strip():
            theirs = next(iter(solver.answers([clues])[0]), "nothing")
            played.setdefault(round_, (fold(yours) == target, theirs == target))  # only a first guess counts
            html += (
                f"<p>It was <b>{escape(target)}</b>. You said {escape(yours)}; the solver said {escape(theirs)}.</p>"
            )
        you, it = (sum(result[side] for result in played.values()) for side in (0, 1))
        return f"{html}<p>Rounds played: {len(played)}. You {you}, solver {it}.</p>"

    return Explorer(render, number, guess)
