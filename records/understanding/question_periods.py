"""The days that a question is about, and the days that it compares them with."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from language.calendar_words import LATELY, PARTS
from language.clock import DayPart
from language.days import day_at
from language.moments import Moment
from language.periods import Period, period_at, weekdays_at
from language.vocabulary import any_of
from records.understanding.subjects import Subject
from records.understanding.tokens import Token, any_has, token_at

_PART = re.compile(any_of(PARTS))


def days_at(text: str, start: int, *, today: date) -> Token | None:
    return max(_times_at(text, start, today), key=lambda token: token.end, default=None)


def _times_at(text: str, start: int, today: date) -> Iterator[Token]:
    if weekdays := weekdays_at(text, start):
        yield Token(text[start : weekdays.end], start, weekdays.end, {"weekdays": ""}, weekdays=weekdays.value)
    if period := period_at(text, start, today=today):
        day = day_at(text, start, today=today)
        moment = Moment(part=day.value.part) if day and day.value.part and day.end == period.end else None
        yield Token(text[start : period.end], start, period.end, {"period": ""}, period=period.value, moment=moment)
    if part := _PART.match(text, start):
        yield Token(part[0], start, part.end(), {"moment": ""}, moment=Moment(part=DayPart(PARTS[part[0]])))


def find_periods(tokens: Sequence[Token], subject: Subject, today: date) -> list[Period]:
    """A loose word such as 最近 gives way to an exact period, and a night of sleep counts on the next day."""
    periods: list[Period] = []
    named = [token for token in tokens if token.period]
    for token in [token for token in named if token.text not in LATELY and token.text != "ever"] or named[:1]:
        period, following = token.period, token_at(tokens, tokens.index(token) + 1)
        assert period is not None
        moment = token.moment or following.moment
        is_night = moment is not None and moment.part in (DayPart.EVENING, DayPart.NIGHT)
        if subject.is_sleep and is_night and period.is_one_day and period.last < today:
            period = Period(period.last + timedelta(days=1), period.last + timedelta(days=1))
        periods.append(period)
    return periods


def compared_periods(tokens: Sequence[Token], periods: Sequence[Period], today: date) -> tuple[Period, Period] | None:
    """The later period and the earlier, of which one may be left unsaid."""
    if len(periods) == 2 and periods[0] != periods[1]:
        earlier, later = sorted(periods, key=lambda period: (period.last, period.first or date.min))
        return later, earlier
    period = periods[0]
    if period.first is None:
        return None
    if period.last < today and not any_has(tokens, "earlier"):
        return Period(period.last + timedelta(days=1), today), period
    if len(periods) == 1 and not any_has(tokens, "earlier"):
        return None
    last = period.first - timedelta(days=1)
    said = next(token.text for token in tokens if token.period)
    if period.first.day == 1 and ("month" in said or "月" in said):
        return period, Period(last.replace(day=1), last)
    is_week = period.first.weekday() == 0 and any(word in said for word in ("this week", "这周", "本周"))
    return period, Period(period.first - (timedelta(weeks=1) if is_week else period.last - last), last)
