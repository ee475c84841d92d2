"""The corpus readers, the paper's graph and the clue solver."""

import gzip

import numpy as np
import pandas as pd
import peers
import pytest

import wa_helpers as wa
from wa_helpers.cache import fingerprint
from wa_helpers.data.catalogue import locate
from wa_helpers.evaluation import clues as task
from wa_helpers.models import clue_evidence, clue_solver
from wa_helpers.models.cooccurrence import FORMULAS
from wa_helpers.models.tagger import Tagger

TEXT = "The black cats swim with a dog's ball. Mice and the dog!\n"
ROWS = [
    [
        ("The", "the", "DET", "AT0"),
        ("black", "black", "ADJ", "AJ0"),
        ("cats", "cat", "NOUN", "NN2"),
        ("swim", "swim", "VERB", "VVB-NN1"),
        ("dog", "dog", "NOUN", "NN1-VVB"),
        ("ball", "ball", "NOUN", "NN1"),
    ],
    [("Mice", "mouse", "NOUN", "NN2"), ("five", "five", "NUM", "CRD"), ("dog", "dog", "NOUN", "NN1")],
]
CORPORA = {
    "plain.txt": TEXT,
    "wrapped.txt": "\ufeff" + TEXT.replace(" with ", "\r\nwith ").replace("'", "’"),
    "plain.gz": gzip.compress(TEXT.encode()),
    "wiki": f'<doc id="1" url="x" title="Piano">\n{TEXT}formula_1\n</doc>\n',
    "tei.xml": '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><p>piano music</p></teiHeader>'
    "<text><p>The <hi>black</hi> cats swim with a dog's ball</p><p>Mice &amp; the dog</p></text></TEI>",
    "bnc.xml": "<bncDoc><teiHeader>piano music</teiHeader>"
    + "".join(
        "<s>"
        + "".join(f'<w c5="{c5}" hw="{lemma}" pos="ADJ">{form} </w>' for form, lemma, _, c5 in row)
        + "<c>.</c></s>"
        for row in ROWS
    )
    + "</bncDoc>",
    "ud.conllu": "\n".join(
        "# text\n"
        + "".join(f"{at}\t{form}\t{lemma}\t{tag}" + "\t_" * 6 + "\n" for at, (form, lemma, tag, _) in enumerate(row, 1))
        for row in ROWS
    ),
}


def edges(graph):
    return {tuple(sorted((graph.words[a], graph.words[b]))): int(n) for (a, b), n in graph.edges.todok().items()}


@pytest.mark.parametrize("block", [1 << 22, 150])
@pytest.mark.parametrize("name", CORPORA)
def test_every_format_gives_the_same_graph(write, wordnet, name, block, monkeypatch, tmp_path):
    monkeypatch.setattr("wa_helpers.data.corpus.BLOCK_BYTES", block)
    monkeypatch.setenv("WA_CACHE", str(tmp_path / "cache"))
    graph = wa.read_corpus(write(name, CORPORA[name]), wordnet).graph
    assert edges(graph) == dict.fromkeys([("black", "cat"), ("cat", "dog"), ("ball", "dog"), ("dog", "mouse")], 1)
    assert (graph.words[0], graph.weights[0]) == ("dog", 2)


@pytest.mark.parametrize(
    "content, message",
    [
        ("<TEI><p>cat</TEI>", "line 1: .*XML"),
        ("a\né".encode("cp1252"), "line 2"),
        ("", "fewer than two"),
        (CORPORA["ud.conllu"] + "4\tx\n", "line 13"),
    ],
)
def test_bad_corpora_are_named(write, content, message):
    with pytest.raises(wa.DataError, match=f"bad.*{message}"):
        wa.read_corpus(write("bad", content), None)


def test_an_encoding_applies_to_the_users_files_alone(write):
    graph = wa.read_corpus(["toy-corpus", write("mine.txt", "café crème".encode("utf-16"))], None, "utf-16").graph
    assert graph.search(["café"], "Σ e") == ["crème"] and "piano" in graph


@pytest.fixture(scope="module")
def corpus(wordnet):
    return wa.read_corpus("toy-corpus", wordnet)


@pytest.fixture(scope="module")
def items(other_norms):
    return task.clue_items(other_norms)


