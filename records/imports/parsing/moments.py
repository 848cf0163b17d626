"""Dates and times as files write them."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from language.script import fold
from language.vocabulary import meanings
from records.imports.parsing.vocabulary import heading_words, load, squash, without_accents

DAY_FIRST, MONTH_FIRST = "day", "month"
NOON = time(12)

_MONTHS = meanings(load("months"))
_EXCEL_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001
_OFFSET = r"(?:utc|gmt)? ?(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?|(?P<utc>z|utc|gmt)"
_CLOCK = re.compile(
    r"(?P<before>上午|早上|早晨|凌晨|午前|中午|下午|傍晚|晚上|午後|午后|am|pm)? ?"
    r"(?P<hour>\d\d?)(?:(?:[:.h]|[点时] ?)(?P<minute>\d\d?|半)分?"
    r"(?::?(?P<second>\d\d)秒?(?:[.,]\d+)?)?|[点时]|(?= ?[ap]))"
    rf" ?(?:(?P<after>[ap])\.? ?m\.?|uhr)? ?(?:{_OFFSET})?"
)
WEEKDAY = re.compile(
    r"\(?(?:星期|周)[一二三四五六日天]\)?|\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b[.,]?"
)
_REST = r"(?![\d:])[\s,t_-]*(?:at )?(?P<rest>.*)"
_YEAR_FIRST = re.compile(
    r"(?P<year>\d{4}) ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?)"
    r"(?: ?[日号.])?(?:(?<=\D)|(?!\d))[\s,t_-]*(?P<rest>.*)"
)
_COMPACT = re.compile(r"(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)(?:[ t](?P<rest>.+))?")
_YEAR_LAST = re.compile(rf"(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<second>\d\d?)(?P=mark) ?(?P<year>\d{{4}}|\d\d){_REST}")
_CLOCK_FIRST = re.compile(r"(?P<clock>\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?),? (?P<date>[^:]{6,})")
_NAME, _DAY = r"(?P<name>[^\W\d]{3,12})\.?", r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?"
_NAMED = [
    re.compile(rf"{_DAY}[ /-]?(?:de |of )?{_NAME}[ ,/-]*(?:de )?(?P<year>\d{{4}}|\d\d){_REST}"),
    re.compile(rf"{_NAME}[ /-]?{_DAY}[ ,/-]+(?P<year>\d{{4}}|\d\d){_REST}"),
    re.compile(rf"(?P<year>\d{{4}})[ /-]{_NAME}[ /-]{_DAY}{_REST}"),
]


class Moment(NamedTuple):
    day: date
    clock: time | None = None  # It has a tzinfo if the text gave an offset.

    def instant(self, zone: tzinfo, *, written_in: tzinfo | None = None) -> datetime:
        """On the clock of `zone`. A bare date is that day's noon."""
        if self.clock is None:
            return datetime.combine(self.day, NOON, zone)
        return datetime.combine(self.day, self.clock, self.clock.tzinfo or written_in or zone).astimezone(zone)


def parse_moment(cell: str, day_order: Callable[[], str] = lambda: DAY_FIRST) -> Moment | None:
    """`day_order` is called only for a date that could be read either way."""
    try:
        moment = _iso_moment(cell) or _spelled_moment(plain(cell), day_order)
    except ValueError:
        return None
    # Years at the calendar's ends overflow when they move to another zone.
    return moment if moment and 1000 < moment.day.year < 9000 else None


@lru_cache(maxsize=2000)
def parse_clock(cell: str) -> time | None:
    text = fold(cell).strip()
    if hour := heading_words("hours").get(squash(text)):
        return time(int(hour))
    if re.fullmatch(r"0[.,]\d{3,}", text):
        return _from_serial(text).time()
    match = _CLOCK.fullmatch(re.sub(r"^(\d\d?)(\d\d)$", r"\1:\2", text))
    if match is None:
        return None
    hours, half = int(match["hour"]), match["after"] or match["before"]
    if half and hours <= 12:
        is_early = half in ("a", "am", "上午", "早上", "早晨", "凌晨", "午前") or (half == "中午" and hours == 11)
        hours = hours % 12 + (0 if is_early else 12)
    with suppress(ValueError):
        minutes = 30 if match["minute"] == "半" else int(match["minute"] or 0)
        return time(hours, minutes, int(match["second"] or 0), tzinfo=_offset(match))
    return None


