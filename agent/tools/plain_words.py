"""Times and periods in a tool's arguments. A model repeats the user's words, and code works out the dates."""

import re
from datetime import date, datetime

from agent.tools.base import ToolError
from language.moments import Moment, moment_at
from language.periods import Period, period_at
from language.script import fold

_ISO_TIME = re.compile(r"(?<=\d)[t ](\d\d:\d\d)(?::\d\d\S*)?$")
_OPENING = re.compile(r"^(?:in|on|over|during|for) ")


def plain(words: str) -> str:
    """Also takes the machine spellings that models slip into: last_7_days, 2026-05-06T08:00:00."""
    return _ISO_TIME.sub(r" \1", fold(words).replace("_", " ").strip())


def moment_named(words: str, *, now: datetime) -> Moment | None:
    text = _OPENING.sub("", plain(words))
    if text in ("", "now", "just now", "现在", "刚才", "刚刚"):
        return None
    found = moment_at(text, 0, now=now)
    if found is None or found.end < len(text):
        raise ToolError("Give the time like: yesterday 8am, this morning, 2026-05-06 19:30.")
    return found.value


def period_named(words: str, *, today: date) -> Period | None:
    text = _OPENING.sub("", plain(words))
    if text in ("", "all"):
        return None
    found = period_at(text, 0, today=today)
    if found is None or found.end < len(text):
        raise ToolError("Give the period like: last 7 days, this month, yesterday, 2026-05-01 to 2026-05-09.")
    return found.value