def test_graph_and_search_match_networkx(wordnet, items, monkeypatch, tmp_path):
    monkeypatch.setattr("wa_helpers.data.corpus.BLOCK_BYTES", 5000)
    monkeypatch.setattr("wa_helpers.models.cooccurrence.BATCH", 3000)
    monkeypatch.setenv("WA_CACHE", str(tmp_path))
    graph, tagger = wa.read_corpus("toy-corpus", wordnet).graph, Tagger(wordnet)
    lines = locate("toy-corpus")[0].read_text().lower().replace(".", "").splitlines()
    network = peers.networkx_graph(
        [[lemma for lemma, tag in map(tagger.tag, line.split()) if tag in "na"] for line in lines]
    )
    assert edges(graph) == {tuple(sorted(pair)): n for *pair, n in network.edges(data="weight")}
    for formula in FORMULAS:
        for clues in [*items.clues[:40], ("cat",), ("unknown",)]:
            assert graph.search(clues, formula) == peers.networkx_search(network, clues, formula)


def test_items_take_the_strongest_responses_in_file_order():
    rows = [
        (cue, word, count)
        for cue in ["p", "q", "r", "s t"]
        for word, count in zip([cue, *"zyxwvu"], [9, 1, 5, 1, 1, 1, 1], strict=True)
    ]
    items = task.clue_items(wa.load_norms(pd.DataFrame(rows, columns=["cue", "response", "count"])))
    assert sorted(items.target) == ["p", "q", "r"] and set(items.clues) == {tuple("yzxwv")}
    assert sorted(items.split) == ["dev", "test", "train"]


def test_a_users_targets_leave_training(items, other_norms):
    mine = items[items.split == "train"].head(5)[["target", "clues"]]
    joined = task.clue_items(other_norms, mine)
    assert set(joined.split[joined.target.isin(mine.target)]) == {"user"}


def test_the_solver_beats_the_graph_and_names_unknown_clues(corpus, wordnet, vectors, norms, other_norms, items):
    solvers = task.headline_solvers(task.fair_evidence(other_norms, corpus, wordnet, vectors, [norms]), items)
    accuracy = task.rank_summary(
        task.method_ranks(corpus.graph, "Σ e", solvers, items[items.split != "train"])
    ).accuracy
    assert accuracy["corpus+vectors+usf"] > accuracy["graph"]
    solver = solvers["corpus"]
    assert solver.unknown(["Gin", "qqq"]) == ["qqq"] and solver.answers([["qqq"]]) == [[]]
    assert list(solver.solve(["gin", "qqq", "beer"]).index) == solver.answers([["gin", "beer"]])[0][:5]
    rows = clue_solver.clue_rows(solver.evidence, [items.clues[0]])
    every = np.setdiff1d(range(len(solver.evidence.words)), rows)[None]
    scores = (
        clue_solver.features(solver.evidence, rows, every, False)[0] @ solver.broad
        + np.log(clue_solver._rival_chances(solver.evidence))[every[0]]
    )
    assert (
        clue_solver.shortlist(solver.evidence, solver.broad, rows)[0, :10].tolist()
        == every[0, np.argsort(-scores)[:10]].tolist()
    )


def test_nothing_made_from_the_answers_is_evidence(corpus, wordnet, vectors, norms, other_norms, items, monkeypatch):
    monkeypatch.setattr(clue_evidence, "COMMON_WORDS", 200)

    def evidence(space=vectors, helpers=(norms,)):
        return task.fair_evidence(other_norms, corpus, wordnet, space, helpers)

    fair = fingerprint(evidence())
    assert fingerprint(evidence(vectors.subset(vectors.words[:200]))) == fair  # later rows were chosen with `eat`
    assert fingerprint(evidence(helpers=[norms, other_norms.head(500).copy()])) == fair
    assert fingerprint(evidence(helpers=[norms.head(500)])) != fair
    with pytest.raises(wa.DataError, match="knows the answers"):
        evidence(wa.fuse(vectors, other_norms, None))
    scrambled = items.assign(target=items.target.where(items.split == "train", "cat"))
    assert np.array_equal(task.fitted_solver(evidence(), scrambled).fine, task.fitted_solver(evidence(), items).fine)


def test_every_item_counts():
    summary = task.rank_summary(pd.DataFrame({"m": task.target_ranks("abcd", [["a"], ["x", "b"], [], ["dd"]])}))
    assert summary.loc["m", ["n", "accuracy", "top10", "mrr"]].tolist() == [4, 0.25, 0.5, 0.375]
