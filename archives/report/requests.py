"""Reads a wish for the doctor's report, or a question for the doctor, from a message."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, partial

from archives.understanding.wordlists import patterns_in, read_list
from language.periods import Period, period_at
from language.script import fold
from language.spans import find_all

_LONGEST_REQUEST = 600
_USUAL_DAYS = 90


@dataclass(frozen=True)
class ReportRequest:
    period: Period
    # The message says nothing else.
    complete: bool


def question_in(text: str) -> str | None:
    """The words after "question for my doctor:", as they were typed."""
    match = _match("question", text.strip()) if len(text) <= _LONGEST_REQUEST else None
    return match["what"].strip() if match and re.search(r"\w", match["what"]) else None


def names_the_report(text: str) -> bool:
    return len(text) <= _LONGEST_REQUEST and bool(_match("report", fold(text)))


def report_request_in(text: str, *, today: date) -> ReportRequest | None:
    if not names_the_report(text) or _match("not_a_request", text := fold(text)):
        return None
    period, rest = Period(today - timedelta(days=_USUAL_DAYS - 1), today), text
    for span in reversed(list(find_all(partial(period_at, today=today), text))):
        rest = f"{rest[: span.start]} {rest[span.end :]}"
        # One day, or days to come, is when the appointment is.
        if not span.value.is_one_day and span.value.last <= today:
            period = span.value
    for filler in _patterns("filler"):
        rest = filler.sub(" ", rest)
    complete = not re.search(r"\w", rest)
    return ReportRequest(period, complete) if complete or _match("asks_for_it", text) else None


def _match(name: str, text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.search(text) for pattern in _patterns(name))), None)


@cache
def _patterns(name: str) -> list[re.Pattern[str]]:
    words = read_list("report")
    return patterns_in(re.sub(r"\{([a-z]+)\}", lambda group: words[group[1]], words[name]))
