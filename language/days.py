"""Single days, seen from today: 前天, 上周三, 12月3号, "last Tuesday", "3 days ago", "on 3/4"."""

import datetime
import re
from dataclasses import dataclass
from datetime import date, timedelta

from language.calendar_words import DAYS, DAYS_WITH_PARTS, MONTHS, WEEKDAYS
from language.clock import DayPart
from language.numbers import WHOLE_NUMBER, parse_number
from language.script import HAN
from language.spans import Grammar, Span
from language.vocabulary import any_of

# A date with no year is in the past, unless it comes this soon: then a slip is likelier than a year-old memory.
_SOON = timedelta(days=45)
_HAN_NUMBER = r"(?:\d{1,2}|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九])"
_ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
    "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth",
    "twentieth",
)  # fmt: skip
_DAY = rf"(?P<day>\d{{1,2}}(?![\d/:]|\.\d)|{any_of(_ORDINALS)})(?:st|nd|rd|th)?(?![a-z])"
_MONTH = rf"(?P<month>{any_of(MONTHS)})\.?"
_YEAR = r"(?:,? (?P<year>(?:19|20)\d\d)(?!\d| ?(?:steps|ml)))?"
HAN_YEAR = r"(?P<year>(?:19|20)\d\d年|今年|去年|前年)"
HAN_STEP = r"(?P<step>上上|上|这一?|本|下下|下)个?"


@dataclass(frozen=True)
class Day:
    date: date
    part: DayPart | None = None  # For words such as 昨晚 and "this morning".
    or_date: datetime.date | None = None  # The other reading of a date such as 3/4.


_days: Grammar[date, Day] = Grammar()


def day_at(text: str, position: int, *, today: date) -> Span[Day] | None:
    return _days.read(text, position, today)


def steps_from_now(word: str | None) -> int:
    """How many weeks, months or years ahead a word such as 上上, "last" or "this" points."""
    return {"上上": -2, "上": -1, "last": -1, "previous": -1, "下": 1, "next": 1, "下下": 2}.get(word or "", 0)


def year_named(word: str, today: date) -> int:
    back = {"今年": 0, "去年": 1, "前年": 2}.get(word)
    return int(word.rstrip("年")) if back is None else today.year - back


@_days.rule(any_of(DAYS))
def _nearby(match: re.Match[str], today: date) -> Day:
    return Day(today + timedelta(days=DAYS[match[0]]))


@_days.rule(any_of(DAYS_WITH_PARTS))
def _nearby_with_part(match: re.Match[str], today: date) -> Day:
    distance, part = DAYS_WITH_PARTS[match[0]].split()
    return Day(today + timedelta(days=int(distance)), DayPart(part))


@_days.rule(
    rf"(?P<count>{WHOLE_NUMBER}|a) (?P<length>day|night|week)s? (?:ago|back)\b(?: today\b)?",
    rf"(?P<count>{WHOLE_NUMBER})个?(?P<length>天|周|星期|礼拜)[之以]?前",
)
def _ago(match: re.Match[str], today: date) -> Day:
    count = 1 if match["count"] == "a" else int(parse_number(match["count"]))
    days = count if match["length"] in ("day", "night", "天") else count * 7
    return Day(today - timedelta(days=days), DayPart.NIGHT if match["length"] == "night" else None)


@_days.rule(rf"(?:{HAN_STEP})?(?:周|星期|礼拜)(?P<weekday>[一二三四五六日天]|[1-6](?![\d.]))(?!共|直|般)")
def _chinese_weekday(match: re.Match[str], today: date) -> Day:
    name = match["weekday"]
    weekday = 6 if name in "日天" else int(parse_number(name)) - 1
    if not match["step"]:
        return Day(today - timedelta(days=(today.weekday() - weekday) % 7))
    return Day(today + timedelta(days=weekday - today.weekday(), weeks=steps_from_now(match["step"])))


