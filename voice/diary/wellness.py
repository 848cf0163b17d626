"""The days on which a user said that they felt well: in the day's check-in, as a mood, or in plain words."""

import re
import tomllib
from collections import defaultdict
from datetime import date, datetime, time
from functools import cache
from importlib.resources import files

from django.db.models import Min
from django.db.models.functions import Left

from accounts.models import User
from chat.models import Message
from language.script import fold
from records.metrics import Metric

_GOOD_MOOD = 4
_MOST_MESSAGES, _READ_CHARS = 5000, 300
_CLAUSE = re.compile(r"([^,.;!?。、\n]+)(\??)")


def well_days(*, user: User, since: date) -> set[date]:
    """Read afresh each time, so that it follows a corrected mood or a deleted chat. Any word against a day wins."""
    person, said = user.person, defaultdict[date, set[bool | None]](set)
    moods = person.readings.filter(metric=Metric.MOOD, date__gte=since, recorded_by=user)
    for day, lowest in moods.values_list("date").annotate(lowest=Min("value")):
        said[day].add(lowest >= _GOOD_MOOD)
    messages = Message.objects.filter(
        thread__user=user,
        thread__private=False,
        role=Message.Role.USER,
        forgotten=False,
        at__gte=datetime.combine(since, time.min, person.zone),
    ).order_by("-at")
    for at, position, text in messages.values_list("at", "position", Left("text", _READ_CHARS))[:_MOST_MESSAGES]:
        # The user's message is second in a thread only if HealthMate spoke first.
        said[at.astimezone(person.zone).date()].add(says_well(text, is_answer=position == 2))
    return {day for day, verdicts in said.items() if verdicts - {None} == {True}}


def says_well(text: str, *, is_answer: bool = False) -> bool | None:
    """None if it says neither."""
    text, words = fold(text), _words()
    if words["unwell"].search(text):
        return False
    for clause, question_mark in _CLAUSE.findall(text):
        for bare in (clause.strip(), " ".join(words["filler"].sub("", clause).split())):
            said = words["well"].fullmatch(bare) or (is_answer and words["answer"].fullmatch(bare))
            if said and not question_mark:
                return True
    return None


@cache
def _words() -> dict[str, re.Pattern[str]]:
    listed = tomllib.loads(files(__package__).joinpath("data/wellness.toml").read_text("utf-8"))
    patterns = {name: "|".join(listed[name]) for name in ("well", "answer", "unwell")} | {"filler": listed["filler"]}
    return {name: re.compile(re.sub("WELL|GOOD", lambda at: listed[at[0]], one)) for name, one in patterns.items()}
