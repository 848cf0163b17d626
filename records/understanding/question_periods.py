"""The days that a question is about, and the days that it compares them with."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from language.calendar_words import LATELY, PARTS
from language.clock import DayPart
from language.days import day_at
from language.moments import Moment
from language.periods import Period, period_at, weekdays_at
from language.vocabulary import any_of
from records.understanding.lexicon import lexicon_for
from records.understanding.quantities import join_quantities
from records.understanding.subjects import Subject
from records.understanding.tokens import Token, any_has, token_at, tokenise

_PART = re.compile(any_of(PARTS))


def tokenise_question(text: str, today: date) -> list[Token]:
    tokens = join_quantities(tokenise(text, lexicon_for("questions"), partial(_days_at, today=today)))
    return [_as_meant(tokens, index, today) for index in range(len(tokens))]


def _as_meant(tokens: Sequence[Token], index: int, today: date) -> Token:
    token, before, after = tokens[index], token_at(tokens, index - 1).text, token_at(tokens, index + 1).text
    if token.has("always"):
        return replace(token, roles={"period": ""}, period=Period(None, today))
    if token.text in ("不", "没") and before and after.startswith(before[-1]):
        return replace(token, text="是不是", roles={"asks": ""})  # The 不 of 大不大 asks, and denies nothing.
    if token.text == "top" and token_at(tokens, index + 1).quantity:
        return replace(token, roles={"comparison": ">"})
    return token


def _days_at(text: str, start: int, *, today: date) -> Token | None:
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


def times_named(
    tokens: Sequence[Token], *, may_compare: bool, by_hour: bool
) -> tuple[list[frozenset[int]], list[DayPart]]:
    """Days of the week and parts of the day. "More at weekends?" and "higher in the morning?" imply a second."""
    weekdays = list(dict.fromkeys(token.weekdays for token in tokens if token.weekdays))
    named = [token.moment.part for token in tokens if token.moment and token.moment.part]
    if any(token.text == "早晚" for token in tokens):
        named += [DayPart.MORNING, DayPart.EVENING]
    parts = list(dict.fromkeys(named)) if by_hour else []
    differs = any(token.has("compare", "differs") and not token.has("filler") for token in tokens)
    differs = differs and not any_has(tokens, "trend", "earlier", "amount")
    if not (may_compare and differs) or len(weekdays) + len(parts) != 1:
        return weekdays, parts
    if weekdays:
        return [*weekdays, frozenset(range(7)) - weekdays[0]], parts
    if any_has(tokens, "becomes") or any(token.period and token.period.is_one_day for token in tokens):
        return weekdays, parts
    return weekdays, [*parts, DayPart.EVENING if parts[0] is DayPart.MORNING else DayPart.MORNING]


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
