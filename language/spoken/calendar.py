"""Dates and times of day."""

import re

from language.script import Language
from language.spoken.words import DASH, END, START, WORDS, either, listed
from language.vocabulary import split_words

_MONTHS = split_words(WORDS["months"])
_SHORT_MONTHS = {month[:3]: month for month in _MONTHS}
_MONTH = rf"(?:{'|'.join(_MONTHS)}|(?:Sept|{'|'.join(_SHORT_MONTHS)})(?:\.(?= \d))?)(?![A-Za-z])"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"

_DATE = re.compile(rf"{START}((?:19|20)\d\d)([-/.])(1[0-2]|0?[1-9])\2({_DAY})(?!\d)(?:T(?=\d)|({DASH})(?=\d{{4}}))?")
_DAY_FIRST = re.compile(rf"{START}(?<!:)({_DAY}) ({_MONTH})(?! {_DAY}{END}(?!:))")
_MONTH_FIRST = re.compile(rf"\b({_MONTH}) ({_DAY}){END}(?![:A-Za-z])")
_CHINESE_YEAR = re.compile(rf"{START}((?:19|20)\d\d) ?年")
_TIME = re.compile(
    rf"(?P<part>{listed(WORDS['named_day_parts'])} ?)?{START}(?<!\d:)(?P<hour>2[0-4]|[01]?\d)[:：](?P<minute>[0-5]\d)"
    rf"(?::[0-5]\d)?{END}(?: ?(?P<half>[AaPp])\.?[Mm]\b(?:(?<=\.[Mm])\.(?! [A-Z]|$))?)?(?P<until>{DASH}(?=\d\d?[:：]))?"
)


def say_dates(text: str, language: Language) -> str:
    def date(found: re.Match[str]) -> str:
        year, month, day = found[1], int(found[3]), int(found[4])
        said = either(language, f"{_MONTHS[month - 1]} {_ordinal(day)}, {year}", f"{year}年{month}月{day}日")
        return said + (either(language, " to ", "到") if found[5] else " ")

    text = _DATE.sub(date, text)
    if language == "zh":
        return _CHINESE_YEAR.sub(lambda year: "".join("零一二三四五六七八九"[int(n)] for n in year[1]) + "年", text)
    text = _DAY_FIRST.sub(lambda found: f"{_SHORT_MONTHS[found[2][:3]]} {_ordinal(int(found[1]))}", text)
    return _MONTH_FIRST.sub(lambda found: f"{_SHORT_MONTHS[found[1][:3]]} {_ordinal(int(found[2]))}", text)


def say_times(text: str, language: Language) -> str:
    def time(found: re.Match[str]) -> str:
        hour, minute = int(found["hour"]) % 24, int(found["minute"])
        if found["half"]:
            hour = hour % 12 + (12 if found["half"] in "Pp" else 0)
        # A bare 8:30 or 10:30 may be either half of the day.
        is_certain = bool(found["half"]) or found["hour"].startswith("0") or int(found["hour"]) > 12
        said = (_chinese_time if language == "zh" else _english_time)(hour, minute, is_certain and not found["part"])
        return (found["part"] or "") + said + (either(language, " to ", "到") if found["until"] else "")

    return _TIME.sub(time, text)


def _english_time(hour: int, minute: int, name_the_half: bool) -> str:
    half = (" AM" if hour < 12 else " PM") if name_the_half else ""
    if not minute:
        return f"{hour % 12 or 12}" + (half or " o'clock")
    return f"{hour % 12 or 12} {'oh ' if minute < 10 else ''}{minute}{half}"


def _chinese_time(hour: int, minute: int, name_the_part: bool) -> str:
    part = [name for start, name in WORDS["day_parts"].items() if int(start) <= hour][-1] if name_the_part else ""
    on_the_dial = hour - 12 if hour > 12 else hour
    minutes = {0: "", 30: "半"}.get(minute, f"{'零' if minute < 10 else ''}{minute}分")
    return f"{part}{'两' if on_the_dial == 2 else on_the_dial}点{minutes}"


def _ordinal(day: int) -> str:
    return f"{day}{'th' if 11 <= day <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(day % 10, 'th')}"
