"""Checks for the notebooks' exercises. A check never raises, so an unsolved notebook still runs to its end."""

from collections.abc import Callable
from html import escape
from typing import Any

import numpy as np
from IPython.display import HTML, display


def _agrees(answer: Any, expected: Any) -> bool:
    answer, expected = np.asarray(answer), np.asarray(expected)
    if answer.shape != expected.shape:
        return False
    if answer.dtype.kind in "iuf" and expected.dtype.kind in "iuf":
        return bool(np.allclose(answer, expected, rtol=1e-4, atol=1e-5))
    return bool((answer == expected).all())


def check(attempt: Callable[[], Any], expected: Any, hint: str) -> None:
    """Call `attempt`, and say whether it gave the expected answer; if not, show the hint."""
    try:
        answer = attempt()
        passed = _agrees(answer, expected)
        message = "✓ Correct." if passed else f"✗ Not yet: that gives {str(answer)[:200]}."
    except NotImplementedError:
        passed, message = False, "✗ Not solved yet."
    except Exception as error:
        passed, message = False, f"✗ That raises {type(error).__name__}: {error}."
    display(HTML(f"<p>{escape(message if passed else f'{message} Hint: {hint}', quote=False)}</p>"))