@lru_cache(maxsize=100)
def parse_zone(cell: str) -> tzinfo | None:
    with suppress(ValueError, OSError, ZoneInfoNotFoundError):
        match = re.fullmatch(_OFFSET, cell.lower())
        return _offset(match) if match else ZoneInfo(cell)
    return None


def day_orders_that_fit(cells: Iterable[str], *, today: date) -> set[str]:
    """Under which orders every date exists and is past. If both fit, a custom or a sensor's rhythm may decide."""
    exists, is_past, likely = {DAY_FIRST, MONTH_FIRST}, {DAY_FIRST, MONTH_FIRST}, set()
    before: dict[str, datetime] = {}
    for cell in cells:
        if not (match := _YEAR_LAST.fullmatch(plain(cell))):
            continue
        first, second = int(match["first"]), int(match["second"])
        if (first > 12) != (second > 12):
            exists.discard(MONTH_FIRST if first > 12 else DAY_FIRST)
        elif match["mark"] == ".":
            likely.add(DAY_FIRST)
        if len(exists) == 2:
            now = {order: one.instant(UTC) for order in exists if (one := parse_moment(cell, order.__str__))}
            is_past -= {order for order, at in now.items() if (at.date() - today).days > 1}
            likely |= {order for order in now.keys() & before.keys() if _crosses_midnight(before[order], now[order])}
            before = now
    return next((orders for orders in (exists, likely, is_past) if len(orders) == 1), exists) if exists else exists


def _crosses_midnight(one: datetime, other: datetime) -> bool:
    return one.date() != other.date() and abs(one - other) <= timedelta(minutes=30)


def month_named(name: str) -> int:
    """0 if it names none."""
    return int(_MONTHS.get(name[:4]) or _MONTHS.get(name[:3], "0"))


def plain(cell: str) -> str:
    """In lower case, without accents or a weekday."""
    return " ".join(WEEKDAY.sub(" ", without_accents(fold(cell[:80]))).split()).lstrip("'")


def _iso_moment(cell: str) -> Moment | None:
    """The quick way, for the files that are long."""
    if len(cell) < 16 or cell[4] != "-" or cell[13] != ":":
        return None
    try:
        at = datetime.fromisoformat(cell)
    except ValueError:
        return None
    return Moment(at.date(), at.timetz())


def _spelled_moment(text: str, day_order: Callable[[], str]) -> Moment | None:
    if match := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        month, day = int(match["month"]), int(match["day"])
    elif match := _YEAR_LAST.fullmatch(text):
        month, day = int(match["first"]), int(match["second"])
        if month > 12 or (day <= 12 and day != month and day_order() == DAY_FIRST):
            month, day = day, month
    elif match := next(filter(None, (pattern.fullmatch(text) for pattern in _NAMED)), None):
        month, day = month_named(match["name"]), int(match["day"])
    elif match := _CLOCK_FIRST.fullmatch(text):
        return _spelled_moment(f"{match['date']} {match['clock']}", day_order)
    else:
        return _counted_moment(text)
    year = int(match["year"])
    if year < 100:
        year += 2000 if year < 70 else 1900
    clock = parse_clock(match["rest"]) if match["rest"] else None
    return None if match["rest"] and clock is None else Moment(date(year, month, day), clock)


def _counted_moment(text: str) -> Moment | None:
    """Seconds or milliseconds since 1970, or a spreadsheet's count of days."""
    if epoch := re.fullmatch(r"([12]\d{9}|9\d{8})(?:\d{3})?(?:\.\d+)?", text):
        at = datetime.fromtimestamp(int(epoch[1]), UTC)
        return Moment(at.date(), at.timetz())
    if re.fullmatch(r"[345]\d{4}(?:[.,]\d+)?", text):
        at = _from_serial(text)
        return Moment(at.date(), None if text.isdigit() else at.time())
    return None


def _from_serial(text: str) -> datetime:
    return _EXCEL_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))


def _offset(match: re.Match[str]) -> tzinfo | None:
    if match["sign"]:
        size = timedelta(hours=int(match["hours"]), minutes=int(match["minutes"] or 0))
        return timezone(size if match["sign"] == "+" else -size)
    return UTC if match["utc"] else None
