"""A medicine as people write it down: "Metformin 500 mg, 2 tablets twice a day, for diabetes"."""

import re
from dataclasses import dataclass
from decimal import Decimal

from care.drugs import DRUG_NAME, ingredients_in
from care.understanding.phrases import Sentence, phrase, source_of
from language.numbers import NUMBER, parse_number
from language.script import fold

_COUNT = rf"(?:[13]/[24]|{NUMBER}|半|half(?: an?| of an?)?|an?(?= ))"
_AMOUNT = re.compile(
    rf"(?<![a-z\d./])(?P<count>{_COUNT})(?P<and_half> and a half)? ?个?(?P<unit>{source_of('dose_unit')})(?P<half>半)?"
)
_STRENGTH = re.compile(rf"(?<![\d.])(?:\d[\d.,/]*|{NUMBER}) ?{source_of('strength_unit')}")


@dataclass(frozen=True, kw_only=True)
class Label:
    name: str
    strength: str = ""
    amount: Decimal | None = None
    unit: str = ""
    directions: str = ""
    purpose: str = ""
    as_needed: bool = False
    dose_varies: bool = False


def read_label(line: str) -> Label:
    sentence = Sentence(line)
    as_needed, dose_varies = sentence.has("as_needed"), sentence.has("dose_varies")
    purpose = strength = unit = ""
    amount = None
    if said := phrase("purpose").search(sentence.rest):
        purpose = sentence.as_typed(*said.span(said.lastindex or 0))
        sentence.blank(*said.span())
    if said := _STRENGTH.search(sentence.rest):
        strength = sentence.as_typed(*said.span())
        sentence.blank(*said.span())
    # Two amounts, as in "2 tablets in the morning and 1 tablet at night", stay in the directions.
    if len(amounts := list(_AMOUNT.finditer(sentence.rest))) == 1 and (amount := _amount(amounts[0])):
        unit = sentence.as_typed(*amounts[0].span("unit"))
        sentence.blank(*amounts[0].span())
    start, end = _name_span(sentence.rest)
    name = sentence.as_typed(start, end)
    sentence.blank(start, end)
    if not name:
        return Label(name=line)
    return Label(
        name=name,
        strength=strength[:60],
        amount=amount,
        unit=unit,
        directions="" if sentence.is_used_up else sentence.as_typed(),
        purpose=purpose,
        as_needed=as_needed,
        dose_varies=dose_varies or len(amounts) > 1,
    )


def take_amount(sentence: Sentence) -> Decimal | None:
    """How many tablets, puffs or units. Milligrams are no count, and never come off the stock."""
    for strength in _STRENGTH.finditer(sentence.rest):
        sentence.blank(*strength.span())
    if said := _AMOUNT.search(sentence.rest) or re.search(
        r"(?<![\w./])(?P<count>[13]/[24]|\d?\.\d+|\d\d?)(?![\w/:])", sentence.rest
    ):
        sentence.blank(*said.span())
        return _amount(said)
    return None


def read_amount(text: str) -> Decimal | None:
    """Of a text that is one amount and nothing else: `.5`, `1/2`, 半片, "2 tablets"."""
    folded = fold(text).strip()
    said = _AMOUNT.fullmatch(folded) or re.fullmatch(rf"(?P<count>{_COUNT})", folded)
    return _amount(said) if said else None


def amount_in(text: str) -> Decimal | None:
    said = _AMOUNT.search(fold(text))
    return _amount(said) if said else None


def names_medicine(text: str, name: str) -> bool:
    """By that name, or by another for the same ingredients."""
    if re.search(rf"(?:(?<![a-z])|(?![a-z])){re.escape(fold(name))}(?:(?![a-z])|(?<![a-z]))", fold(text)):
        return True
    ingredients = ingredients_in(name)
    return bool(ingredients) and any(ingredients_in(said) == ingredients for said in DRUG_NAME.findall(fold(text)))


def _amount(said: re.Match[str]) -> Decimal | None:
    count, groups = said["count"], said.groupdict()
    if count.startswith(("half", "半")):
        return Decimal("0.5")
    if re.fullmatch(r"\d/\d", count):
        return Decimal(count[0]) / Decimal(count[2])
    whole = Decimal(1) if count in ("a", "an") else parse_number(count)
    return round(whole + (Decimal("0.5") if groups.get("half") or groups.get("and_half") else 0), 2) or None


def _name_span(text: str) -> tuple[int, int]:
    """Up to the first detail, unless the line opens with its directions and a known name comes later."""
    opening = re.match(r"(?:[\x00 ]|of )*", text)
    start = opening.end() if opening else 0
    if phrase("after_a_name").match(text, start) and (known := DRUG_NAME.search(text)):
        start = known.start()
    known = DRUG_NAME.match(text, start)
    end = phrase("after_a_name").search(text, known.end() if known else start + 1)
    return start, end.start() if end else len(text)
