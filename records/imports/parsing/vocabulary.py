"""The data files, and the one spelling in which their words are compared."""

import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any

from language.script import fold
from language.vocabulary import meanings, split_words


@cache
def load(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"data/{name}.toml").read_text("utf-8"))


def without_accents(text: str) -> str:
    return "".join(one for one in unicodedata.normalize("NFD", text) if not unicodedata.combining(one))


def squash(text: str) -> str:
    """Letters and digits alone, so that "Heart Rate", "heart_rate" and "heartRate" are one word."""
    return "".join(filter(str.isalnum, without_accents(fold(text))))


@cache
def heading_words(table: str) -> dict[str, str]:
    return {squash(word): meaning for word, meaning in meanings(load("headings")[table]).items()}


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(map(squash, split_words(load("headings")["words"][name])))
