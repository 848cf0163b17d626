"""Sleep given by its two ends, as in "bed at 11, up at 6:30", and the day that a night belongs to."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal

from language.clock import Clock, DayPart, minutes_between
from language.moments import Moment
from records.understanding.tokens import Quantity, Token, token_at
from records.units import Unit

_REACH = 4  # Tokens between a time and the word that says it is bedtime or waking.
_SHORTEST_NIGHT_MIN = 120
_LONGEST_NIGHT_MIN = 16 * 60


def with_sleep_between_clocks(tokens: Sequence[Token]) -> list[Token]:
    """Puts a length of sleep in place of the time of going to bed, unless the message gives the length itself."""
    result = list(tokens)
    if not any(_is_sleep(token) for token in tokens):
        return result
    result = [_as_clock(tokens, index) for index in range(len(tokens))]
    clocks = [index for index, token in enumerate(result) if token.moment and token.moment.clock]
    start = next((index for index in clocks if _is_near(result, index, "bed")), None)
    if start is None or _gives_the_length(result):
        return result
    later = [index for index in clocks if start < index <= start + 25]
    joined = [index for index in later if any(token.has("to", "dash") for token in result[index - 2 : index])]
    ends = joined or [index for index in later if _is_near(result, index, "wake")][:2]
    if (len(ends) > 1 and sum(token.has("wake") for token in result[start:]) > 1) or not ends:
        return result
    bed, wake = result[start], result[ends[0]]
    assert bed.moment and bed.moment.clock and wake.moment and wake.moment.clock  # noqa: PT018
    minutes = minutes_between(bed.moment.clock.during(bed.moment.part), wake.moment.clock.during(wake.moment.part))
    is_nap = bed.moment.part in (DayPart.NOON, DayPart.AFTERNOON) or any(
        token.roles.get("context") == "nap" for token in tokens
    )
    if not (1 if is_nap else _SHORTEST_NIGHT_MIN) <= minutes <= _LONGEST_NIGHT_MIN:
        return result
    night = (
        Moment(bed.moment.day, bed.moment.part or (None if is_nap else DayPart.NIGHT))
        if bed.moment.day or bed.moment.part
        else None
    )
    result[ends[0]] = replace(wake, roles={"filler": ""}, moment=None)
    result[start : start + 1] = [
        *([replace(bed, moment=night)] if night else []),
        Token("", bed.start, bed.start, {"cue": "sleep", **({"context": "nap"} if is_nap else {})}),
        Token(bed.text, bed.start, bed.end, {"quantity": ""}, Quantity(value=Decimal(minutes), unit=Unit.MINUTE)),
    ]
    return [replace(token, roles={"filler": ""}) if token.has("wake", "bed", "from") else token for token in result]


def waking_time(moment: Moment, now: datetime) -> datetime:
    """A night's sleep is dated by the morning after it."""
    if moment.part in (DayPart.EVENING, DayPart.NIGHT):
        day = moment.day and (moment.day + timedelta(days=1) if moment.day < now.date() else moment.day)
        return Moment(day, DayPart.MORNING).instant(now)
    return Moment(moment.day, moment.part or (DayPart.MORNING if moment.day else None)).instant(now)


def _is_sleep(token: Token) -> bool:
    return token.has("bed") or token.roles.get("cue") == "sleep"


def _is_near(tokens: Sequence[Token], index: int, role: str) -> bool:
    for step in (-1, 1):
        for distance in range(1, _REACH + 1):
            token = token_at(tokens, index + step * distance)
            if token.has(role) or (role == "bed" and _is_sleep(token)):
                return True
            if token.has("pause", "stop", "edge", "wake") or (token.moment and token.moment.clock):
                break
    return False


def _gives_the_length(tokens: Sequence[Token]) -> bool:
    return any(
        token.quantity and token.quantity.unit is Unit.MINUTE and token.quantity.value >= _SHORTEST_NIGHT_MIN
        for token in tokens
    )


def _as_clock(tokens: Sequence[Token], index: int) -> Token:
    """The bare hours of "slept from 11 to 7" and "10:30 till 6"."""
    token = tokens[index]
    if not _is_an_hour(tokens, index):
        return token
    assert token.quantity is not None
    for step in (-1, 1):
        other = token_at(tokens, index + 2 * step)
        if token_at(tokens, index + step).has("to", "dash"):
            falls = (
                other.quantity
                and _is_an_hour(tokens, index + 2 * step)
                and (token.quantity.value - other.quantity.value) * step > 1
            )
            if falls or (other.moment and other.moment.clock):
                break
    else:
        if not any(token_at(tokens, index - back).has("bed", "wake") for back in (1, 2)) or tokens[index - 1].has(
            "cue"
        ):
            return token
    clock = Clock(int(token.quantity.value), int(token.quantity.value % 1 * 100), sure=False)
    return Token(token.text, token.start, token.end, {"moment": ""}, moment=Moment(clock=clock))


def _is_an_hour(tokens: Sequence[Token], index: int) -> bool:
    token = token_at(tokens, index)
    if (
        not token.has("number")
        or token.quantity is None
        or token_at(tokens, index + 1).has("unit", "counter", "beats", "slash")
    ):
        return False
    value = token.quantity.value
    return 1 <= value < 13 and (value % 1 == 0 or (value.as_tuple().exponent == -2 and value % 1 < Decimal("0.6")))
