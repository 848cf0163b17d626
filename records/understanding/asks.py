"""Which figure a question asks for."""

from collections.abc import Sequence

from language.calendar_words import LATELY
from language.periods import Period
from records.understanding.results import Ask
from records.understanding.subjects import Subject
from records.understanding.tokens import Token, any_has
from records.units import Unit

# In "highest daily total" and "typical median", the word that is listed first here is the one that is meant.
_PRECEDENCE = (Ask.STD, Ask.MEDIAN, Ask.MAX, Ask.MIN, Ask.MEAN, Ask.LATEST, Ask.SUM)


def named_statistic(tokens: Sequence[Token]) -> Ask | None:
    named = {token.roles.get("statistic") for token in tokens}
    return next((ask for ask in _PRECEDENCE if ask in named), None)


def find_ask(tokens: Sequence[Token], subject: Subject, periods: Sequence[Period], *, has_limit: bool) -> Ask | None:
    statistic, is_one_day = named_statistic(tokens), len(periods) == 1 and periods[0].is_one_day
    if has_limit or any_has(tokens, "count_days") or _counts_readings(tokens, subject):
        return _counting(tokens, subject, has_limit=has_limit, is_one_day=is_one_day)
    if periods and (_compares(tokens) or (len(periods) == 2 and any_has(tokens, "differs", "trend", "and", "or"))):
        return Ask.COMPARE
    if _compares(tokens):
        return Ask.TREND if any_has(tokens, "earlier") else None
    if statistic and not (statistic is Ask.MEAN and _asks_for_change(tokens)):
        return statistic
    if _asks_for_change(tokens) and not is_one_day:
        return Ask.TREND
    if any_has(tokens, "differs") and not any_has(tokens, "judges", "overview", "amount"):
        return None
    return Ask.DAY_VALUE if is_one_day else _without_statistic(tokens, subject, has_period=bool(periods))


def _compares(tokens: Sequence[Token]) -> bool:
    """With no limit in the question, "more than" can only compare."""
    return any(
        token.has("compare")
        or (token.has("comparison") and not token.has("filler") and token.text.endswith(("than", "于", "过")))
        for token in tokens
    )


def _counts_readings(tokens: Sequence[Token], subject: Subject) -> bool:
    # 心跳多少次 asks for a rate.
    is_rate = subject.metrics[0].unit is Unit.BPM and not any_has(tokens, "measure", "record")
    counts = any(token.has("count") and not (is_rate and token.text == "多少次") for token in tokens)
    return counts or (any_has(tokens, "how_many") and any_has(tokens, "entries"))


def _counting(tokens: Sequence[Token], subject: Subject, *, has_limit: bool, is_one_day: bool) -> Ask | None:
    # "How many days was it high?" sets a limit without giving it.
    if not has_limit and any_has(tokens, "judges", "differs", "feverish"):
        return None
    if named_statistic(tokens) not in (None, Ask.SUM):
        return None
    if any_has(tokens, "count_days"):
        return Ask.COUNT_DAYS
    if any_has(tokens, "count", "entries"):
        return Ask.COUNT_DAYS if has_limit and subject.metrics[0].adds_up else Ask.COUNT
    return Ask.DAY_VALUE if is_one_day else Ask.COUNT_DAYS


def _asks_for_change(tokens: Sequence[Token]) -> bool:
    """As "am I getting heavier?" does, and "how much sleep am I getting?" does not."""
    return any_has(tokens, "trend") or (any_has(tokens, "differs") and any_has(tokens, "becomes"))


def _without_statistic(tokens: Sequence[Token], subject: Subject, *, has_period: bool) -> Ask | None:
    if not any_has(tokens, "amount") or any_has(tokens, "overview", "entries"):
        if not (has_period or any_has(tokens, "overview", "show", "entries", "judges")):
            return None
        return Ask.LATEST if any_has(tokens, "now") and not has_period else Ask.OVERVIEW
    if any_has(tokens, "per_day", "weekdays"):
        return Ask.MEAN
    if not subject.metrics[0].adds_up:
        return Ask.OVERVIEW if has_period else Ask.LATEST
    is_habit = any(token.text in ("been", "getting") or LATELY.get(token.text) == 30 for token in tokens)
    is_habit = is_habit or (
        has_period and subject.is_sleep and not any(token.text in ("了", "did", "have", "was") for token in tokens)
    )
    if is_habit or (not has_period and any(token.text == "do" for token in tokens[:4])):
        return Ask.MEAN
    return Ask.SUM if has_period else Ask.DAY_VALUE
