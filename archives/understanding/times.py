"""The days that a sentence speaks of."""

import re
from datetime import date, timedelta
from functools import partial

from language.periods import Period, period_at
from language.spans import Span, find_all

_BARE_WEEKDAY = re.compile(r"(?:on |this )?[a-z]+day|(?:周|星期|礼拜).")


def period_in(folded: str, *, today: date) -> Span[Period] | None:
    return next(find_all(partial(period_at, today=today), folded), None)


def day_in(folded: str, *, today: date, ahead: bool = False) -> date | None:
    """When something happened or began. For a plan, which lies `ahead`, "on Friday" is the coming one."""
    span = period_in(folded, today=today)
    if span is None or (day := span.value.first) is None:
        return None
    if not span.value.is_one_day and span.value.last == today and not re.search(r"since|自?从|开始|以来", folded):
        return None  # "Lately" and "this week" say that it still goes on, and not when it began.
    words = folded[span.start : span.end]
    if ahead and day < today and _BARE_WEEKDAY.fullmatch(words) and words != "yesterday":
        return day + timedelta(weeks=1)
    return day
