"""The words in `data/`, each with the roles that it can play."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from language.vocabulary import any_of, split_words
from records.units import SPELLINGS

# A role is the name of a list under [words], or of a table; then its value is the key within that table.
Roles = Mapping[str, str]


@dataclass(frozen=True)
class Lexicon:
    roles: Mapping[str, Roles]
    pattern: re.Pattern[str]


@cache
def lexicon_for(purpose: str) -> Lexicon:
    """The shared words, with those of "statements" or of "questions"."""
    roles: dict[str, dict[str, str]] = {spelling: {"unit": unit} for spelling, unit in SPELLINGS.items()}
    roles |= {",": {"pause": ""}, "\n": {"stop": ""}}
    for name in ("measures", "people", "common", purpose):
        source = files("records.understanding").joinpath(f"data/{name}.toml").read_text("utf-8")
        for table, lists in tomllib.loads(source).items():
            for key, words in lists.items():
                role, value = (key, "") if table == "words" else (table, key)
                for word in split_words(words):
                    roles.setdefault(word, {})[role] = value
    return Lexicon(roles, re.compile(any_of(roles)))
