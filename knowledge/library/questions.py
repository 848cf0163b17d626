"""Turns a question's lay and Chinese words into the English terms that topics use."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Self

from knowledge.wordlists import read
from language.script import HAN, Language, fold
from language.search import search_tokens
from language.vocabulary import any_of, split_words

_MOST_TERMS = 60
_SINGLE_CHARACTER = 0.3


@dataclass(frozen=True)
class Question:
    text: str
    language: Language
    # Each with its weight. A topic is matched against those of its own language.
    terms: dict[Language, dict[str, float]]
    # The glossary's entries that it uses.
    meanings: frozenset[str]

    @classmethod
    def read(cls, text: str) -> Self:
        words = fold(text)
        pattern, glossary = _glossary()
        meanings = [meaning for found in pattern.finditer(words) for meaning in glossary[found[0]]]
        own = search_tokens(_phrases("framing").sub(" ", words))[:_MOST_TERMS]
        chinese = {term: _SINGLE_CHARACTER if len(term) == 1 else 1.0 for term in own}
        english = [term for term in own if not HAN.match(term)] + search_tokens(" ".join(meanings))[:_MOST_TERMS]
        if HAN.search(words):
            return cls(text, "zh", {"zh": chinese, "en": dict.fromkeys(english, 1.0)}, frozenset(meanings))
        return cls(text, "en", {"zh": {}, "en": dict.fromkeys(english, 1.0)}, frozenset(meanings))


@cache
def _glossary() -> tuple[re.Pattern[str], dict[str, list[str]]]:
    glossary = defaultdict(list)
    for name in ("topic_names.toml", "glossary.toml"):
        for meaning, words in read(name).items():
            for word in {meaning.lower(), *split_words(words.lower())}:
                glossary[word].append(meaning.lower())
    return _one_of(glossary), dict(glossary)


@cache
def _phrases(kind: str) -> re.Pattern[str]:
    pattern = _one_of(split_words(read("asking.toml")[kind])).pattern
    return re.compile(pattern.replace("…", ".{1,10}"))


def _one_of(words: Iterable[str]) -> re.Pattern[str]:
    # An English word starts only at a word's start. A Chinese one may follow a letter, as in 维生素d缺乏.
    return re.compile(rf"(?:(?<![a-z])|(?![a-z])){any_of(words)}")


def is_only_a_name(text: str) -> bool:
    """Such as "高血压" or "shingles", typed as into a search box."""
    name = fold(text).strip(" .。")
    return len(name) > 1 and any(meaning in _titles() for meaning in (name, *_glossary()[1].get(name, ())))


def subject_of(text: str) -> str:
    """Of "What is diabetes?", "diabetes". Any other words stay, so a fuller question equals no topic's name."""
    return _phrases("naming").sub("", fold(text)).strip(" .。?？")


@cache
def _titles() -> frozenset[str]:
    return frozenset(title.lower() for title in read("topic_names.toml"))


def holds(kind: str, text: str) -> bool:
    """Whether the text has one of the phrases that `asking.toml` lists under `kind`."""
    return bool(_phrases(kind).search(fold(text)))