@_days.rule(
    rf"(?:on )?(?:(?P<step>last|this past|this|next) )?(?P<weekday>{any_of(WEEKDAYS)})(?:'s)?"
    r"(?P<week> (?:of )?last week)?"
)
def _english_weekday(match: re.Match[str], today: date) -> Day:
    weekday = WEEKDAYS[match["weekday"]]
    back = (today.weekday() - weekday) % 7
    if match["week"]:
        back = today.weekday() - weekday + 7
    elif match["step"] == "next":
        back -= 7
    elif match["step"] in ("last", "this past"):
        back = back or 7
    return Day(today - timedelta(days=back))


@_days.rule(
    r"(?:on )?(?P<year>(?:19|20)\d\d)[-/.](?P<month>\d{1,2})[-/.](?P<day>\d{1,2})(?!\d)",
    rf"{HAN_YEAR}? ?(?P<month>{_HAN_NUMBER}) ?月 ?(?P<day>{_HAN_NUMBER})(?: ?[号日]|(?![\d/.点百千万十个小斤公]))",
    rf"(?:on )?{_MONTH} ?(?:the )?{_DAY}{_YEAR}",
    rf"(?:on )?(?:the )?{_DAY} ?(?:of )?{_MONTH}{_YEAR}",
)
def _date(match: re.Match[str], today: date) -> Day | None:
    month = MONTHS.get(match["month"]) or int(parse_number(match["month"]))
    year = year_named(match["year"], today) if match["year"] else None
    found = _on(year, month, _day_of_month(match["day"]), today)
    return Day(found) if found else None


@_days.rule(
    rf"(?:{HAN_STEP}月)?(?P<day>{_HAN_NUMBER})(?:号(?![楼线床院])|(?<=\d)日)",
    r"(?:on )?the (?P<day>\d{1,2})(?:st|nd|rd|th)\b(?! (?:time|reading|one|day|try|floor))",
)
def _day_alone(match: re.Match[str], today: date) -> Day | None:
    day, step = _day_of_month(match["day"]), match.groupdict().get("step")
    months = today.year * 12 + today.month - 1 + (steps_from_now(step) if step else -(day > today.day))
    found = _on(months // 12, months % 12 + 1, day, today)
    return Day(found) if found else None


# Without "on" or a year, 7/10 is a score: only a date that opens a line, and is no such score, is taken.
@_days.rule(
    r"(?:on )?(?P<first>\d{1,2})[/.-](?P<second>\d{1,2})[/.-](?P<year>20\d\d|(?<=/)[23]\d)(?![\d/])",
    r"(?:on |(?<=since )|(?<=from )|(?<=between ))(?P<first>\d{1,2})/(?P<second>\d{1,2})(?![\d/])",
    r"(?<![^\n])(?P<first>\d{1,2})/(?!5\b|10\b)(?P<second>\d{1,2})(?=[ :,\u3400-\u9fff])",
)
def _in_figures(match: re.Match[str], today: date) -> Day | None:
    first, second, said_year = int(match["first"]), int(match["second"]), match.groupdict().get("year")
    year = int(said_year) % 100 + 2000 if said_year else None
    month_first, day_first = _on(year, first, second, today), _on(year, second, first, today)
    if (
        month_first
        and day_first
        and month_first != day_first
        and not HAN.search(match.string, match.end(), match.end() + 9)
    ):
        return Day(month_first, or_date=day_first)
    found = month_first or day_first
    return Day(found) if found else None


def _day_of_month(word: str) -> int:
    return _ORDINALS.index(word) + 1 if word in _ORDINALS else int(parse_number(word))


def _on(year: int | None, month: int, day: int, today: date) -> date | None:
    for candidate in [year] if year else [today.year + 1, today.year, today.year - 1]:
        try:
            found = date(candidate, month, day)
        except ValueError:
            continue
        if year or found <= today + _SOON:
            return found
    return None
