"""Putting right the slips that people make in the words that matter: "avarage", "suger", 布数."""

import re
import tomllib
from difflib import get_close_matches
from functools import lru_cache
from importlib.resources import files

from language.vocabulary import any_of, meanings, split_words

_DATA = tomllib.loads(files("records.understanding").joinpath("data/spellings.toml").read_text("utf-8"))
_LONG_WORDS = split_words(_DATA["long_words"])
_SLIPS = meanings(_DATA["slips"])
_SUSPECT = re.compile(rf"(?<![a-z])(?:{any_of(_SLIPS)}|[a-z]{{5,13}}(?![a-z]))")
_NEAR_MISS = 0.83


def respelt(folded: str) -> str:
    return _SUSPECT.sub(lambda match: _SLIPS.get(match[0]) or _long_word_for(match[0]), folded)


@lru_cache(maxsize=4096)
def _long_word_for(word: str) -> str:
    # One that only changes the ending is another word: "averaging", "media".
    alike = [long for long in _LONG_WORDS if long[0] == word[0] and not word.startswith(long[:-1])]
    return next(iter(get_close_matches(word, alike, n=1, cutoff=_NEAR_MISS)), word)
