"""Reads the data files of triage and the output check, and compiles their phrase notation (see docs/triage.md)."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from language.script import HAN, Language

_LATIN_WORD = re.compile(r"[a-z]{2}")
_WORD_LIST = re.compile(r"\{([a-z_]+)\}")
_ANY_ENDING = re.compile(r"(?:(?<=[a-z])|(?<=[a-z]\)))\*")
_PLAIN_GROUP = re.compile(r"(?<!\\)\((?!\?)")


@dataclass(frozen=True)
class Phrases:
    """Ways of saying one thing, one a line, in each language."""

    book: "Phrasebook"
    zh: str
    en: str
    _patterns: dict[Language, re.Pattern[str]] = field(default_factory=dict, compare=False, repr=False)

    def pattern(self, language: Language) -> re.Pattern[str]:
        if language not in self._patterns:
            self._patterns[language] = _compile(self.book, self.zh if language == "zh" else self.en, language)
        return self._patterns[language]

    def find(self, text: str) -> Iterator[re.Match[str]]:
        for language in _languages_in(text):
            yield from self.pattern(language).finditer(text)

    def occur_in(self, text: str) -> bool:
        return any(self.find(text))

    def replace(self, text: str, replacement: str) -> str:
        for language in _languages_in(text):
            text = self.pattern(language).sub(replacement, text)
        return text


@dataclass(frozen=True, eq=False)
class Phrasebook:
    """One layer's data files. Its words.toml holds the word lists, and says how far a gap reaches."""

    folder: Path

    def read(self, file: str) -> dict[str, Any]:
        return _read(self, file)

    def phrases(self, file: str, name: str) -> Phrases:
        return _phrases(self, file, name)

    def phrases_of(self, table: Mapping[str, Any]) -> Phrases:
        return Phrases(self, zh=table.get("zh", ""), en=table.get("en", ""))


TRIAGE = Phrasebook(Path(__file__).parent / "triage" / "data")
OUTPUT = Phrasebook(Path(__file__).parent / "output" / "data")


@lru_cache(maxsize=16)  # Hundreds of phrases ask about one text in a row.
def _languages_in(text: str) -> tuple[Language, ...]:
    is_chinese, is_english = bool(HAN.search(text)), bool(_LATIN_WORD.search(text))
    # Text made of numbers or tags alone may have been either language.
    if is_chinese == is_english:
        return ("zh", "en")
    return ("zh",) if is_chinese else ("en",)


@cache
def _read(book: Phrasebook, file: str) -> dict[str, Any]:
    return tomllib.loads((book.folder / file).read_text(encoding="utf-8"))


@cache
def _phrases(book: Phrasebook, file: str, name: str) -> Phrases:
    return book.phrases_of(book.read(file)[name])


@cache
def _compile(book: Phrasebook, lines: str, language: Language) -> re.Pattern[str]:
    words = book.read("words.toml")
    source = _with_word_lists(lines, words, language) or "(?!)"
    source = source.replace("~~", words["far_gap"][language]).replace("~", words["near_gap"][language])
    source = _PLAIN_GROUP.sub("(?:", source)
    if language == "en":
        source = r"\b(?=\w)(?:" + _ANY_ENDING.sub("[a-z]{0,12}+", source) + r")(?!\w)"
    return re.compile(source, re.ASCII)


def _with_word_lists(lines: str, words: Mapping[str, Any], language: Language) -> str:
    source = "|".join(line.strip() for line in lines.splitlines() if line.strip())
    return _WORD_LIST.sub(lambda name: f"({_with_word_lists(words[name[1]][language], words, language)})", source)
