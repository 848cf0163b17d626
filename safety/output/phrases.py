"""Reads the data files, and turns their phrase notation (explained in data/words.toml) into regular expressions."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from language.script import HAN, Language

_DATA = Path(__file__).parent / "data"

_LATIN_WORD = re.compile(r"[a-z]{2}")
_WORD_LIST = re.compile(r"\{([a-z_]+)\}")
# A gap never crosses a negation, so that "garlic~cures" does not match "garlic never cures".
_NEAR = {"zh": r"[^,.。;!?不没别勿无未]{0,8}?", "en": r":?(?: (?!not? |never )[\w/%]++:?){0,4}? "}
_FAR = {"zh": r"[^。;!?不没别勿无未]{0,24}?", "en": r"(?:[,:]? (?!not? |never )[\w/%]++){0,12}?[,:]? "}


@cache
def read(name: str) -> dict[str, Any]:
    return tomllib.loads((_DATA / name).read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Phrases:
    """Ways of saying one thing, one a line, in each language."""

    zh: str
    en: str

    @classmethod
    def of(cls, table: Mapping[str, Any]) -> "Phrases":
        return cls(zh=table.get("zh", ""), en=table.get("en", ""))

    def find(self, text: str) -> Iterator[re.Match[str]]:
        # Text made of tags alone may have been either language.
        is_chinese, is_english = HAN.search(text), _LATIN_WORD.search(text)
        if is_chinese or not is_english:
            yield from _compile(self.zh, "zh").finditer(text)
        if is_english or not is_chinese:
            yield from _compile(self.en, "en").finditer(text)

    def occur_in(self, text: str) -> bool:
        return any(self.find(text))


@cache
def cue(name: str) -> Phrases:
    return Phrases.of(read("cues.toml")[name])


@cache
def _compile(lines: str, language: Language) -> re.Pattern[str]:
    source = _with_word_lists(lines, language) or "(?!)"
    source = source.replace("~~", _FAR[language]).replace("~", _NEAR[language])
    source = re.sub(r"(?<!\\)\((?!\?)", "(?:", source)
    if language == "en":
        source = r"\b(?=\w)(?:" + re.sub(r"(?<=[a-z])\*", "[a-z]{0,12}+", source) + r")(?!\w)"
    return re.compile(source, re.ASCII)


def _with_word_lists(lines: str, language: Language) -> str:
    source = "|".join(line.strip() for line in lines.splitlines() if line.strip())
    return _WORD_LIST.sub(lambda name: f"({_with_word_lists(read('words.toml')[name[1]][language], language)})", source)
