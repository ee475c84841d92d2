"""Predicting responses, the pair table and the priming list."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wa_helpers as wa
from wa_helpers.evaluation.associations import association_trial, cue_fold, lopsided_pairs
from wa_helpers.models.pair_table import strengths
from wa_helpers.models.paper import Builder
from wa_helpers.models.responses import Directed, Lookup


def table(text):
    return wa.load_norms(pd.DataFrame([row.split() for row in text.split(",")], columns=["cue", "response", "count"]))


def test_ranks_ties_and_unseen_pairs():
    lookup = Lookup(table("a b 5,a c 2,b a 3,c d 2"))
    scores = wa.evaluate_associations(lookup, table("a c 9,b d 7,b a 1"))
    # c comes second for a; for b, d is unseen and ties with c behind a.
    assert scores.loc["all", ["n", "median_rank", "top1", "top10"]].tolist() == [2, 2.25, 0, 1]
    assert scores.loc["unseen", ["n", "median_rank"]].tolist() == [1, 2.5]


def test_a_model_knows_its_training_data(vectors, norms, other_norms):
    held_out = cue_fold(norms.cue, 4) == 0
    model, partial = wa.build("GRHF", vectors, norms), wa.fuse(vectors, norms[~held_out], None)
    cases = [
        (model, norms.sample(frac=0.5, random_state=0)),
        (partial, norms),
        (model, other_norms),
        (partial, norms[held_out]),
        (vectors, norms),
    ]
    assert [wa.evaluate_associations(*case).training_data["all"] for case in cases] == [True, True, False, False, False]
    with pytest.raises(wa.DataError, match="answers that built it"):
        association_trial(
            Builder(wa.association_graph(vectors, norms)), vectors, None, norms[held_out], norms[~held_out]
        )


def test_the_directed_model_is_a_distribution_and_beats_cosines(vectors, norms, other_norms):
    graph, development = wa.association_graph(vectors, norms), cue_fold(other_norms.cue, 4) == 0
    model = Directed(graph, vectors, other_norms[development])
    assert model.responses("cat", 1000).sum() == pytest.approx(1, abs=1e-4)
    ours, cosine = (
        wa.evaluate_associations(each, other_norms[~development]).top1["all"] for each in (model, graph.space)
    )
    assert ours > cosine
    assert np.array(lopsided_pairs(table("a b 9,a c 1,b a 1,b z 9,c a 1,c z 9"), list("abc"))).T.tolist() == [[0, 1]]


def test_zero_is_not_never_measured():
    space = wa.WordSpace(["a", "b", "c", "d"], np.eye(4) + 1)
    rows = wa.pair_table([("A", "c"), ("a", "b"), ("zz", "a")], table("a b 1,b c 1,b a 3"), space)
    expected = [[0, np.nan, 0.25], [1, 0.75, 0], [np.nan, 0, np.nan]]
    np.testing.assert_array_equal(rows[["norms forward", "norms backward", "norms mediated"]], expected)
    assert rows.word1[0] == "A" and rows.loc[2, ["vectors cosine", "path length", "word1 frequency rank"]].isna().all()


@settings(max_examples=8)
@given(st.integers(0, 99), st.integers(20, 31))
def test_priming_lists_are_counterbalanced_and_clean(vectors, norms, other_norms, seed, n):
    lists = wa.priming_list([norms, other_norms], vectors, n, seed=seed)
    assert lists.equals(wa.priming_list([norms, other_norms], vectors, n, seed=seed))
    for _, part in lists.groupby("list"):
        assert len({*part.prime, *part.target}) == 2 * n and abs((part.condition == "related").sum() - n / 2) <= 1
    assert (lists.groupby("target").condition.nunique() == 2).all()
    assert lists.strength[lists.condition == "related"].between(0.2, 0.8).all()
    controls = lists[lists.condition == "unrelated"]
    assert (vectors.similarities(controls.prime, controls.target) <= 0.35).all()
    for each in (norms, other_norms):
        for a, b in [(controls.prime, controls.target), (controls.target, controls.prime)]:
            assert not (strengths(each, a, b) > 0).any(axis=None)


@pytest.mark.parametrize(
    "filters", [{"min_length": 8}, {"max_rank": 10}, {"min_strength": 0.79}, {"max_similarity": 0}]
)
def test_an_impossible_filter_is_named(vectors, norms, other_norms, filters):
    with pytest.raises(wa.DataError, match=f"Loosen {next(iter(filters))}"):
        wa.priming_list([norms, other_norms], vectors, 10, **filters)
