"""Finds the pieces of a time in a sentence, with `language`'s clocks, dates and lengths turned to face ahead."""

import re
from contextlib import suppress
from datetime import date

from care.recurrence import Repeat
from care.understanding.pieces import HAN_WEEK, THROUGH, Kind, Piece, phrase_at, weekday_ahead
from language.calendar_words import MONTHS, PARTS
from language.clock import DayPart, clock_at
from language.days import day_at
from language.durations import duration_at
from language.spans import Span, find_all
from language.vocabulary import any_of

_MONTH = any_of(MONTHS)
_PART = re.compile(any_of(PARTS))


def pieces_in(text: str, *, today: date) -> list[Span[Piece]]:
    def piece_at(text: str, position: int) -> Span[Piece] | None:
        found = [
            phrase_at(text, position, today),
            _clock_at(text, position),
            _date_at(text, position, today),
            _until_at(text, position, today),
            _duration_at(text, position),
        ]
        return max(filter(None, found), key=lambda span: span.end, default=None)

    return list(find_all(piece_at, text))


def _clock_at(text: str, position: int) -> Span[Piece] | None:
    opening = re.compile(r"from |between |从").match(text, position)
    clock = clock_at(text, opening.end() if opening else position)
    if clock is None:
        return None
    joint = re.compile(rf"{THROUGH}|[到至]" + ("| and " if opening and opening[0] == "between " else "")).match(
        text, clock.end
    )
    part = joint and _PART.match(text, joint.end())
    if joint and (last := clock_at(text, part.end() if part else joint.end())):
        end = last.value.during(DayPart(PARTS[part[0]]) if part else DayPart.AFTERNOON)
        return Span(position, last.end, {Kind.CLOCK: clock.value, Kind.RANGE: end})
    return Span(position, clock.end, {Kind.CLOCK: clock.value})


def _date_at(text: str, position: int, today: date) -> Span[Piece] | None:
    """`day_at` looks back, as readings need. A date that has passed is here the next one like it."""
    found = day_at(text, position, today=today)
    said = text[position : found.end] if found else ""
    is_a_date = re.search(rf"[\d号月]|\b{_MONTH}", said) and not re.search(rf"ago|back|前|{HAN_WEEK}", said)
    if found is None or not is_a_date:
        return None
    day = found.value.date
    if found.value.or_date:
        return Span(position, found.end, {Kind.DAY: None})
    if day < today and not re.search(r"20\d\d", said):
        months = 12 if re.search(rf"[月/]|\b{_MONTH}", said) else 1
        index = day.year * 12 + day.month - 1 + months
        with suppress(ValueError):
            day = date(index // 12, index % 12 + 1, day.day)
    return Span(position, found.end, {Kind.DAY: day})


def _until_at(text: str, position: int, today: date) -> Span[Piece] | None:
    opening = re.compile(
        r"(?:until|till?|through|ending(?: on)?) |一?直到|截[止至]到?|到(?=.{2,8}(?:为止|结束))"
    ).match(text, position)
    found = opening and (_date_at(text, opening.end(), today) or phrase_at(text, opening.end(), today))
    if not found:
        return None
    day = found.value.get(Kind.DAY)
    if weekdays := found.value.get(Kind.WEEKDAYS):
        day = weekday_ahead(max(weekdays), today=today, week=found.value.get(Kind.WEEK))
    closing = re.compile("为止|结束|").match(text, found.end)
    return Span(position, closing.end(), {Kind.UNTIL: day}) if day and closing else None


def _duration_at(text: str, position: int) -> Span[Piece] | None:
    opening = re.compile(r"(?:in|after|every|each|timer for) (?:about |another )?|每隔?|隔|再?过|提前|").match(
        text, position
    )
    length = opening and duration_at(text, opening.end())
    if not opening or not length or text.startswith(("from", "从"), opening.end()):
        return None
    closing = re.compile(
        r" (?:from now|later|before(?:hand)?|earlier|early|ahead|in advance)\b|'? time\b|[以之]?后|一次|"
    ).match(text, length.end)
    assert closing is not None
    minutes, words = min(round(length.value), 10**6), opening[0] + closing[0]
    if re.search("every|each|每|隔|一次", words):
        return Span(position, closing.end(), {Kind.EVERY: (Repeat.INTERVAL, minutes)})
    if re.search("提前|before|earl|ahead|advance", words):
        return Span(position, closing.end(), {Kind.LEAD: minutes})
    return Span(position, closing.end(), {Kind.DELAY: minutes}) if words else None
