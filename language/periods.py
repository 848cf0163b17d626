"""Stretches of days, seen from today: "the last 7 days", "since May", 上上周, 近半个月, 12月1号到10号.

Weeks start on Monday. "Last month" is the calendar month before this one, and "the last month" is 30 days.
"""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from language.calendar_words import ALWAYS, LATELY, LENGTHS, MONTHS, SEASONS, WEEKDAY_SETS, WEEKDAYS
from language.days import HAN_STEP, HAN_YEAR, day_at, steps_from_now, year_named
from language.numbers import WHOLE_NUMBER, parse_number
from language.spans import Grammar, Span
from language.vocabulary import any_of


@dataclass(frozen=True)
class Period:
    """The days from `first` to `last`, both included. No `first` means since records began."""

    first: date | None
    last: date

    @property
    def is_one_day(self) -> bool:
        return self.first == self.last


_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14, "month": 30, "quarter": 90, "year": 365}
_LOOSE_COUNTS: dict[str, int | Decimal] = {
    "few": 3,
    "several": 3,
    "几": 3,
    "couple": 2,
    "couple of": 2,
    "半": Decimal("0.5"),
    "a": 1,
}
_LONGEST_DAYS = 36500
_LENGTH = rf"(?P<length>{any_of(LENGTHS)})"
_COUNT = rf"(?P<count>{WHOLE_NUMBER}|few|several|couple(?: of)?|几|半)"
_HAN_MONTH = r"(?P<month>1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九])月份?"
_OPENING = re.compile(
    r"(?P<since>since (?:the )?(?:(?:start|beginning) of )?|自从)|(?P<before>before )|from |between |从|自"
)
_TO = re.compile(r" ?(?:to|till?|until|through|thru|到|至|[-–—~]) ?")
_AND = re.compile(r" and ")
_UNTIL_NOW = re.compile(
    r"初?(?:以来|至今|到现在|到目前|到今天|开始|以后|之后|起(?!床))(?:为止|到现在)?"
    r"| (?:to|till|until) (?:now|date)\b| so far\b| onwards?\b"
)
_BEFORE = re.compile(r"以前|之前")
_BARE_DAY = re.compile(
    r"(?:the )?(\d{1,2}|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九])(?:st|nd|rd|th|号|日)?(?![\d/月a-z]| of)"
)
_WEEKDAY_SET = re.compile(
    rf"(?P<set>{any_of(WEEKDAY_SETS)})|(?P<name>{'|'.join(name for name in WEEKDAYS if name.endswith('day'))})s\b"
    r"|每个?(?:周|星期|礼拜)(?P<number>[一二三四五六日天])(?!共|般)"
)

_periods: Grammar[date, Period] = Grammar()


def period_at(text: str, position: int, *, today: date) -> Span[Period] | None:
    """A period that has begun ends today at the latest. A date that can be read two ways makes no period."""
    opening = _OPENING.match(text, position)
    first = _simple_at(text, opening.end() if opening else position, today)
    if first is None:
        return None
    period, end = first.value, first.end
    joint = _TO.match(text, end) or (_AND.match(text, end) if opening and opening[0] == "between " else None)
    if until_now := _UNTIL_NOW.match(text, end):
        period, end = Period(period.first, max(today, period.first or today)), until_now.end()
    elif joint and (last := _range_end(text, joint.end(), period, today)):
        period, end = _joined(period, last.value), last.end
    elif opening and opening["since"]:
        period = Period(period.first, max(today, period.first or today))
    elif period.first and ((before := _BEFORE.match(text, end)) or (opening and opening["before"])):
        period, end = Period(None, period.first - timedelta(days=1)), before.end() if before else end
    if period.first and period.first <= today < period.last:
        period = Period(period.first, today)
    return Span(position, end, period)


def weekdays_at(text: str, position: int) -> Span[frozenset[int]] | None:
    """Days of the week in general, with 0 for Monday: "weekends", "Mondays", 工作日."""
    match = _WEEKDAY_SET.match(text, position)
    if match is None:
        return None
    if match["set"]:
        days = [int(day) for day in WEEKDAY_SETS[match["set"]].split()]
    else:
        days = [WEEKDAYS[match["name"]] if match["name"] else min("一二三四五六日天".index(match["number"]), 6)]
    return Span(position, match.end(), frozenset(days))


