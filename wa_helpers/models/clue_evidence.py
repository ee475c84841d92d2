"""Everything that the clue solver knows about a clue and a candidate, in steps that each add one idea."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ..cache import cached
from ..data.vectors import COMMON_WORDS
from ..data.wordnet import WordNet
from ..methods.association import ppmi, row_normalise
from ..methods.lowrank import embed, unit_sparse_rows, whiten
from ..methods.parallel import map_blocks
from ..space import WordSpace, fold
from .cooccurrence import Corpus
from .graph import edge_matrix
from .lexicon import Lexicon, incidence


@dataclass
class Step:
    """Links score a (clue, candidate) pair, and traits describe a candidate alone."""

    name: str
    by_form: dict[str, sparse.csr_array] = field(default_factory=dict)  # a row per clue
    by_lemma: dict[str, sparse.csr_array] = field(default_factory=dict)
    vectors: dict[str, np.ndarray] = field(default_factory=dict)  # a unit row per form; the link is the cosine
    traits: dict[str, np.ndarray] = field(default_factory=dict)


@dataclass
class Evidence:
    words: list[str]  # the candidates
    lemma: np.ndarray  # each one's lemma, as a number
    steps: list[Step]

    @cached_property
    def _index(self) -> pd.Index:
        return pd.Index(self.words, object)

    def rows(self, words: Iterable[str]) -> np.ndarray:
        """Each word's number, or −1."""
        return self._index.get_indexer(pd.Index([fold(word) for word in words], object))

    def up_to(self, step: str) -> "Evidence":
        return Evidence(self.words, self.lemma, self.steps[: [each.name for each in self.steps].index(step) + 1])

    def merged(self, kind: str) -> dict[str, Any]:
        return {name: value for step in self.steps for name, value in getattr(step, kind).items()}


def gather_evidence(
    corpus: Corpus, wordnet: WordNet | None = None, vectors: WordSpace | None = None, norms: Sequence[pd.DataFrame] = ()
) -> Evidence:
    """The steps `soft`, `forms`, `strength` and `context`, then `wordnet`, `vectors` and `norms` where given."""
    forms, words = corpus.forms, corpus.forms.form.tolist()
    lemma, lemmas = pd.factorize(forms.lemma)
    counts, links, frequency = corpus.graph.edges, corpus.by_form, np.log(forms["count"].to_numpy())
    nodes = incidence(range(len(words)), pd.Index(corpus.graph.words).get_indexer(words), (len(words), counts.shape[0]))
    inflected = forms.form != forms.lemma
    shape = {"inflected": inflected, "length": forms.form.str.len().clip(0, 12)}
    shape |= {f"-{ending}": inflected & forms.form.str.endswith(ending) for ending in ("s", "ing", "ed")}
    shape |= {name: forms.tag == tag for tag, name in {"v": "verb", "a": "adjective", "other": "function word"}.items()}
    steps = [
        Step(
            "soft",
            {"graph edge": (nodes @ counts @ nodes.T).astype(np.float32).log1p()},
            traits={"frequency": frequency, "frequency²": (frequency - 7) ** 2, "in graph": nodes.sum(axis=1)},
        ),
        Step(
            "forms",
            _two_ways("comes after", "comes before", links["next count"]),
            {"same lemma": sparse.eye_array(len(lemmas), dtype=np.float32, format="csr")},
            traits=shape | {"lemma frequency": np.log(np.bincount(lemma, forms["count"]))[lemma]},
        ),
        Step("strength", _two_ways("PMI after", "PMI before", links["next"]) | {"X and Y": links["and"]}),
        Step(
            "context",
            {"nearby": links["near"]} | _two_ways("ends compound", "starts compound", _compounds(words)),
            {"same passage": corpus.by_lemma["window"]},
            *_space("topic", corpus.topics[lemma]),
        ),
    ]
    if wordnet:
        relations, meanings, tagged = _wordnet_links(wordnet, lemmas.tolist())
        steps.append(Step("wordnet", {}, relations, *_space("definition", meanings[lemma])))
        steps[-1].traits |= {"in WordNet": tagged[lemma] >= 0, "sense count": np.log1p(tagged[lemma].clip(0))}
    if vectors:
        # The catalogue's later rows were chosen by whether `eat` has the word, which would give its targets away.
        common = WordSpace(vectors.words[:COMMON_WORDS], vectors.matrix[:COMMON_WORDS])
        rows = common.rows(words)
        steps.append(Step("vectors", {}, {}, *_space("vector", whiten(common.matrix)[rows] * (rows >= 0)[:, None])))
        steps[-1].traits["vector rank"] = np.log(np.where(rows >= 0, rows + 50, 2 * len(common)))
    if len(norms):
        steps.append(_norms_step(norms, words, lemma))
    for step in steps:
        step.traits = {name: np.asarray(values, np.float32) for name, values in step.traits.items()}
    return Evidence(words, lemma, steps)


