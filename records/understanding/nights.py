"""Sleep given by its two ends, as in "bed at 11, up at 6:30", and the day that a night belongs to."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal

from language.clock import Clock, DayPart, minutes_between
from language.moments import Moment
from records.metrics import Context, Metric
from records.understanding.tokens import Quantity, Token, any_has, token_at
from records.units import Unit

_REACH = 4  # Tokens between a time and the word that says it is bedtime or waking.
_SHORTEST_NIGHT_MIN = 120
_LONGEST_NIGHT_MIN = 16 * 60


def with_sleep_between_clocks(tokens: Sequence[Token]) -> list[Token]:
    """Puts a length of sleep in place of the time of going to bed, unless the message gives the length itself."""
    if not any(_is_sleep(token) for token in tokens):
        return list(tokens)
    result = [_as_clock(tokens, index) for index in range(len(tokens))]
    clocks = {index: moment for index, token in enumerate(result) if (moment := token.moment) and moment.clock}
    start = next((index for index in clocks if _is_near(result, index, "bed")), None)
    end = None if start is None else _waking(result, [index for index in clocks if start < index <= start + 25])
    if start is None or end is None or _gives_the_length(result):
        return result
    is_nap = clocks[start].part in (DayPart.NOON, DayPart.AFTERNOON) or any(
        token.roles.get("context") == Context.NAP for token in result[max(start - _REACH, 0) : end]
    )
    minutes = minutes_between(_clock(clocks[start]), _clock(clocks[end]))
    if not (1 if is_nap else _SHORTEST_NIGHT_MIN) <= minutes <= _LONGEST_NIGHT_MIN:
        return result
    bed, night = result[start], _night(clocks[start], clocks[end], is_nap=is_nap)
    result[end] = replace(result[end], roles={"filler": ""}, moment=None)
    result[start : start + 1] = [
        *([replace(bed, moment=night)] if night else []),
        Token("", bed.start, bed.start, {"cue": Metric.SLEEP, "context": Context.NAP if is_nap else ""}),
        Token(bed.text, bed.start, bed.end, {"quantity": ""}, Quantity(value=Decimal(minutes), unit=Unit.MINUTE)),
    ]
    return [replace(token, roles={"filler": ""}) if token.has("wake", "bed", "from") else token for token in result]


def _waking(tokens: Sequence[Token], later: Sequence[int]) -> int | None:
    """Which of the later times ends the sleep. After two wakings the length is anyone's guess."""
    if later and any_has(tokens[later[0] - 2 : later[0]], "to", "dash"):
        return later[0]
    wakings = [index for index in later if _is_near(tokens, index, "wake")]
    return wakings[0] if len(wakings) == 1 or (wakings and sum(token.has("wake") for token in tokens) == 1) else None


def _clock(moment: Moment) -> Clock:
    assert moment.clock is not None
    return moment.clock.during(moment.part)


def _night(bed: Moment, wake: Moment, *, is_nap: bool) -> Moment | None:
    if wake.day and not is_nap:
        return Moment(wake.day, DayPart.MORNING)
    return Moment(bed.day, bed.part or (None if is_nap else DayPart.NIGHT)) if bed.day or bed.part else None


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
    """The bare hours of "slept from 11 to 7", "10:30 till 6" and "bed 11, up 7"."""
    token, hour = tokens[index], _hour(tokens, index)
    if hour is None:
        return token
    is_announced = any_has(tokens[max(index - 2, 0) : index], "bed", "wake") and not tokens[index - 1].has("cue")
    if not (is_announced or _is_in_a_range(tokens, index, hour, -1) or _is_in_a_range(tokens, index, hour, 1)):
        return token
    clock = Clock(int(hour), int(hour % 1 * 100), sure=False)
    return Token(token.text, token.start, token.end, {"moment": ""}, moment=Moment(clock=clock))


def _is_in_a_range(tokens: Sequence[Token], index: int, hour: Decimal, step: int) -> bool:
    """Falling hours, as in "11 to 7", are times, while "6 to 7" is a rough length."""
    other, moment = _hour(tokens, index + 2 * step), token_at(tokens, index + 2 * step).moment
    is_a_time = (other is not None and (hour - other) * step > 1) or (moment is not None and moment.clock is not None)
    return is_a_time and token_at(tokens, index + step).has("to", "dash")


def _hour(tokens: Sequence[Token], index: int) -> Decimal | None:
    """A number that could be a time, such as 11 or 10.30."""
    token, is_counted = token_at(tokens, index), token_at(tokens, index + 1).has("unit", "counter", "beats", "slash")
    if token.quantity is None or not token.has("number") or is_counted:
        return None
    value = token.quantity.value
    has_minutes = value.as_tuple().exponent == -2 and value % 1 < Decimal("0.6")
    return value if 1 <= value < 13 and (value % 1 == 0 or has_minutes) else None
