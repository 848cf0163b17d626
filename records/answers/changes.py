"""Questions about differences: between two periods, over time, and between two kinds of day."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from django.utils.translation import gettext as _

from language.periods import Period
from records.answers.counts import limit_text
from records.answers.inquiry import Finding, Inquiry, days_text
from records.display import joined, listed
from records.metrics import Metric
from records.series import Selection
from records.statistics import MIN_DAYS_IN_A_GROUP, MIN_TREND_DAYS, Stat, contrast, passing, statistic, trend
from records.subjects import contexts_of
from records.understanding.results import Threshold

_WEEK = 7
_NO_CHANGE = Decimal("0.05")


def comparison(inquiry: Inquiry) -> Finding:
    """Of one period with an earlier one, of weekends with weekdays, or of mornings with evenings."""
    question, selection = inquiry.question, inquiry.selection
    other = replace(
        selection,
        period=question.baseline or selection.period,
        part=question.other_part or selection.part,
        weekdays=question.other_weekdays or selection.weekdays,
    )
    stat, baseline = Stat(question.compare_by), replace(inquiry, selection=other)
    both = replace(
        selection,
        period=other.period and Period(other.period.first, _last_day(inquiry)),
        part=None if question.other_part else selection.part,
        weekdays=None if question.other_weekdays else selection.weekdays,
    )
    whole = replace(inquiry, selection=both)
    labels = [side.period if question.baseline else side.limits for side in (inquiry, baseline)]
    now, then = ([statistic(samples, stat) for samples in side.samples] for side in (inquiry, baseline))
    changes = [None if new is None or old is None else new - old for new, old in zip(now, then, strict=True)]
    figures = [*inquiry.figures("change", changes), *inquiry.figures(stat, now), *baseline.figures(stat, then)]
    sides = [_side(inquiry, labels[0], now, stat), _side(baseline, labels[1], then, stat)]
    words = {"name": whole.name, "scope": whole.scope, "stat": _stat_name(stat), "one": labels[0], "other": labels[1]}
    if None in changes:
        verdict = _("%(name)s: I cannot compare these periods yet.")
    elif question.baseline:
        verdict = _("%(name)s: compared with the earlier period, your %(stat)s is %(change)s.")
    else:
        verdict = _("%(scope)s: your %(stat)s %(one)s is %(change)s, compared with %(other)s.")
    words["change"] = _higher_or_lower(inquiry, changes)
    return Finding("\n".join([verdict % words, "", *sides]), figures, both)


def _last_day(inquiry: Inquiry) -> date:
    return inquiry.selection.period.last if inquiry.selection.period else inquiry.person.today()


def _stat_name(stat: Stat) -> str:
    names = {Stat.MEDIAN: _("median"), Stat.MIN: _("lowest"), Stat.MAX: _("highest"), Stat.SUM: _("total")}
    return (names | {Stat.STD: _("standard deviation")}).get(stat, _("average"))


def _side(side: Inquiry, label: str, values: Sequence[Decimal | None], stat: Stat) -> str:
    if None in values:
        amount = _("too few readings")
    else:
        amount = listed([side.amount(values, difference=stat is Stat.STD), side.basis])
    return "- " + _("%(label)s: %(amount)s") % {"label": label, "amount": amount}


def _higher_or_lower(inquiry: Inquiry, changes: Sequence[Decimal | None]) -> str:
    phrases = []
    for change in changes:
        amount = inquiry.amount([abs(change or Decimal(0))], difference=True)
        if abs(change or Decimal(0)) < _NO_CHANGE:
            phrases.append(_("about the same"))
        else:
            phrases.append(
                (_("%(amount)s higher") if change and change > 0 else _("%(amount)s lower")) % {"amount": amount}
            )
    if len(phrases) == 1:
        return phrases[0]
    return _("%(upper)s (systolic) and %(lower)s (diastolic)") % {"upper": phrases[0], "lower": phrases[1]}


def direction(inquiry: Inquiry) -> Finding:
    if inquiry.is_empty:
        return inquiry.nothing_found()
    texts, weekly = [], []
    for series in inquiry.series:
        half, found, daily = replace(inquiry, metrics=(series.metric,)), trend(series), series.by_day()
        weekly.append(found.per_day * _WEEK if found else None)
        words = {"scope": half.scope, "days": days_text(len(daily)), "needed": MIN_TREND_DAYS}
        if found is None:
            text = _("%(scope)s: too few readings to tell a trend. I have %(days)s and need at least %(needed)d.")
        elif not found.is_clear:
            text = _("%(scope)s: no clear rise or fall across %(days)s of readings.")
        elif found.per_day > 0:
            text = _("%(scope)s: rising by about %(rate)s a week, or %(whole)s in all, across %(days)s of readings.")
        else:
            text = _("%(scope)s: falling by about %(rate)s a week, or %(whole)s in all, across %(days)s of readings.")
        if found:
            spans = {"rate": _WEEK, "whole": int(daily.days[-1] - daily.days[0])}
            words |= {name: half.amount([abs(found.per_day) * span], difference=True) for name, span in spans.items()}
        texts.append(text % words)
    return Finding("\n\n".join(texts), inquiry.figures("trend", weekly, f"{inquiry.metrics[0].unit}/week"))


def relation(inquiry: Inquiry) -> Finding:
    factor, is_the_night_after = _factor(inquiry)
    if inquiry.is_empty or factor.is_empty:
        return Finding(
            (inquiry if inquiry.is_empty else factor).nothing_found().text, inquiry.figures("relation", [None])
        )
    daily = factor.series[0].by_day()
    daily = replace(daily, days=daily.days + int(is_the_night_after))
    # Nobody records a day without exercise.
    is_an_event = daily.metric is Metric.EXERCISE
    usual = Decimal(0) if is_an_event else statistic(daily, Stat.MEDIAN) or Decimal(0)
    threshold = next(iter(inquiry.question.thresholds), Threshold(metric=daily.metric, comparison=">", value=usual))
    on_days = passing(daily, threshold.comparison, threshold.value).days
    contrasts = [
        contrast(one, on_days=on_days, among_days=None if is_an_event else daily.days) for one in inquiry.series
    ]
    effects, first = [one.effect for one in contrasts], contrasts[0]
    limit = limit_text(threshold, factor.amount([threshold.value])) if threshold.value else _("recorded")
    words = {"scope": inquiry.scope, "factor": factor.name.lower(), "limit": limit, "needed": MIN_DAYS_IN_A_GROUP}
    words |= {"with": days_text(len(first.with_it)), "without": days_text(len(first.without_it))}
    figures = inquiry.figures("relation", effects)
    if None in effects:
        text = _(
            "%(scope)s: too few days to tell. I have %(with)s with %(factor)s %(limit)s and %(without)s without, "
            "and need at least %(needed)d of each."
        )
        return Finding(text % words, figures)
    text = _(
        "%(scope)s: on the %(with)s with %(factor)s %(limit)s your average was %(on)s, "
        "against %(off)s on the other %(without)s. That is %(change)s."
    )
    words["on"] = inquiry.amount([statistic(one.with_it, Stat.MEAN) for one in contrasts])
    words["off"] = inquiry.amount([statistic(one.without_it, Stat.MEAN) for one in contrasts])
    sentences = [
        text % (words | {"change": _higher_or_lower(inquiry, effects)}),
        _("I matched each day with the night that followed it.") if is_the_night_after else "",
        "" if first.is_clear else _("A difference of this size could well be chance."),
        _("Two things going together does not show that one causes the other."),
    ]
    return Finding(joined(sentences), figures)


def _factor(inquiry: Inquiry) -> tuple[Inquiry, bool]:
    """Sleep is filed under the day of waking, so what may affect it happened the day before."""
    question, period = inquiry.question, inquiry.selection.period
    assert question.factor is not None
    is_the_night_after = inquiry.metrics[0].startswith("sleep") and not question.factor.startswith("sleep")
    if period and period.first and is_the_night_after:
        period = Period(period.first - timedelta(days=1), period.last)
    is_its_context = inquiry.selection.context is None and question.context in contexts_of(question.factor)
    selection = Selection(period=period, context=question.context if is_its_context else None)
    return replace(inquiry, metrics=(question.factor,), selection=selection), is_the_night_after
