"""The symptoms, habits, medicines and illnesses that a text names, under one name for both languages."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from archives.understanding.wordlists import read_list
from language.script import HAN, Language, fold
from language.vocabulary import any_of, split_words
from safety.output.terms import Tag, tag_terms

_SORTS = {Tag.DRUG: "drug", Tag.DRUG_CLASS: "drug", Tag.ILLNESS: "illness"}
_LONGEST_TEXT = 2000


@lru_cache(maxsize=32)  # A message is asked this several times over.
def topics_in(text: str) -> Mapping[str, str]:
    """Each topic with its sort, such as {"headache": "symptom", "metformin": "drug"}."""
    text = text[:_LONGEST_TEXT]
    pattern, names = _listed()
    topics = dict(names[match[0]] for match in pattern.finditer(_singular(fold(text))))
    terms = tag_terms(text).terms.values()
    return {term.meaning: _SORTS[term.tag] for term in terms if term.tag in _SORTS} | topics


def symptom_name(topic: str, language: Language) -> str | None:
    names = split_words(read_list("topics")["symptom"].get(topic, ""))
    return next((name for name in names if bool(HAN.search(name)) == (language == "zh")), None)


def _singular(text: str) -> str:
    return re.sub(r"(?<=[a-z]{3})s\b", "", text)


@cache
def _listed() -> tuple[re.Pattern[str], dict[str, tuple[str, str]]]:
    names = {
        _singular(name): (topic, sort)
        for sort, table in read_list("topics").items()
        for topic, words in table.items()
        for name in split_words(words)
    }
    return re.compile(rf"(?:(?<![a-z])|(?![a-z])){any_of(names)}"), names
