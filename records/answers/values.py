"""Questions whose answer is a value: an average, an extreme, the latest, one day's."""

from dataclasses import replace
from datetime import date, datetime, time

import numpy as np
from django.utils.translation import gettext as _

from language.periods import Period
from records.answers.inquiry import Finding, Inquiry, days_up_to
from records.bands import Bands
from records.display import joined, listed, moment_text, name_of
from records.selectors import readings_of
from records.series import as_stored
from records.statistics import Stat, statistic

_MAX_LISTED = 6
_DAYS_CHARTED = 14


def summary(inquiry: Inquiry) -> Finding:
    if inquiry.is_empty:
        return inquiry.nothing_found()
    stat = Stat(inquiry.question.ask)
    values = [statistic(samples, stat) for samples in inquiry.samples]
    if None in values:
        text = _("%(scope)s: a standard deviation needs at least two values, and there is only one.")
        return Finding(text % {"scope": inquiry.scope}, inquiry.figures(stat, values))
    text = {
        Stat.MEAN: _("%(scope)s: your average is %(amount)s, from %(basis)s."),
        Stat.MEDIAN: _("%(scope)s: your median is %(amount)s, from %(basis)s."),
        Stat.SUM: _("%(scope)s: your total is %(amount)s, from %(basis)s."),
        Stat.STD: _("%(scope)s: the standard deviation is %(amount)s, from %(basis)s."),
    }[stat]
    amount = inquiry.amount(values, difference=stat is Stat.STD)
    return Finding(
        text % {"scope": inquiry.scope, "amount": amount, "basis": inquiry.basis}, inquiry.figures(stat, values)
    )


def extreme(inquiry: Inquiry) -> Finding:
    if inquiry.is_empty:
        return inquiry.nothing_found()
    stat = Stat(inquiry.question.ask)
    if stat is Stat.MAX:
        sentence = _("%(scope)s: your highest is %(amount)s (%(day)s), out of %(basis)s.")
    else:
        sentence = _("%(scope)s: your lowest is %(amount)s (%(day)s), out of %(basis)s.")
    # The halves of a pressure seldom peak together, so each has its own sentence.
    values, texts = [], []
    for samples in inquiry.samples:
        place = samples.values.argmax() if stat is Stat.MAX else samples.values.argmin()
        values.append(as_stored(samples.values[place]))
        scope, day = replace(inquiry, metrics=(samples.metric,)).scope, inquiry.day(samples.days[place])
        texts.append(
            sentence % {"scope": scope, "amount": inquiry.amount(values[-1:]), "day": day, "basis": inquiry.basis}
        )
    return Finding("\n\n".join(texts), inquiry.figures(stat, values))


def latest(inquiry: Inquiry) -> Finding:
    if inquiry.is_empty:
        return inquiry.nothing_found()
    day = date.fromordinal(inquiry.samples[0].days[-1])
    that_day = inquiry.over(Period(day, day))
    if that_day.is_empty:
        that_day = replace(that_day, metrics=that_day.metrics[:1])
    newest = [samples.where(np.argsort(samples.minutes, kind="stable")[-1:]) for samples in that_day.samples]
    values = [as_stored(one.values[0]) for one in newest]
    local = datetime.combine(day, time(*divmod(newest[0].minutes[0], 60)))
    text = _("%(name)s: your latest is %(amount)s (%(when)s).") % {
        "name": that_day.name,
        "amount": inquiry.amount(values),
        "when": moment_text(inquiry.metrics[0], local, today=inquiry.person.today()),
    }
    figures = [
        replace(figure, samples=one) for figure, one in zip(that_day.figures("latest", values), newest, strict=True)
    ]
    return Finding(text, figures, inquiry.over(days_up_to(day, _DAYS_CHARTED)).selection)


def one_day(inquiry: Inquiry) -> Finding:
    if inquiry.is_empty:
        nothing, ever = inquiry.nothing_found(), inquiry.over(None)
        return nothing if ever.is_empty else replace(nothing, text=f"{nothing.text}\n\n{latest(ever).text}")
    values = [statistic(samples, Stat.MEAN) for samples in inquiry.samples]
    count = len(inquiry.samples[0])
    words = {"scope": inquiry.scope, "amount": inquiry.amount(values), "basis": inquiry.basis}
    if count == 1:
        text = _("%(scope)s: %(amount)s.") % words
    elif count > _MAX_LISTED:
        text = _("%(scope)s: your average is %(amount)s, from %(basis)s.") % words
    else:
        text = _("%(scope)s: your average is %(amount)s, from %(basis)s.") % words + "\n\n" + _each_reading(inquiry)
    day = date.fromordinal(inquiry.samples[0].days[-1])
    return Finding(text, inquiry.figures("day_value", values), inquiry.over(days_up_to(day, _DAYS_CHARTED)).selection)


def _each_reading(inquiry: Inquiry) -> str:
    readings = readings_of(person=inquiry.person, subject=inquiry.metrics[0], selection=inquiry.selection)
    return "\n".join(
        "- "
        + listed([f"{one.time:%H:%M}", inquiry.amount(one.values), *([name_of(one.context)] if one.context else [])])
        for one in readings.reverse()
    )


def overview(inquiry: Inquiry) -> Finding:
    if inquiry.is_empty:
        return inquiry.nothing_found()
    means, lows, highs = ([statistic(one, stat) for one in inquiry.samples] for stat in (Stat.MEAN, Stat.MIN, Stat.MAX))
    words = {"scope": inquiry.scope, "amount": inquiry.amount(means), "basis": inquiry.basis}
    sentences = [_("%(scope)s: your average is %(amount)s, from %(basis)s.") % words]
    if lows != highs:
        ends = {"lowest": inquiry.amount(lows), "highest": inquiry.amount(highs)}
        sentences.append(_("It ranged from %(lowest)s to %(highest)s.") % ends)
    known = {metric: mean for metric, mean in zip(inquiry.metrics, means, strict=True) if mean is not None}
    sentences.append(Bands(inquiry.person).remark(_("The average"), known, inquiry.selection.context))
    figures = [*inquiry.figures(Stat.MEAN, means), *inquiry.figures(Stat.MIN, lows), *inquiry.figures(Stat.MAX, highs)]
    return Finding(joined(sentences), figures)