def _two_ways(forward: str, backward: str, matrix: Any) -> dict[str, sparse.csr_array]:
    return {
        forward: matrix.tocsr().astype(np.float32, copy=False),
        backward: matrix.T.tocsr().astype(np.float32, copy=False),
    }


def _space(name: str, vectors: np.ndarray) -> tuple[dict[str, np.ndarray], dict[str, np.ndarray]]:
    return {f"{name} cosine": vectors}, {f"{name} crowding": _crowding(vectors)}


@cached
def _crowding(vectors: np.ndarray) -> np.ndarray:
    """The mean cosine with the ten nearest common words. In a crowded region a high cosine means less."""
    common = vectors[:8000]
    blocks = map_blocks(lambda rows: np.sort(vectors[rows] @ common.T)[:, -11:-1].mean(axis=1), len(vectors), 512)
    return np.concatenate(blocks)


def _compounds(words: list[str]) -> sparse.csr_array:
    """(sun, flower), if sunflower is a word."""
    row = {word: at for at, word in enumerate(words)}
    splits = [
        (row[word[:k]], row.get(word[k:], -1)) for word in words for k in range(3, len(word) - 2) if word[:k] in row
    ]
    first, second = np.array(splits, int).reshape(-1, 2).T
    return incidence(first, second, (len(words), len(words)))


@cached
def _wordnet_links(wordnet: WordNet, lemmas: list[str]) -> tuple[dict[str, Any], np.ndarray, np.ndarray]:
    lexicon = Lexicon(wordnet, lemmas)
    synonyms, defined = lexicon.senses @ lexicon.senses.T, lexicon.senses @ lexicon.definitions()
    relations = {"synonym": synonyms, "antonym": lexicon.related(["!"])}
    relations |= _two_ways("more general", "more specific", lexicon.related(["@", "@i"]))
    relations |= _two_ways("defines it", "defined by it", defined)
    everything = defined + synonyms + 0.5 * lexicon.related(set(wordnet.links.kind) - {"~", "~i"})
    tagged = wordnet.senses.groupby("word")["count"].sum().reindex(lemmas, fill_value=-1).to_numpy()
    meanings = embed(unit_sparse_rows(ppmi(everything + everything.T)), 300)
    return {name: matrix.log1p() for name, matrix in relations.items()}, meanings, tagged


def _norms_step(norms: Sequence[pd.DataFrame], words: list[str], lemma: np.ndarray) -> Step:
    to_lemma = incidence(range(len(words)), lemma, (len(words), lemma.max() + 1))
    matrices = [edge_matrix(each, words, "strength") for each in norms]
    pooled = sum(matrices[1:], matrices[0])
    chances = row_normalise(to_lemma.T @ pooled @ to_lemma)
    main = row_normalise(to_lemma.T @ matrices[0] @ to_lemma)
    return Step(
        "norms",
        _two_ways("response to it", "cue for it", pooled.sqrt())
        | {"ever a cue for it": (pooled.T > 0).astype(np.float32).tocsr()},
        _two_ways("lemma response", "lemma cue", chances.sqrt())
        | {"cue in two steps": (main @ main).T.sqrt().astype(np.float32).tocsr()},
        {"association cosine": _association_space(chances)[lemma]},
        {
            "is a cue": pooled.sum(axis=1) > 0,
            "lemma is a cue": (chances.sum(axis=1) > 0)[lemma],
            "in-degree": np.log1p((pooled > 0).sum(axis=0)),
        },
    )


@cached
def _association_space(chances: sparse.csr_array) -> np.ndarray:
    return embed(unit_sparse_rows(ppmi(chances + 0.5 * chances.T)), 200)
