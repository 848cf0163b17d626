"""Reads the data files, and turns their phrase notation into regular expressions (see docs/triage.md)."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from language.script import HAN, Language

DATA = Path(__file__).parent / "data"

_LATIN = re.compile(r"[a-z]")
_WORD_LIST = re.compile(r"\{([a-z_]+)\}")
# A gap never ends in a negation, so that "chest~hurt" does not match "my chest doesn't hurt".
_UNDENIED = {
    "zh": r"(?<![不没无未])(?<!没有|不太|不是|不算|不会|不再|没再)(?<!不怎么|不觉得|没觉得|没什么|无明显)",
    "en": r"(?<!\bno )(?<!\bnot )(?<!never )(?<!without )(?<!snt |dnt |ont )(?<!arent |erent |avent )",
}
_NEAR = {"zh": r"[^,.。;!?\n]{0,7}?", "en": r"(?: [\w/%]{1,20}+){0,4}? "}
_FAR = {"zh": r"[^。;!?]{0,20}?", "en": r"(?:[, \n]{1,2}[\w/%]{1,20}+){0,10}?[, \n]{1,2}"}


@cache
def read(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / name).read_text(encoding="utf-8"))


def languages_in(text: str) -> list[Language]:
    scripts: dict[Language, re.Pattern[str]] = {"zh": HAN, "en": _LATIN}
    return [language for language, script in scripts.items() if script.search(text)]


@dataclass(frozen=True)
class Phrases:
    """Ways of saying one thing, one a line, in each language."""

    zh: str
    en: str

    @classmethod
    def of(cls, table: Mapping[str, Any]) -> "Phrases":
        return cls(zh=table.get("zh", ""), en=table.get("en", ""))

    def pattern(self, language: Language) -> re.Pattern[str]:
        return _compile(self.zh if language == "zh" else self.en, language)

    def find(self, text: str) -> Iterator[re.Match[str]]:
        for language in languages_in(text):
            yield from self.pattern(language).finditer(text)

    def occur_in(self, text: str) -> bool:
        return any(self.find(text))

    def replace(self, text: str, replacement: str) -> str:
        for language in languages_in(text):
            text = self.pattern(language).sub(replacement, text)
        return text


@cache
def phrases(file: str, name: str) -> Phrases:
    return Phrases.of(read(file)[name])


@cache
def _compile(lines: str, language: Language) -> re.Pattern[str]:
    source = _with_word_lists(lines, language) or "(?!)"
    source = source.replace("~~", _FAR[language] + _UNDENIED[language])
    source = source.replace("~", _NEAR[language] + _UNDENIED[language])
    source = re.sub(r"(?<!\\)\((?!\?)", "(?:", source)
    if language == "en":
        source = r"\b(?=\w)(?:" + source.replace("*", r"[a-z]{0,12}+") + r")\b"
    return re.compile(source, re.ASCII)


def _with_word_lists(lines: str, language: Language) -> str:
    source = "|".join(line.strip() for line in lines.splitlines() if line.strip())
    return _WORD_LIST.sub(lambda name: f"({_with_word_lists(read('words.toml')[name[1]][language], language)})", source)