def _simple_at(text: str, position: int, today: date) -> Span[Period] | None:
    period, day = _periods.read(text, position, today), day_at(text, position, today=today)
    if day and (period is None or day.end >= period.end):
        return None if day.value.or_date else Span(position, day.end, Period(day.value.date, day.value.date))
    return period


def _range_end(text: str, position: int, start: Period, today: date) -> Span[Period] | None:
    last, bare = _simple_at(text, position, today), _BARE_DAY.match(text, position)
    if bare and start.is_one_day and (last is None or last.end <= bare.end()):
        # In "12月1号到10号" the second day is in the month of the first.
        day = start.last + timedelta(days=int(parse_number(bare[1])) - start.last.day)
        if day > start.last and day.month == start.last.month:
            return Span(position, bare.end(), Period(day, day))
    return last


def _joined(start: Period, end: Period) -> Period:
    if start.first is None or start.first <= end.last:
        return Period(start.first, end.last)
    # Each end was read as its latest occurrence, so "Friday to Monday" starts a week earlier, and months a year.
    if (start.first - end.last).days < 7 and start.is_one_day:
        return Period(start.first - timedelta(weeks=1), end.last)
    earlier = _months(start.first.year - 1, start.first.month, 1).first or start.first
    return Period(min(earlier + timedelta(days=start.first.day - 1), end.last), end.last)


