"""Pressures, fractions, ranges, units and signs."""

import re
import unicodedata

from language.script import Language
from language.spoken.words import DASH, END, NUMBER, START, UNIT, WORDS, either, listed
from language.vocabulary import any_of

_UNITS = {symbol.lower(): names for symbol, names in WORDS["units"].items()}

_THOUSANDS = re.compile(rf"{START}\d{{1,3}}(?:,\d{{3}})+(?!\d)")
_POWER = re.compile(r"(?<=\d)(?:\^(\d+)|([⁰¹²³⁴-⁹]+))")
_RANGE = re.compile(rf"(\d(?: ?{UNIT})?|[点半分日号月岁片次]){DASH}(?=\d)")
_PRESSURE = re.compile(
    rf"{START}(?<!/)(?P<high>(?P<top>\d{{2,3}}(?:\.\d)?)(?:{DASH}\d{{2,3}})?) ?/ ?"
    rf"(?P<low>(?P<bottom>\d{{2,3}}(?:\.\d)?)(?:{DASH}\d{{2,3}}{END}(?! ?/))?){END}(?!/)"
    rf"(?: ?(?i:mm ?Hg)| ?毫米汞柱|(?! ?(?:{UNIT}|毫克|微克)))(?P<until>{DASH}(?=\d+ ?/))?"
)
_FRACTION = re.compile(rf"(?:{START}(\d) )?{START}(?<!/)(\d+)/(\d+){END}(?!/)")
_AMOUNT = re.compile(rf"{START}((?:{NUMBER}(?: to |到))?{NUMBER})([ -]?)({UNIT})")
_LONE_UNIT = re.compile(rf"(?<![A-Za-z])(?:(?ai:mm ?Hg|bpm|kcal|kg)(?![A-Za-z])|{UNIT}(?=/{UNIT}))")
_PER = re.compile(rf" ?/ ?(?:(?P<unit>{UNIT})|(?P<other>{any_of(WORDS['per'])}))")
_SIGN = re.compile(any_of(WORDS["signs"]))
_TWO = re.compile(rf"{START}(?<![第到])(?<!第 )2 ?(?={listed(WORDS['measure_words'])})")


def say_quantities(text: str, language: Language) -> str:
    text = _THOUSANDS.sub(lambda found: found[0].replace(",", ""), text)
    text = _POWER.sub(lambda found: _power(found, language), text)
    text = _PRESSURE.sub(lambda found: _pressure(found, language), text)
    text = _RANGE.sub(either(language, r"\1 to ", r"\1到"), text)
    text = _FRACTION.sub(lambda found: _fraction(found, language), text)
    text = _AMOUNT.sub(lambda found: _amount(found, language), text)
    text = _LONE_UNIT.sub(lambda found: either(language, *_UNITS[found[0].lower()][1:]), text)
    text = _PER.sub(lambda found: _per(found, language), text)
    text = re.sub(r"(?<![A-Za-z\d])-(?=\d|百分之)", either(language, "minus ", "负"), text)
    text = re.sub(r"~ ?(?=\d|百分之)", either(language, " about ", "大约"), text)
    text = _SIGN.sub(lambda found: f" {either(language, *WORDS['signs'][found[0]])} ", text)
    text = re.sub(r"(?<=[^\d ])/(?=\d)", either(language, " per ", "每"), text)
    text = re.sub(r"(?<=\d) ?/ ?(?=\d)", either(language, " slash ", "斜杠"), text)
    text = re.sub(r"[/~^]", " ", text)
    return _TWO.sub("两", text) if language == "zh" else text


def _power(found: re.Match[str], language: Language) -> str:
    exponent = unicodedata.normalize("NFKC", found[1] or found[2])
    return either(language, f" to the power of {exponent}", f"的{exponent}次方")


def _pressure(found: re.Match[str], language: Language) -> str:
    top, bottom = float(found["top"]), float(found["bottom"])
    if not (50 <= top <= 300 and 20 <= bottom < top):
        return found[0]
    said = either(language, f"{found['high']} over {found['low']}", f"高压{found['high']}低压{found['low']}")
    return said + (either(language, " to ", "到") if found["until"] else "")


def _fraction(found: re.Match[str], language: Language) -> str:
    whole, part, total = found.groups()
    if names := WORDS["fractions"].get(f"{part}/{total}"):
        return (either(language, f"{whole} and ", f"{whole}又") if whole else "") + either(language, *names)
    # 3/12 may as well be a date.
    if int(part) <= int(total) and (int(total) in (5, 7, 10, 100) or int(part) > 12):
        return (f"{whole} " if whole else "") + either(language, f"{part} out of {total}", f"{total}分之{part}")
    return found[0]


def _amount(found: re.Match[str], language: Language) -> str:
    number, gap, symbol = found.groups()
    one, several, chinese = _UNITS[symbol.lower()]
    if language == "zh":
        return f"百分之{number}" if symbol == "%" else f"{number}{chinese}"
    return f"{number} {one if number == '1' or gap == '-' else several}"


def _per(found: re.Match[str], language: Language) -> str:
    names = _UNITS[found["unit"].lower()] if found["unit"] else WORDS["per"][found["other"]]
    return either(language, f" per {names[0]}", f"每{names[-1]}")
