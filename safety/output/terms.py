"""Finds the drugs, illnesses, remedies and amounts in a sentence, and puts one capital letter in the place of each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import cache

from language.numbers import number_at
from language.vocabulary import any_of, meanings, split_words
from safety.output.wording import normalise
from safety.phrases import OUTPUT


class Tag(StrEnum):
    DRUG = "D"
    DRUG_CLASS = "K"
    MEDICINE = "M"
    TREATMENT = "T"
    ILLNESS = "I"
    REMEDY = "R"
    NUTRIENT = "N"
    STRENGTH = "Q"
    VOLUME = "V"
    PILLS = "P"
    FREQUENCY = "F"
    # A word such as 山药 (yam), listed so that the term inside it is left alone.
    ORDINARY = ""


@dataclass(frozen=True)
class Term:
    tag: Tag
    # The same for every name of one thing, and for every spelling of one amount.
    meaning: str


@dataclass(frozen=True)
class Tagged:
    text: str
    terms: dict[int, Term]

    def meanings(self, *tags: Tag) -> set[str]:
        return {term.meaning for term in self.terms.values() if term.tag in tags}


_Found = tuple[int, int, Term]

_TERM_FILES = ("terms/drugs.toml", "terms/illnesses.toml", "terms/remedies.toml")
_TOKEN = re.compile(r"[a-z]+|\d+|.")
_LONGEST_TERM_TOKENS = 12


def tag_terms(sentence: str) -> Tagged:
    text = normalise(sentence)
    tagged, terms, position = "", {}, 0
    for start, end, term in sorted([*_amounts(text), *_names(text)], key=lambda found: (found[0], -found[1])):
        if start < position:
            continue
        tagged += text[position:start]
        if term.tag:
            terms[len(tagged)] = term
        tagged += term.tag or text[start:end]
        position = end
    return Tagged(tagged + text[position:], terms)


def _names(text: str) -> Iterator[_Found]:
    names, beginnings = _dictionary()
    tokens = list(_TOKEN.finditer(text))
    for index, first in enumerate(tokens):
        start = first.start()
        for last in tokens[index : index + _LONGEST_TERM_TOKENS]:
            words = text[start : last.end()]
            if term := names.get(words) or names.get(words.removesuffix("s")):
                yield start, last.end(), term
            if words not in beginnings:
                break
    for tag, pattern in _name_shapes():
        for match in pattern.finditer(text):
            yield match.start(), match.end(), Term(tag, match[0])


@cache
def _dictionary() -> tuple[dict[str, Term], set[str]]:
    names: dict[str, Term] = {}
    for file in _TERM_FILES:
        for tag, table in OUTPUT.read(file).items():
            for entry in split_words(table.get("zh", "") + "," + table.get("en", "")):
                synonyms = entry.split("/")
                names |= dict.fromkeys(synonyms, Term(Tag[tag.upper()], synonyms[0]))
    return names, {name[: token.end()] for name in names for token in _TOKEN.finditer(name)}


@cache
def _name_shapes() -> list[tuple[Tag, re.Pattern[str]]]:
    return [
        (Tag[tag.upper()], re.compile("|".join(table["shapes"].strip().splitlines()), re.ASCII))
        for file in _TERM_FILES
        for tag, table in OUTPUT.read(file).items()
        if "shapes" in table
    ]


def _amounts(text: str) -> Iterator[_Found]:
    amount, units, frequencies = _amount_grammar()
    for match in amount.finditer(text):
        tag, size = units[match["unit"]]
        yield match.start(), match.end(), Term(tag, f"{tag}{(_value(match['number']) * size).normalize()}")
    for meaning, pattern in frequencies.items():
        for match in pattern.finditer(text):
            yield match.start(), match.end(), Term(Tag.FREQUENCY, f"F{meaning}")


def _value(number: str) -> Decimal:
    """A range or a vague amount counts as zero, which no record holds."""
    number = number.strip()
    if number in {"a", "an"}:
        return Decimal(1)
    span = number_at(number, 0)
    return span.value if span and span.end == len(number) else Decimal(0)


@cache
def _amount_grammar() -> tuple[re.Pattern[str], dict[str, tuple[Tag, Decimal]], dict[str, re.Pattern[str]]]:
    amounts = OUTPUT.read("terms/amounts.toml")
    units = {
        unit: (Tag[tag.upper()], Decimal(size))
        for tag, sizes in amounts["units"].items()
        for unit, size in meanings(sizes).items()
    }
    amount = re.compile(rf"(?P<number>{amounts['number']})(?P<unit>{any_of(units)})(?!{amounts['no_dose']})", re.ASCII)
    return amount, units, {name: re.compile(words, re.ASCII) for name, words in amounts["times_a_day"].items()}
