"""The tokens that keyword search goes by. Postgres cannot split Chinese, so they are made here."""

import re
import threading
import tomllib
from functools import lru_cache
from pathlib import Path

from snowballstemmer import stemmer

from language.script import HAN, fold
from language.vocabulary import any_of, meanings, split_words

_WORDS = tomllib.loads((Path(__file__).parent / "data" / "search.toml").read_text(encoding="utf-8"))
_ENGLISH_FILLERS = frozenset(split_words(_WORDS["fillers"]["english"]))
_CHINESE_FILLER = re.compile(any_of(split_words(_WORDS["fillers"]["chinese"])))
_WEAK_CHARACTERS = frozenset(_WORDS["fillers"]["characters"])
_BASE_FORMS = meanings(_WORDS["irregular"])

_RUN = re.compile(r"[\u3400-\u9fff]+|\d+\.\d+|[^\W_\u3400-\u9fff]+(?:'[a-z]+)?")
_LONGEST_WORD = 40
_ENGLISH = stemmer("english")
_stemming = threading.Lock()  # A stemmer keeps the word in hand as its state.


def search_tokens(text: str) -> list[str]:
    """English stems, numbers, and Chinese characters both singly and in pairs. Repeats stay and fillers go.

    Use it on both the text and the query. A token holds only letters, digits and a decimal point.
    """
    tokens = []
    for run in _RUN.findall(fold(text)):
        if HAN.match(run):
            for phrase in _CHINESE_FILLER.split(run):
                tokens += _chinese_tokens(phrase)
        elif (word := run.partition("'")[0]) not in _ENGLISH_FILLERS and not run.endswith("n't"):
            tokens.append(_stem(word[:_LONGEST_WORD]))
    return tokens


def _chinese_tokens(phrase: str) -> list[str]:
    # Pairs find most words with no dictionary, and single characters find 药 in 吃药.
    pairs = [phrase[start : start + 2] for start in range(len(phrase) - 1)]
    return [token for token in (*pairs, *phrase) if not _WEAK_CHARACTERS.issuperset(token)]


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    with _stemming:
        return str(_ENGLISH.stemWord(_BASE_FORMS.get(word, word)))
