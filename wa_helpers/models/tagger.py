"""Tagging by word type: each form gets its commonest part of speech and lemma in WordNet's sense counts."""

import re
from collections import defaultdict

import pandas as pd

from ..data.catalogue import locate
from ..data.corpus import read_passages, tokenise
from ..data.wordnet import WordNet
from ..errors import DataError
from ..folders import Source

_FUNCTION_WORDS = """
a about above after again against all almost along also although am among an and another any are around as at be
because been before being below between both but by can cannot could did do does doing down during each either else
even ever every few for from had has have having he her here hers herself him himself his how however i if in into is
it its itself just least less many may me might more most mr mrs much must my myself neither no nor not now of off on
once one only onto or other others ought our ours ourselves out over own per same several shall she should since so
some such than that the thee their theirs them themselves then there these they this those thou though through thus
thy to too toward towards two under unless until up upon us very via was we were what whatever when where whereas
whether which while who whom whose why will with within without would yet you your yours yourself
"""
STOP_WORDS = frozenset(_FUNCTION_WORDS.split())
ENDINGS = {  # part of speech: the regular endings, each with what replaces it in the lemma
    "n": [
        ("s", ""),
        ("ses", "s"),
        ("xes", "x"),
        ("zes", "z"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("men", "man"),
        ("ies", "y"),
    ],
    "v": [("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    "a": [("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
    "r": [],
}


def is_word(form: str) -> bool:
    """No digits, apostrophes or marks. Hyphens and combining accents are allowed."""
    return form[:1].isalpha() and not re.search(r"[\d_'’. ]", form)


class Tagger:
    """Without a WordNet, every word is a noun and its own lemma."""

    def __init__(self, wordnet: WordNet | None) -> None:
        self.weights: dict[tuple[str, str], float] = {}
        self.irregular = defaultdict(list)
        if wordnet:
            senses = wordnet.senses
            weights = (
                (senses["count"] + 0.1).groupby([senses.word, senses.pos]).sum()
            )  # an unseen sense counts a little
            self.weights = dict(zip(weights.index, weights.tolist(), strict=True))
            for form, lemma, pos in wordnet.exceptions.to_numpy().tolist():
                self.irregular[form].append((lemma, pos))

    def readings(self, form: str) -> list[tuple[str, str]]:
        """Each (lemma, part of speech) that WordNet allows, likeliest first."""
        guesses = [(form, pos) for pos in ENDINGS] + self.irregular.get(form, [])
        guesses += [
            (form.removesuffix(ending) + base, pos)
            for pos, rules in ENDINGS.items()
            for ending, base in rules
            if form.endswith(ending) and len(form + base) > len(ending) + 1 and not form.endswith("ss")
        ]
        return sorted((guess for guess in guesses if guess in self.weights), key=lambda guess: -self.weights[guess])

    def tag(self, form: str) -> tuple[str, str]:
        """The lemma, and `n`, `v`, `a`, `r` or `other`. A word that WordNet lacks is taken for a noun."""
        if form in STOP_WORDS or not is_word(form):
            return form, "other"
        return next(iter(self.readings(form)), (form, "n"))

    def table(self, tokens: list[str]) -> pd.DataFrame:
        """The `form`, `lemma` and `tag` of each token. A token that comes tagged keeps its own."""
        rows = [token.split("\t") if "\t" in token else (token, *self.tag(token)) for token in tokens]
        return pd.DataFrame(rows, columns=["form", "lemma", "tag"])


def tagged_words(source: Source, wordnet: WordNet | None) -> pd.DataFrame:
    """Each word of a tagged corpus, with its own `lemma` and `tag` beside `our_lemma` and `our_tag`."""
    chunks = (tokenise(passage) for path in locate(source) for passage in read_passages(path))
    tokens = [tokens[at] for tokens, text in chunks for at in text if "\t" in tokens[at]]
    if not tokens:
        raise DataError(f"{source}: it has no tags to measure the tagger against.")
    tagger = Tagger(wordnet)
    theirs = tagger.table(tokens)
    return theirs.join(tagger.table(theirs.form.tolist()).drop(columns="form").add_prefix("our_"))
