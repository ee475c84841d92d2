"""The paper's models, fusion, and scoring."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import peers
import pytest
from gensim.models import KeyedVectors

import wa_helpers as wa
from wa_helpers.data.benchmarks import load_benchmarks
from wa_helpers.evaluation.development import word_pairs
from wa_helpers.evaluation.scores import score_models, score_paper_models
from wa_helpers.models.graph import Router, hybrid_edges, hybrid_lengths
from wa_helpers.models.paper import Builder
from wa_helpers.study.score_tables import score_grid, verdicts


def test_all_eleven_match_a_plain_implementation(vectors, norms):
    graph, tests = wa.association_graph(vectors, norms), load_benchmarks("toy")
    for name, matrix in peers.paper_models(graph.space.matrix.astype(float), graph.counts.toarray()):
        model = wa.build(name, vectors, norms)
        np.testing.assert_allclose(model.matrix, matrix, atol=2e-4, err_msg=name)
        if name != "Counts-I":  # its many exact ties are broken by rounding
            np.testing.assert_allclose(
                wa.evaluate(model, "toy").score, peers.plain_scores(matrix, graph.words, tests), atol=1e-3
            )


def test_equation_7_and_its_floor():
    space = wa.WordSpace("abc", [[0], [1], [5]])
    graph = wa.association_graph(
        space,
        wa.load_norms(pd.DataFrame({"cue": list("aabc"), "response": list("bcab"), "count": [3, 1, 2, 0.0]})),
        True,
    )
    lengths = hybrid_lengths(hybrid_edges(space.matrix, graph.counts, 1), 0.5).toarray()
    np.testing.assert_allclose(lengths, [[0, 0.5 * 0.25, 0.5 * 0.75 * 5], [0.5 * 0.01, 0, 0], [0, 4, 0]])
    with pytest.raises(wa.DataError, match="'cat' is not in"):
        Router(graph).route("cat", "a")


def test_a_route_is_as_long_as_the_shortest_path(vectors, norms):
    graph = wa.association_graph(vectors, norms)
    steps, paths = Router(graph).route("dog", "piano", 0.8), wa.shortest_paths(Builder(graph, 0.8).lengths(0))
    assert (steps["from"].iloc[0], steps["to"].iloc[-1]) == ("dog", "piano")
    assert steps.length.sum() == pytest.approx(paths[graph.space.row("dog"), graph.space.row("piano")])


@pytest.mark.parametrize(
    "name, settings, message", [("GRsbu", {}, "GRsub"), ("SP", {"lam": 0}, "lam"), ("RW", {"alpha": 1}, "alpha")]
)
def test_bad_settings_are_named(vectors, norms, name, settings, message):
    with pytest.raises(wa.DataError, match=message):
        wa.build(name, vectors, norms, **settings)


def test_only_square_models_are_refused_when_memory_is_short(vectors, norms, monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=60_000))
    with pytest.raises(wa.DataError, match="about 100 words would fit"):
        wa.build("SP", vectors, norms)
    assert all(len(wa.build(name, vectors, norms)) > 200 for name in ["GR", "GRHF", "GRSP", "GRsub"])


def test_protocols_differ_in_their_candidates():
    space = wa.WordSpace(["a", "b", "c", "d", "rival"], [[1, 0, 0], [1, 1, 0], [1, 0, 1], [1, 1, 0.5], [1, 1, 1]])
    question = pd.DataFrame([list("abcd")], columns=list("abcd"))
    assert [wa.evaluate(space, question, protocol).score[0] for protocol in ["paper", "standard"]] == [1, 0]
    assert wa.evaluate(space, question, vocabulary=list("abcd")).score[0] == 1
    assert wa.evaluate(space, question.assign(d="x/rival")).score[0] == 1


def test_what_cannot_be_scored_has_a_reason(vectors):
    flat = pd.DataFrame({"word1": ["cat", "dog", "sun"], "word2": "bank", "score": 5.0})
    table = wa.evaluate(vectors, {"flat": flat, "foreign": pd.DataFrame([list("wxyz")], columns=list("abcd"))})
    assert table.score.isna().all() and table.n.tolist() == [3, 0]
    assert table.reason.tolist() == ["people give every pair the same score", "no question is covered"]


def test_models_in_one_table_share_items_and_resamples(vectors):
    twin = wa.WordSpace(vectors.words, 2 * vectors.matrix, "twin")
    assert score_models([vectors, twin], "toy", ["full"]).difference("twin", vectors.name, protocol="full") == (0, 0, 0)
    with pytest.raises(wa.DataError, match="is not in"):
        score_models([vectors, vectors.subset(vectors.words[5:])], "toy", ["full"])


def test_triads_join_the_table_and_the_published_means(vectors, norms, write):
    graph, toy = wa.association_graph(vectors, norms), wa.load_pairs("toy-similarity")
    triads = write("t.csv", "cat,dog,bank,.8,.1,.1\nking,queen,salt,.9,.05,.05\n")
    without, given = (
        score_grid(score_paper_models(graph, load_benchmarks({"men": toy}, path), ["GloVe"]), "paper", True)
        for path in (None, triads)
    )
    assert (without.n["remote-triads", "ours"], without.GloVe["mean similarity", "published"]) == ("absent", ".743")
    assert given.n["remote-triads", "ours"] == "6" and given.GloVe["mean similarity", "published"] in (".549", ".550")


def test_verdicts():
    spread = np.r_[0, np.linspace(-1, 1, 1000)]
    assert verdicts({"a": spread + 2, "b": spread - 2, "c": spread + 0.5}).verdict.tolist() == [
        "holds",
        "does not hold",
        "too close to call",
    ]


@pytest.mark.parametrize("name", ["v.txt", "v.bin", "v.txt.gz"])
def test_gensim_opens_what_we_save(tmp_path, name):
    space = wa.WordSpace(["ice cream", "naïve", "New\xa0York"], np.random.default_rng(0).normal(size=(3, 7)))
    space.save(tmp_path / name)
    theirs, ours = (
        KeyedVectors.load_word2vec_format(str(tmp_path / name), binary="bin" in name),
        wa.load_vectors(tmp_path / name),
    )
    assert theirs.index_to_key == ours.words == ["ice_cream", "naïve", "New_York"]
    assert np.array_equal(theirs.vectors, space.matrix) and np.array_equal(ours.matrix, space.matrix)
    assert theirs.similarity("ice_cream", "naïve") == pytest.approx(ours.similarity("ice cream", "naïve"), abs=1e-6)


@pytest.mark.parametrize("dictionary", ["toy-wordnet", None])
def test_fusing_covers_every_word_and_helps(vectors, norms, other_norms, dictionary):
    fused = wa.fuse(vectors, [norms, other_norms], dictionary)
    assert fused.words == vectors.words and fused.matrix.shape[1] <= 512
    np.testing.assert_allclose(np.linalg.norm(fused.matrix, axis=1), 1, atol=1e-4)
    assert wa.evaluate(fused, "toy").score[:2].mean() > wa.evaluate(vectors, "toy").score[:2].mean()


def test_the_similarity_focus_parts_opposites(vectors, norms, wordnet):
    general, alike = (wa.fuse(vectors, norms, wordnet, focus) for focus in ["general", "similarity"])
    assert alike.similarity("hot", "cold") < general.similarity("hot", "cold") < alike.similarity("hot", "warm")


def test_fusing_wide_cased_vectors(vectors, norms):
    wide = wa.WordSpace(
        [word.title() for word in vectors.words] + [f"w{at}" for at in range(500)],
        np.random.default_rng(0).normal(size=(len(vectors) + 500, 600)),
    )
    fused = wa.fuse(wide, norms, None)
    assert (
        fused.matrix.shape == (len(wide), 512)
        and fused.similarity("King", "Queen") > wide.similarity("King", "Queen") + 0.2
    )


def test_word_pairs_ignore_order_and_split_answers():
    first, second = word_pairs(pd.DataFrame([["b", "a", "c", "z/a"]], columns=list("abcd")))
    assert (first.tolist(), second.tolist()) == (["a b"], ["c z", "a c"])