def _months(year: int, month: int, count: int) -> Period:
    def first_of(index: int) -> date:
        return date(index // 12, index % 12 + 1, 1)

    index = year * 12 + month - 1
    return Period(first_of(index), first_of(index + count) - timedelta(days=1))


def _calendar(length: str, steps: int, today: date) -> Period | None:
    if length == "week":
        monday = today + timedelta(days=-today.weekday(), weeks=steps)
        return Period(monday, monday + timedelta(days=6))
    size = {"month": 1, "quarter": 3, "year": 12}.get(length)
    return _months(today.year, (today.month - 1) // size * size + 1 + steps * size, size) if size else None


@_periods.rule(
    rf"(?:the |these |this )?(?:last|past|previous|recent) {_COUNT}[ -]?{_LENGTH}",
    rf"(?:the last|the past|this past|past|last(?= fortnight)) {_LENGTH}(?P<half> and a half\b)?",
    rf"(?:最近这?|近|过去的?|这|前) ?{_COUNT} ?个?(?P<half>半)?多?{_LENGTH}(?:以?来|以?内|里[头面边]?)?",
    rf"{_COUNT}个?(?P<half>半)?{_LENGTH}(?:以?来|[以之]?内)",
    rf"(?P<count>\d{{1,3}})[ -]{_LENGTH}(?= (?:average|avg|mean|median|total|trend|high|low|max|min)\b)",
    rf"(?:(?<=in )|(?<=over )|(?<=my )){_COUNT}[ -]{_LENGTH}(?! ago)",
)
def _rolling(match: re.Match[str], today: date) -> Period | None:
    groups = match.groupdict()
    said = groups.get("count") or "a"
    count = Decimal(_LOOSE_COUNTS.get(said) or parse_number(said)) + (Decimal("0.5") if groups.get("half") else 0)
    days = int(count * _DAYS_IN[LENGTHS[match["length"]]])
    if days == 1 and not re.match("(?:the )?(?:last|past)|过去|最近", match[0]):
        return None  # "The most in one day" names no day.
    if said in ("few", "several", "几"):
        days = max(days, 7)
    return Period(today - timedelta(days=days - 1), today) if 1 <= days <= _LONGEST_DAYS else None


# "How many days out of the last 7?"
@_periods.rule(
    rf"(?:(?<=of )|(?<=in ))the (?:last|past) (?P<count>{WHOLE_NUMBER})"
    r"(?=[,?]|$| (?:did|have|was|were|had|where|when|that|with)\b)"
)
def _rolling_days(match: re.Match[str], today: date) -> Period | None:
    days = int(parse_number(match["count"]))
    return Period(today - timedelta(days=days - 1), today) if 1 <= days <= _LONGEST_DAYS else None


@_periods.rule(any_of(LATELY))
def _lately(match: re.Match[str], today: date) -> Period:
    return Period(today - timedelta(days=LATELY[match[0]] - 1), today)


@_periods.rule(any_of(ALWAYS))
def _always(match: re.Match[str], today: date) -> Period:
    return Period(None, today)


@_periods.rule(
    rf"(?:the )?(?P<step>this|last|next|previous|current) {_LENGTH}",
    rf"{HAN_STEP}(?<!一)(?<!一个){_LENGTH}",
    r"(?P<step>上)一个?(?P<length>周|月|星期|礼拜)",
)
def _this_or_last(match: re.Match[str], today: date) -> Period | None:
    return _calendar(LENGTHS[match["length"]], steps_from_now(match["step"]), today)


@_periods.rule(rf"(?:the )?{_LENGTH} before last\b")
def _before_last(match: re.Match[str], today: date) -> Period | None:
    return _calendar(LENGTHS[match["length"]], -2, today)


@_periods.rule(
    r"(?:(?<=start of )|(?<=beginning of )|(?<=for ))the (?P<length>week|month|year)\b", r"(?P<length>月|年)(?=初)"
)
def _current(match: re.Match[str], today: date) -> Period | None:
    return _calendar(LENGTHS[match["length"]], 0, today)


@_periods.rule(
    rf"(?P<count>{WHOLE_NUMBER}|a|few|a few|a couple of) (?P<length>month|year)s? (?:ago|back)\b",
    rf"(?P<count>{WHOLE_NUMBER}|几)个?(?P<length>月|年)[之以]?前",
)
def _ago(match: re.Match[str], today: date) -> Period | None:
    said = match["count"].removeprefix("a ")
    count = int(_LOOSE_COUNTS.get(said) or parse_number(said))
    return _calendar(LENGTHS[match["length"]], -count, today) if count <= 100 else None


@_periods.rule(r"(?P<step>last|this|this past) weekend\b", rf"{HAN_STEP}周末")
def _weekend(match: re.Match[str], today: date) -> Period:
    saturday = today + timedelta(days=5 - today.weekday(), weeks=steps_from_now(match["step"]))
    if saturday > today and not steps_from_now(match["step"]):
        saturday -= timedelta(weeks=1)
    return Period(saturday, saturday + timedelta(days=1))


# "May" and "march" are also verbs, so alone they need a word before them that takes a month.
@_periods.rule(
    rf"(?:in |(?P<step>last|this) |(?!may|mar))(?P<month>{any_of(MONTHS)})"
    r"(?: (?P<year>(?:19|20)\d\d)\b| (?P<of>last|this) year\b)?",
    r"(?:(?<=since )|(?<=from )|(?<=to )|(?<=and )|(?<=between )|(?<=than )|(?<=for )|(?<=of )"
    r"|(?<=vs )|(?<=with )|(?<=my )|(?<=during )|(?<=before ))(?P<month>may|march|mar)\b"
    r"(?: (?P<year>(?:19|20)\d\d)\b)?",
    rf"{HAN_YEAR}?的?{_HAN_MONTH}",
)
def _month(match: re.Match[str], today: date) -> Period:
    groups = match.groupdict()
    month = MONTHS.get(match["month"]) or int(parse_number(match["month"]))
    if groups["year"]:
        return _months(year_named(match["year"], today), month, 1)
    if groups.get("of"):
        return _months(today.year + steps_from_now(match["of"]), month, 1)
    passed = month < today.month if groups.get("step") == "last" else month <= today.month
    return _months(today.year - (not passed), month, 1)


@_periods.rule(rf"{HAN_YEAR}?(?P<half>[上下])半年", HAN_YEAR, r"(?:in |(?<=since ))(?P<year>(?:19|20)\d\d)\b")
def _year(match: re.Match[str], today: date) -> Period:
    year, half = year_named(match["year"] or "今年", today), match.groupdict().get("half")
    return _months(year, 7 if half == "下" else 1, 6 if half else 12)


@_periods.rule(
    rf"(?:(?P<step>last|this) |the (?!fall)|in (?!fall)|(?<=since ))(?P<season>{any_of(SEASONS)})",
    rf"(?:{HAN_YEAR}|{HAN_STEP})?(?P<season>[春夏秋冬][天季])",
)
def _season(match: re.Match[str], today: date) -> Period:
    month, named_year = SEASONS[match["season"]], match.groupdict().get("year")
    year = today.year - (month > today.month)
    if named_year:
        year = min(year, year_named(named_year, today))
    elif steps_from_now(match["step"]) < 0 and _months(year, month, 3).last >= today:
        year -= 1
    return _months(year, month, 3)
