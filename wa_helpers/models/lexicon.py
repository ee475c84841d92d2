"""WordNet's relations as matrices between the words of a vocabulary."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from ..data.wordnet import WordNet
from .tagger import STOP_WORDS, Tagger


def incidence(rows: object, columns: object, shape: tuple[int, int], values: object = 1) -> sparse.csr_array:
    """A matrix with the values added up at (row, column). Entries with a −1 are left out."""
    i, j, x = np.broadcast_arrays(np.asarray(rows), np.asarray(columns), np.asarray(values, np.float32))
    kept = (i >= 0) & (j >= 0)
    return sparse.csr_array((x[kept], (i[kept].astype(np.int32), j[kept].astype(np.int32))), shape=shape)


class Lexicon:
    """`senses[w, s]` says how much word w means synset s: 1 for its first sense, and less for later ones."""

    def __init__(self, wordnet: WordNet, words: Sequence[str], decay: float = 0.5) -> None:
        self.wordnet, self.words, self.size = wordnet, pd.Index(words), len(wordnet.glosses)
        senses = wordnet.senses
        rows = self.words.get_indexer(senses.word)
        self.senses = incidence(rows, senses.synset, (len(words), self.size), senses["rank"] ** -float(decay))

    def links(self, kinds: Collection[str]) -> sparse.csr_array:
        """Synset to synset, by WordNet's pointer symbols."""
        links = self.wordnet.links[self.wordnet.links.kind.isin(kinds)]
        return incidence(links.synset, links.other, (self.size, self.size)).minimum(1)

    def related(self, kinds: Collection[str]) -> sparse.csr_array:
        """Word to word, through links between their synsets."""
        return self.senses @ self.links(kinds) @ self.senses.T

    def definitions(self, examples: bool = True) -> sparse.csr_array:
        """Synset to the lemmas of the content words in its gloss."""
        glosses = pd.Series(self.wordnet.glosses).str.lower()
        tokens = (
            (glosses if examples else glosses.str.replace('".*', "", regex=True))
            .str.findall("[a-z]+")
            .explode()
            .dropna()
        )
        tokens, tagger = tokens[~tokens.isin(STOP_WORDS)], Tagger(self.wordnet)
        codes, forms = pd.factorize(tokens)
        lemmas = self.words.get_indexer([tagger.tag(form)[0] for form in forms])
        return incidence(tokens.index, lemmas[codes], (self.size, len(self.words)))
