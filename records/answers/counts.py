"""Questions that ask how many: days or readings, in all or past a threshold."""

from decimal import Decimal

import numpy as np
from django.utils.translation import gettext as _

from records.answers.inquiry import Finding, Inquiry, days_text, readings_text
from records.series import Series
from records.statistics import days_of, passing
from records.understanding.results import Threshold

_MINUTES_A_DAY = 1440


def days(inquiry: Inquiry) -> Finding:
    recorded = len(days_of(inquiry.samples))
    count = len(days_of(_passing(inquiry, inquiry.samples))) if inquiry.question.thresholds else recorded
    figures = inquiry.figures("count_days", [Decimal(count)], "days")
    if not recorded:
        return Finding(inquiry.nothing_found().text, figures)
    if inquiry.question.thresholds:
        text = _("%(scope)s: %(limit)s on %(days)s, out of %(recorded)s on record.")
    else:
        text = _("%(scope)s: %(days)s on record.")
    words = {
        "scope": inquiry.scope,
        "limit": _limit(inquiry),
        "days": days_text(count),
        "recorded": days_text(recorded),
    }
    return Finding(text % words, figures)


def readings(inquiry: Inquiry) -> Finding:
    if not inquiry.question.thresholds:
        count = max(map(len, inquiry.series))
        text = _("%(scope)s: %(amount)s.") % {"scope": inquiry.scope, "amount": readings_text(count)}
    elif inquiry.metrics[0].adds_up:
        return days(inquiry)
    else:
        count = _count_once_each(_passing(inquiry, inquiry.series))
        words = {"scope": inquiry.scope, "limit": _limit(inquiry), "count": count, "basis": inquiry.basis}
        text = _("%(scope)s: %(limit)s in %(count)d of %(basis)s.") % words
    return Finding(text, inquiry.figures("count", [Decimal(count)], "count"))


def _passing(inquiry: Inquiry, several: list[Series]) -> list[Series]:
    by_metric = {series.metric: series for series in several}
    return [
        passing(by_metric.get(threshold.metric, several[0]), threshold.comparison, threshold.value)
        for threshold in inquiry.question.thresholds
    ]


def _count_once_each(several: list[Series]) -> int:
    """A pressure whose two halves both pass is one reading."""
    first, *others = (series.days.astype(np.int64) * _MINUTES_A_DAY + series.minutes for series in several)
    return len(first) + sum(int(np.isin(minutes, first, invert=True).sum()) for minutes in others)


def _limit(inquiry: Inquiry) -> str:
    thresholds = inquiry.question.thresholds
    return limit_text(thresholds[0], inquiry.amount([one.value for one in thresholds])) if thresholds else ""


def limit_text(threshold: Threshold, amount: str) -> str:
    phrase = {
        ">": _("over %(amount)s"),
        ">=": _("at least %(amount)s"),
        "<": _("under %(amount)s"),
        "<=": _("at most %(amount)s"),
    }[threshold.comparison]
    return phrase % {"amount": amount}
