"""Reads "help me walk more" and "我想减5公斤" with no model."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Any

from language.durations import duration_at
from language.numbers import number_at
from language.script import fold
from language.vocabulary import any_of
from records.units import SPELLINGS, Unit, to_stored

MAX_HABIT_CHARS = 80
LONGEST_REQUEST = 300
WORDS: dict[str, Any] = tomllib.loads(files(__package__).joinpath("data/wishes.toml").read_text("utf-8"))


class Aim(StrEnum):
    STEPS = "steps"
    EXERCISE = "exercise"
    SLEEP = "sleep"
    WATER = "water"
    WEIGHT = "weight"
    PRESSURE = "pressure"
    HABIT = "habit"


@dataclass(frozen=True, kw_only=True)
class Wish:
    """What is None is left to the proposal."""

    aim: Aim
    target: Decimal | None = None  # As `Plan.target`.
    goal_weight: Decimal | None = None
    weeks: Decimal | None = None
    days_a_week: int | None = None
    habit: str = ""
    said: str = ""  # The person's own words, which may hold a reason to refuse.
    complete: bool = True


_UNITS = {Aim.WEIGHT: Unit.KG, Aim.WATER: Unit.ML, Aim.STEPS: Unit.COUNT}
_UNIT = re.compile(rf" ?(?:more )?({any_of(SPELLINGS)})")
_TIMES = re.compile(r"[ -]?(?:times|x|days|[次天遍回])")
_IN_FIGURES = {
    r"\bonce\b": "1 times",
    r"\btwice\b|\bmorning and (?:evening|night)\b|早晚各?(?:一次)?": "2 times",
    r"\ba(?= stone| kilo| pound| lit(?:re|er)| mile)|(?<=\bin )a\b|(?<=\bwithin )a\b|(?<=\bfor )a\b": "1",
    r"一(?:周|个?星期)(?=.{0,6}[次回天])": "每周",
    r"一天(?=.*[步水睡走次分时])": "每天",
    r"(?<=[,.] )\b(?=want)": "i ",
}


@cache
def pattern(name: str, table: str = "") -> re.Pattern[str]:
    return re.compile("|".join((WORDS[table] if table else WORDS)[name]))


def aim_named_in(text: str) -> Aim | None:
    return next((Aim(aim) for aim in WORDS["aims"] if pattern(aim, "aims").search(text)), None)


def says_no_more(text: str, *understood: re.Pattern[str], besides: Iterable[int] = ()) -> bool:
    """Whether every word is matched by one of these, is a small word, or is at a position read already."""
    matches = (match for words in (*understood, pattern("filler")) for match in words.finditer(text))
    read = {*besides, *(position for match in matches for position in range(*match.span()))}
    return all(position in read for position, character in enumerate(text) if character.isalnum())


def read_wish(message: str) -> Wish | None:
    if len(message) > LONGEST_REQUEST:
        return None
    text = " ".join(fold(message).split())
    for words, figures in _IN_FIGURES.items():
        text = re.sub(words, figures, text)
    opener = pattern("opener").search(text)
    if opener is None or pattern("not_a_wish").search(re.sub(r"\bcheck my (?=blood pressure|bp)", "", text)):
        return None
    before, wished = text[: opener.start()], text[opener.start() :]
    if pattern("fasting", "risks").search(wished):
        return Wish(aim=Aim.WEIGHT, said=message)
    if aim := aim_named_in(wished):
        return _measured_wish(aim, wished, said=message, alone=says_no_more(before))
    habit = next(filter(None, (re.search(words, fold(message)) for words in WORDS["habits"]["patterns"])), None)
    if habit is None or len(habit["habit"]) > MAX_HABIT_CHARS:
        return None
    typed = message[slice(*habit.span("habit"))]
    own_spelling = typed if fold(typed) == habit["habit"] else habit["habit"]
    return Wish(aim=Aim.HABIT, habit=own_spelling, said=message, complete=says_no_more(before))


def _measured_wish(aim: Aim, text: str, *, said: str, alone: bool) -> Wish | None:
    is_weekly, aim_words = bool(pattern("weekly").search(text)), pattern(aim, "aims")
    found: dict[str, Decimal] = {}
    read: list[int] = []
    for start, end, name, value in _quantities(text, aim, is_weekly=is_weekly):
        # "11 stone 4 lb" is one weight.
        name = "goal" if name == "target" and aim is Aim.WEIGHT and "goal" in found else name
        found[name] = value + (found.get(name, 0) if aim is Aim.WEIGHT and name != "weeks" else 0)
        read += range(start, end)
    opener = pattern("opener").match(text)
    is_lasting = is_weekly or pattern("lasting").search(text, opener.end() if opener else 0)
    if aim is not Aim.WEIGHT and not is_lasting and not (found and re.search("help|帮|goal|目标", text)):
        return None
    if aim is Aim.STEPS and "minutes" in found:
        aim = Aim.EXERCISE
    target, weeks, days = found.get("target", found.get("minutes")), found.get("weeks"), found.get("days")
    if is_weekly and target and aim is Aim.WEIGHT:  # A pace, which is kept up for a month unless they say longer.
        weeks = weeks or Decimal(4)
        target *= weeks
    elif is_weekly and target and not days:
        days = Decimal(5 if aim is Aim.EXERCISE else 7)
        target = Decimal(round(target / days))
    elif not days and re.search(r"(?:a|per|each|every) ?day|daily|每[天日]|天天", text):
        days = Decimal(7)
    return Wish(
        aim=aim,
        target=target,
        goal_weight=found.get("goal"),
        weeks=weeks,
        days_a_week=min(int(days), 7) if days else None,
        said=said,
        complete=alone and says_no_more(text, aim_words, *map(pattern, ("weekly", "lasting", "opener")), besides=read),
    )


def _quantities(text: str, aim: Aim, *, is_weekly: bool) -> Iterator[tuple[int, int, str, Decimal]]:
    """Where each begins and ends, what it gives, and its value."""
    position = 0
    while position < len(text):
        inside_a_word = text[max(position - 1, 0) : position + 1].isascii() and text[position - 1 : position].isalpha()
        if not inside_a_word and (quantity := _quantity_at(text, position, aim, is_weekly=is_weekly)):
            yield position, *quantity
            position = quantity[0]
        else:
            position += 1


def _quantity_at(text: str, position: int, aim: Aim, *, is_weekly: bool) -> tuple[int, str, Decimal] | None:
    if aim in (Aim.SLEEP, Aim.EXERCISE, Aim.STEPS) and (duration := duration_at(text, position)):
        return duration.end, "minutes", duration.value
    if (number := number_at(text, position)) is None:
        return None
    value, end = number.value, number.end
    if (times := _TIMES.match(text, end)) and aim is not Aim.WEIGHT:
        if is_weekly:
            return times.end(), "days", value
        if aim is Aim.PRESSURE and not re.search("days|天", times[0]):
            return times.end(), "target", value
    if (said := _UNIT.match(text, end)) and (unit := SPELLINGS[said[1]]).stored_as is _UNITS.get(aim):
        is_goal = aim is Aim.WEIGHT and pattern("down_to").search(text[:position])
        return said.end(), "goal" if is_goal else "target", to_stored(value, unit)
    sizes = [("target", words, size) for words, size in WORDS["measures"].get(aim, {}).items()]
    sizes += [("weeks", words, weeks) for weeks, words in WORDS["lengths"].items()]
    for name, words, size in sizes:
        if measure := re.compile(rf"[ -]?(?:{words})(?![a-z])").match(text, end):
            return measure.end(), name, value * Decimal(size)
    return (end, "target", value) if aim is Aim.STEPS and value >= 500 else None
