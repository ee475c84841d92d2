import numpy as np
import pytest

import wa_helpers as wa
from wa_helpers.evaluation import clues as task
from wa_helpers.models.graph import Router
from wa_helpers.study import widgets


@pytest.fixture(scope="module")
def game(vectors, norms, other_norms, wordnet):
    items = task.clue_items(other_norms)
    evidence = task.fair_evidence(other_norms, wa.read_corpus("toy-corpus", wordnet), wordnet, vectors, [norms])
    return task.fitted_solver(evidence, items), items


def test_typed_words_change_the_view_and_stay_text(vectors, norms, game):
    router = Router(wa.association_graph(vectors, norms))
    explorers = [
        widgets.explore_neighbours([vectors], "cat"),
        widgets.explore_analogy([vectors], "man", "king", "woman"),
        widgets.explore_route(router, "dog", "king", 0.3),
        widgets.explore_clues(game[0], "gin beer"),
    ]
    for explorer in explorers:
        before = explorer.view.value
        explorer.controls[0].value = " Piano"
        assert explorer.view.value != before and "is not in" not in explorer.view.value
        explorer.controls[0].value = "pianno"
        assert "Did you mean &#x27;piano" in explorer.view.value
        explorer.controls[0].value = "<img>"
        assert "<img>" not in explorer.view.value
        explorer.controls[0].value = ""
        assert explorer.view.value


def test_stepping_through_the_plane():
    explorer = widgets.explore_plane("ab", [np.array([[0.0, 0], [4, 4]]), np.array([[1.0, 1], [3, 3]])])
    assert "largest move was 1.000" in explorer.view.value
    explorer.controls[0].value = 0
    assert "largest move was 0.000" in explorer.view.value


def test_the_game_hides_the_answer_and_counts_first_guesses(game):
    explorer, targets = widgets.play_clues(*game), game[1].target
    number, guess = explorer.controls
    assert "It was" not in explorer.view.value
    guess.value = targets[0].upper()
    number.value = 2
    assert "It was" not in explorer.view.value and "Rounds played: 1. You 1" in explorer.view.value
    guess.value = "wrong"
    guess.value = targets[1]
    assert "Rounds played: 2. You 1" in explorer.view.value
