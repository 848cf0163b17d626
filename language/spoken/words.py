"""The word lists for reading aloud, and the patterns that several rules share."""

import tomllib
from importlib.resources import files

from language.script import Language
from language.vocabulary import any_of, split_words

WORDS = tomllib.loads((files("language") / "data" / "spoken.toml").read_text(encoding="utf-8"))

START = r"(?<![\d.])"
END = r"(?!\.?\d)"
NUMBER = r"\d+(?:\.\d+)?"
DASH = r"\s?[-–—~]\s?"

_SYMBOLS = "|".join(
    symbol if len(symbol) == 1 else f"(?ai:{symbol})" for symbol in sorted(WORDS["units"], key=len, reverse=True)
)
UNIT = rf"(?:{_SYMBOLS})(?![A-Za-z])"


def listed(words: str) -> str:
    return f"(?i:{any_of(word.lower() for word in split_words(words))})"


def either(language: Language, english: str, chinese: str) -> str:
    return chinese if language == "zh" else english
