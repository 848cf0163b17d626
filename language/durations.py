"""Lengths of time, in minutes: 六个半小时, 7h30, "an hour and a half", "from 11pm to 6:30"."""

import re
from decimal import Decimal

from language.clock import clock_at, minutes_between
from language.numbers import NUMBER, WHOLE_NUMBER, parse_number
from language.spans import Grammar, Span

_HOURS = r"(?:小时|钟头|(?<=个)钟|(?:hours?|hrs?|h)(?![a-z]))"
_MINUTES = r"(?:分钟|(?:minutes?|mins?)(?![a-z]))"
_EXTRA_MINUTES = (
    rf"(?: ?(?:and |& |零|又)?(?P<minutes>{WHOLE_NUMBER}) ?(?:{_MINUTES}|分|m(?![a-z]))"
    rf"| ?(?P<bare>[0-5]\d|[一二三四五]?十[一二三四五六七八九]?)"
    r"(?=$|[,;!?。]|\.(?!\d)| (?:last|of|sleep|today|yesterday))|(?<=h)(?P<joined>[0-5]\d)(?!\d))"
)
# As in "sugar 6.1 hr 72". "7 hr 30" is a length of time all the same.
_HEART_RATE = re.compile(r" ?hr\b(?:[ :=-]|is|was|of|at)*\d{2,3}(?! ?m|\d)")
_FROM = re.compile(r"(?:from |从)")
_TO = re.compile(r" ?(?:to|till?|until|到|至|[-–~]) ?")

_durations: Grammar[None, Decimal] = Grammar()


def duration_at(text: str, position: int) -> Span[Decimal] | None:
    return _durations.read(text, position, None) or _between_clocks(text, position)


@_durations.rule(
    rf"(?P<hours>{NUMBER}|an?(?= ))[ -]?个?(?:(?P<half>半个?|and a half )|(?P<fourth>and a quarter ))?{_HOURS}"
    rf"(?:(?P<and_half>半| and a half\b)|(?P<quarter>一刻钟?| and a quarter\b)|{_EXTRA_MINUTES})?"
)
def _hours(match: re.Match[str], _: None) -> Decimal | None:
    hours = Decimal(1) if match["hours"] in ("a", "an") else parse_number(match["hours"])
    if _HEART_RATE.match(match.string, match.end("hours")) and not (match["bare"] and hours in range(17)):
        return None
    named = 30 if match["half"] or match["and_half"] else 15 if match["quarter"] or match["fourth"] else 0
    return hours * 60 + named + parse_number(match["minutes"] or match["bare"] or match["joined"] or "0")


@_durations.rule(rf"(?P<minutes>{NUMBER}|半)[ -]?{_MINUTES}")
def _minutes(match: re.Match[str], _: None) -> Decimal:
    return parse_number(match["minutes"])


@_durations.rule(rf"半个?{_HOURS}", rf"(?:a )?(?:half|1/2)[ -](?:an |a )?{_HOURS}")
def _half_hour(match: re.Match[str], _: None) -> Decimal:
    return Decimal(30)


@_durations.rule(rf"(?<=睡了)(?P<hours>{WHOLE_NUMBER})个半(?=$|[,;!。])")
def _clipped_hours(match: re.Match[str], _: None) -> Decimal:
    return parse_number(match["hours"]) * 60 + 30


@_durations.rule(r"hour and a half\b")
def _hour_and_a_half(match: re.Match[str], _: None) -> Decimal:
    return Decimal(90)


@_durations.rule(r"(?P<count>[一两三])刻钟", r"(?:a |(?P<count>three) )?quarters? of an hour\b")
def _quarters(match: re.Match[str], _: None) -> Decimal:
    return 15 * parse_number(match["count"] or "1")


def _between_clocks(text: str, position: int) -> Span[Decimal] | None:
    opening = _FROM.match(text, position)
    start = opening and clock_at(text, opening.end())
    joint = start and _TO.match(text, start.end)
    end = joint and clock_at(text, joint.end())
    return Span(position, end.end, Decimal(minutes_between(start.value, end.value))) if start and end else None
