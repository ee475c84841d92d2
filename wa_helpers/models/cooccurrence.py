"""Counting a corpus: the graph paper's graph, and the richer counts that the clue solver uses."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse
from tqdm.auto import tqdm

from ..cache import cached
from ..data.catalogue import encoding_of, locate
from ..data.corpus import STOP, read_passages, tokenise
from ..data.wordnet import WordNet
from ..errors import DataError
from ..folders import Source
from ..methods.association import count_pairs, smoothed_ppmi
from ..methods.lowrank import embed, unit_sparse_rows
from ..methods.parallel import map_stream
from ..space import fold
from .tagger import STOP_WORDS, Tagger, is_word

MAX_FORMS = 60_000  # the solver's candidates are the corpus's commonest word forms
WINDOW = 10  # content words on each side
CONTEXTS = 8_000  # lemmas that serve as the columns of the topic vectors
BATCH = 2_000_000  # tokens counted at a time

# Reconstructions of W_t, whose formula our copy of the paper lacks. e has a row per clue and a column per candidate;
# wc and wt are the clues' and candidates' node weights, and a is the candidate's power of ten.
FORMULAS: dict[str, Callable[..., np.ndarray]] = {
    "Σ e": lambda e, wc, wt, a: e.sum(axis=0),
    "Σ e / wt": lambda e, wc, wt, a: e.sum(axis=0) / wt,
    "Σ e / a": lambda e, wc, wt, a: e.sum(axis=0) / a,
    "Σ (e / wc) / a": lambda e, wc, wt, a: (e / wc).sum(axis=0) / a,
    "Σ (e / wc) / 10^a": lambda e, wc, wt, a: (e / wc).sum(axis=0) / 10**a,
    "Σ (e / wc) / √wt": lambda e, wc, wt, a: (e / wc).sum(axis=0) / np.sqrt(wt),
    "(Π e)^(1/C) / a": lambda e, wc, wt, a: e.prod(axis=0) ** (1 / len(e)) / a,
    "(Π e)^(1/C) / √wt": lambda e, wc, wt, a: e.prod(axis=0) ** (1 / len(e)) / np.sqrt(wt),
}


@dataclass
class CooccurrenceGraph:
    """The paper's undirected graph of noun and adjective lemmas, commonest first."""

    words: list[str]
    weights: np.ndarray  # how often each word occurs
    edges: sparse.csr_array  # how often two words are direct neighbours; symmetric

    @cached_property
    def _index(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def __contains__(self, word: str) -> bool:
        return fold(word) in self._index

    def node(self, word: str) -> int:
        return self._index[fold(word)]

    def common_neighbours(self, clues: Sequence[str]) -> tuple[list[int], np.ndarray, np.ndarray]:
        """The clues that are nodes, the nodes that neighbour them all, and the weights of the edges between."""
        starts, targets = self.edges.indptr, self.edges.indices
        nodes = [self._index[clue] for clue in dict.fromkeys(map(fold, clues)) if clue in self._index]
        nodes.sort(key=lambda node: starts[node + 1] - starts[node])  # the shortest list first keeps the rest cheap
        if not nodes:
            return nodes, np.empty(0, int), np.empty((0, 0))
        lists = [targets[starts[node] : starts[node + 1]] for node in nodes]
        common, places = lists[0], [np.arange(len(lists[0]))]
        for others in lists[1:]:
            at = others.searchsorted(common)
            (found,) = (others.take(at, mode="clip") == common).nonzero()
            common, places = common[found], [each[found] for each in (*places, at)]
        return nodes, common, self.edges.data[starts[nodes, None] + np.array(places)].astype(float)

    def search(self, clues: Sequence[str], formula: str, k: int = 100) -> list[str]:
        """The clues' common neighbours, best first by one of the `FORMULAS`. Ties go to the commoner word."""
        nodes, common, edges = self.common_neighbours(clues)
        if not len(common):
            return []
        weights = self.weights[common]
        scores = FORMULAS[formula](edges, self.weights[nodes, None], weights, np.maximum(np.ceil(np.log10(weights)), 1))
        return [self.words[node] for node in common[np.argsort(-scores, kind="stable")[:k]].tolist()]


@dataclass
class Corpus:
    """What is kept of a corpus. `by_form` and `by_lemma` are matrices of evidence: a row per clue."""

    size: int  # words read
    graph: CooccurrenceGraph
    forms: pd.DataFrame  # form, lemma, tag, count; commonest first
    by_form: dict[str, sparse.csr_array]
    by_lemma: dict[str, sparse.csr_array]  # lemmas are numbered in the order in which `forms` first has them
    topics: np.ndarray  # a unit vector for each lemma


def read_corpus(sources: Source | Sequence[Source], wordnet: WordNet | None, encoding: str = "utf-8") -> Corpus:
    """Count catalogue corpora, files or folders. Untagged text is tagged from `wordnet`."""
    sources = sources if isinstance(sources, list | tuple) else [sources]  # type: ignore[list-item]
    files = [(path, encoding_of(source, encoding)) for source in sources for path in locate(source)]
    size, graph, *rest = _count(files, wordnet)
    return Corpus(size, CooccurrenceGraph(*graph), *rest)


def _spool(files: list[tuple[Path, str]], file: IO[bytes]) -> tuple[list[str], np.ndarray]:
    """Write the text to `file` as token numbers, and return the tokens with their counts."""
    numbers, counts = {STOP: 0}, np.zeros(1, np.int64)
    passages = (
        passage
        for path, encoding in tqdm(files, "Reading", leave=False, delay=1)
        for passage in read_passages(path, encoding)
    )
    for tokens, text in map_stream(tokenise, passages):
        text = np.array([numbers.setdefault(token, len(numbers)) for token in tokens], np.int32)[text]
        file.write(text.data)
        counts = np.pad(counts, (0, len(numbers) - len(counts))) + np.bincount(text, minlength=len(numbers))
    pa.default_memory_pool().release_unused()
    return list(numbers), counts


def _batches(file: IO[bytes]) -> Iterator[np.ndarray]:
    """The spooled text in runs of whole sentences."""
    file.seek(0)
    rest = np.empty(0, np.int32)
    while data := file.read(4 * BATCH):
        text = np.concatenate([rest, np.frombuffer(data, np.int32)])
        text, rest = np.split(text, [len(text) - (text[::-1] == 0).argmax()])
        yield text


def neighbour_counts(nodes: np.ndarray, n: int, reach: int = 1) -> sparse.csr_array:
    """The upper triangle of how often two nodes stand within `reach` places. A −1 matches nothing."""
    before, after = (
        np.concatenate(side) for side in zip(*((nodes[:-k], nodes[k:]) for k in range(1, reach + 1)), strict=True)
    )
    return count_pairs(np.minimum(before, after), np.maximum(before, after), n)


def _by_frequency(words: pd.Series, counts: pd.Series) -> pd.Series:
    return counts.groupby(words).sum().sort_values(ascending=False, kind="stable")


@cached
def _count(files: list[tuple[Path, str]], wordnet: WordNet | None) -> list[Any]:
    with tempfile.TemporaryFile() as file:  # the text waits on disk, so memory follows the counts alone
        names, counts = _spool(files, file)
        tokens = Tagger(wordnet).table(names).assign(count=counts)
        words = tokens[tokens.form.map(is_word)]
        content = words[~words.form.isin(STOP_WORDS)]
        in_graph = content[content.tag.isin(["n", "a"])]
        if len(nodes := _by_frequency(in_graph.lemma, in_graph["count"])) < 2:
            raise DataError(f"{files[0][0].name}: the corpus has fewer than two different nouns and adjectives.")
        usual = words.sort_values(["count", "lemma", "tag"], ascending=False).drop_duplicates("form")
        forms = (
            _by_frequency(words.form, words["count"]).head(MAX_FORMS).reset_index().merge(usual.drop(columns="count"))
        )
        lemma_of, lemmas = pd.factorize(forms.lemma)

        # For each token: its node, its form and its lemma, or −1.
        node = np.where(tokens.index.isin(in_graph.index), nodes.index.get_indexer(tokens.lemma), -1).astype(np.int32)
        form = pd.Index(forms.form).get_indexer(tokens.form).astype(np.int32)
        lemma = np.where(tokens.index.isin(content.index) & (form >= 0), lemma_of[form], -1).astype(np.int32)
        joins = tokens.form.isin(["and", "or", "nor"]).to_numpy()
        jobs: dict[str, Callable[[np.ndarray], sparse.csr_array]] = {
            "window": lambda text: neighbour_counts(lemma[text[lemma[text] >= 0]], len(lemmas), WINDOW),
            "near": lambda text: neighbour_counts(form[text[lemma[text] >= 0]], len(forms), 2),
            "graph": lambda text: neighbour_counts(node[text[(node[text] >= 0) | (text == 0)]], len(nodes)),
            "next": lambda text: count_pairs(form[text[:-1]], form[text[1:]], len(forms)),
            "and": lambda text: count_pairs(
                np.where(joins[text[1:-1]], form[text[:-2]], -1), form[text[2:]], len(forms)
            ),
        }
        totals: dict[str, Any] = dict.fromkeys(jobs, 0)

        def add(name: str, text: np.ndarray) -> None:
            totals[name] = totals[name] + jobs[name](text)

        for text in tqdm(_batches(file), "Counting", -(-int(counts.sum()) // BATCH), leave=False, delay=1):
            list(map_stream(partial(add, text=text), jobs))
    graph = [nodes.index.tolist(), nodes.to_numpy(), _both_ways(totals.pop("graph"))]
    return [int(counts[1:].sum()), graph, forms, *_evidence(totals)]


def _both_ways(counts: sparse.csr_array, least: int = 1) -> sparse.csr_array:
    counts.data[counts.data < least] = 0
    counts.eliminate_zeros()
    return counts + counts.T


def _evidence(totals: dict[str, sparse.csr_array]) -> tuple[dict[str, Any], dict[str, Any], np.ndarray]:
    window = smoothed_ppmi(_both_ways(totals.pop("window"), least=2))
    contexts = unit_sparse_rows(window[:, :CONTEXTS])
    topics = embed(contexts, 300, 0.25, contexts[:CONTEXTS].toarray())
    by_form = {
        "next count": totals["next"].astype(np.float32).log1p(),
        "next": smoothed_ppmi(totals["next"]),
        "and": smoothed_ppmi(_both_ways(totals["and"])),
        "near": smoothed_ppmi(_both_ways(totals.pop("near"), least=2)),
    }
    return by_form, {"window": window}, topics
