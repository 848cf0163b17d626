"""Times of day: 7:30pm, "half past six", 七点二十."""

import re
from dataclasses import dataclass
from enum import StrEnum

from language.numbers import parse_number
from language.spans import Grammar, Span


class DayPart(StrEnum):
    SMALL_HOURS = "small_hours"
    MORNING = "morning"
    NOON = "noon"
    AFTERNOON = "afternoon"
    EVENING = "evening"
    NIGHT = "night"


@dataclass(frozen=True)
class Clock:
    hour: int
    minute: int = 0
    sure: bool = True  # False for "at 7", which may as well be twelve hours later.

    def during(self, part: DayPart | None) -> "Clock":
        """This time, with its half of the day settled by words such as "in the evening"."""
        if self.sure or part is None:
            return self
        hour = self.hour % 12
        after_noon = {
            DayPart.SMALL_HOURS: False,
            DayPart.MORNING: self.hour == 12,
            DayPart.NOON: hour < 10,
            DayPart.AFTERNOON: True,
        }.get(part, hour >= 5)
        return Clock(hour + 12 * after_noon, self.minute)


def minutes_between(start: Clock, end: Clock) -> int:
    """Forwards from `start`, across midnight if need be, and by the shorter way if a half of the day is open."""
    minutes = (end.hour - start.hour) * 60 + end.minute - start.minute
    return minutes % (24 * 60 if start.sure and end.sure else 12 * 60)


_HAN_HOUR = r"(?P<hour>\d{1,2}|二十[一二三四]?|十[一二]?|十[三四五六七八九]|[零一二两三四五六七八九])"
_HAN_MINUTE = (
    r"[0-5]\d(?![\d/.])|[二三四五]?十[一二三四五六七八九]?|[零0][一二三四五六七八九\d]|[一二三四五六七八九\d](?=分)"
)
_HOUR_WORD = r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b"
_HOUR = rf"(?P<hour>\d{{1,2}}(?!\d)|{_HOUR_WORD})"
_MINUTE_WORD = r"(?:(?:twenty|thirty|forty|fifty)(?:[ -]five)?|fifteen|ten|oh five)\b"
_HALF_OF_DAY = r"(?: ?(?P<half>[ap])(?:m(?![a-z])|\.m\b\.?))"
_AT = r"(?:(?:at|@) ?(?:about |around )?)"
_NAMED_MINUTES = {"半": 30, "一刻": 15, "三刻": 45, "half": 30, "quarter": 15, "a quarter": 15, "oh five": 5}

_clocks: Grammar[None, Clock] = Grammar()


def clock_at(text: str, position: int) -> Span[Clock] | None:
    return _clocks.read(text, position, None)


@_clocks.rule(
    rf"{_AT}?(?P<hour>\d{{1,2}}):(?P<minute>[0-5]\d)(?::[0-5]\d)?(?![\d/]){_HALF_OF_DAY}?",
    rf"{_AT}?{_HOUR}(?:[. ]?(?P<minute>[0-5]\d|{_MINUTE_WORD}))?{_HALF_OF_DAY}",
    rf"{_AT}?(?P<hour>\d{{1,2}})(?P<minute>[0-5]\d){_HALF_OF_DAY}",
    rf"{_AT}?{_HOUR} ?o'? ?clock\b{_HALF_OF_DAY}?",
    rf"{_AT}{_HOUR}(?:\.(?P<minute>[0-5]\d))?(?![.,:/]?\d| point\b| hundred| thousand| out of|[a-z%])(?: ?ish\b)?",
    rf"{_AT}?(?!one|two)(?P<hour>{_HOUR_WORD})[ -](?P<minute>{_MINUTE_WORD})(?! min)",
    # 六点五 is a decimal, and 好一点 is no time at all.
    rf"{_HAN_HOUR} ?点钟?(?:过|多)?(?P<minute>半|一刻|三刻|{_HAN_MINUTE})(?:分(?!钟))?",
    rf"{_HAN_HOUR} ?点(?:钟|整|多钟?|来钟)",
    rf"(?!一点){_HAN_HOUR} ?点(?![零一二三四五六七八九](?!百)|\d(?!\d))",
    r"(?<=[晨夜午上到])(?P<hour>一)点(?![零一二三四五六七八九点儿也都\d])",
    r"(?P<hour>\d{1,2})时(?:(?P<minute>[0-5]?\d)分)?",
)
def _hour_first(match: re.Match[str], _: None) -> Clock | None:
    return _clock(match, _minutes(match.groupdict().get("minute")))


@_clocks.rule(
    rf"{_AT}?(?P<minute>half|(?:a )?quarter|five|ten|twenty|twenty[ -]five|5|10|20|25) past {_HOUR}{_HALF_OF_DAY}?",
    rf"{_AT}?(?P<minute>half) {_HOUR}(?! ?(?:hour|hr|min))",
)
def _minutes_past(match: re.Match[str], _: None) -> Clock | None:
    return _clock(match, _minutes(match["minute"]))


@_clocks.rule(
    rf"{_AT}?(?P<minute>(?:a )?quarter) to {_HOUR}{_HALF_OF_DAY}?",
    rf"{_AT}(?P<minute>five|ten|twenty|twenty[ -]five) to {_HOUR}{_HALF_OF_DAY}?",
    rf"差(?P<minute>一刻|[五十]|二十|\d{{1,2}})分?{_HAN_HOUR}点",
    rf"{_HAN_HOUR}点差(?P<minute>一刻|[五十]|二十|\d{{1,2}})分?",
)
def _minutes_to(match: re.Match[str], _: None) -> Clock | None:
    clock, minutes = _clock(match, 0), _minutes(match["minute"])
    if clock is None or not 0 < minutes < 60:
        return None
    return Clock((clock.hour - 1) % 24 if clock.sure else clock.hour - 1 or 12, 60 - minutes, clock.sure)


@_clocks.rule(rf"{_AT}?(?:12 ?)?(?P<name>midnight|noon|midday)\b", "(?P<name>午夜|正午)")
def _named(match: re.Match[str], _: None) -> Clock:
    return Clock(0 if match["name"] in ("midnight", "午夜") else 12)


def _minutes(text: str | None) -> int:
    if not text:
        return 0
    return _NAMED_MINUTES.get(text) or int(parse_number(text.lstrip("零0") or "0"))


def _clock(match: re.Match[str], minute: int) -> Clock | None:
    hour, half = int(parse_number(match["hour"])), match.groupdict().get("half")
    if hour > 24:
        return None
    if half and hour <= 12:
        return Clock(hour % 12 + 12 * (half == "p"), minute)
    return Clock(hour % 24, minute, sure=not 1 <= hour <= 12 or match["hour"].startswith("0"))
