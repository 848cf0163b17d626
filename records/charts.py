"""What a chart draws: points in the person's units, as many as a phone can show, with their bands."""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

import numpy as np
from django.utils.translation import gettext as _

from accounts.models import Person
from language.clock import DayPart
from records.bands import Band, Bands
from records.display import amount_text, limits_of, listed, name_of, shown_unit, unit_name
from records.metrics import Metric
from records.selectors import meals_before, readings_of
from records.series import Integers, Selection, Series, as_stored, contexts_to_keep_apart, load_series, run_starts
from records.statistics import Stat, statistic
from records.subjects import PRESSURE, metrics_of
from records.units import Unit, for_display, from_stored

Json = dict[str, Any]

_MAX_DAYS_OF_SINGLE_READINGS = 31
_BUCKET_DAYS = {"day": 1, "week": 7, "month": 30}
_UNIX_DAY = date(1970, 1, 1).toordinal()


def chart_of(*, person: Person, subject: str, selection: Selection, max_points: int = 190) -> Json:
    metrics = metrics_of(subject)
    apart = contexts_to_keep_apart(person=person, metric=metrics[0], selection=selection)
    contexts: list[str | None] = [*apart] or [selection.context]
    lines = {
        (metric, context): load_series(person=person, metric=metric, selection=replace(selection, context=context))
        for metric in metrics
        for context in contexts
    }
    ends = [date.fromordinal(day) for series in lines.values() if len(series) for day in series.days[[0, -1]]]
    last = selection.period.last if selection.period else person.today()
    first = (selection.period.first if selection.period else None) or min(ends, default=last)
    span_days = (max(ends, default=last) - min(ends, default=last)).days + 1
    bucket = _bucket_for(span_days, list(lines.values()), max_points)
    unit, bands = shown_unit(metrics[0], person), Bands(person)
    axis = Unit.HOUR if subject.startswith("sleep") else unit
    drawn = [
        {
            "metric": metric,
            "context": context or "",
            "label": name_of(metric, context),
            "band": _band(bands.of(metric, context), metric, unit, axis),
            "points": _points(series.samples(), bucket, unit, axis),
        }
        for (metric, context), series in lines.items()
    ]
    if subject == Metric.GLUCOSE and bucket == "reading":
        _add_meals(drawn, person, selection)
    return {
        "metric": subject,
        "label": name_of(subject),
        "kind": "bar" if metrics[0].adds_up else "line",
        "unit": axis,
        "unit_label": unit_name(axis),
        "from": first,
        "to": last,
        "limits": listed(limits_of(selection)),
        "bucket": bucket,
        "series": drawn,
        "averages": _averages(subject, lines, unit),
    }


def _bucket_for(span_days: int, lines: list[Series], max_points: int) -> str:
    is_sparse = span_days <= _MAX_DAYS_OF_SINGLE_READINGS and max(map(len, lines)) <= max_points
    if is_sparse and not lines[0].metric.adds_up:
        return "reading"
    return next((name for name, days in _BUCKET_DAYS.items() if span_days <= days * max_points), "year")


def _first_days(days: Integers, bucket: str) -> Integers:
    if bucket in ("day", "reading"):
        return days
    if bucket == "week":
        return days - (days - 1) % 7
    starts = (
        (days - _UNIX_DAY).astype("datetime64[D]").astype("datetime64[M]" if bucket == "month" else "datetime64[Y]")
    )
    return starts.astype("datetime64[D]").astype(np.int32) + _UNIX_DAY


def _points(samples: Series, bucket: str, unit: Unit, axis: Unit) -> list[Json]:
    starts = np.arange(len(samples)) if bucket == "reading" else run_starts(samples.days)
    days = _first_days(samples.days[starts], bucket)
    if bucket != "reading":
        starts, days = starts[run_starts(days)], days[run_starts(days)]
    counts = np.diff(starts, append=len(samples))
    totals, lows, highs = (ufunc.reduceat(samples.values, starts) for ufunc in (np.add, np.minimum, np.maximum))
    return [
        {
            "date": date.fromordinal(day),
            "time": f"{minute // 60:02}:{minute % 60:02}" if bucket == "reading" else None,
            "value": _plotted(as_stored(mean), axis),
            "low": _plotted(as_stored(low), axis),
            "high": _plotted(as_stored(high), axis),
            "count": int(count),
            "text": amount_text(samples.metric, [as_stored(mean)], unit),
        }
        for day, minute, mean, low, high, count in zip(
            days, samples.minutes[starts], totals / counts, lows, highs, counts, strict=True
        )
    ]


def _plotted(value: Decimal, axis: Unit) -> float:
    return float(from_stored(value, axis) if axis in (Unit.HOUR, Unit.STONE) else for_display(value, axis))


def _band(band: Band | None, metric: Metric, unit: Unit, axis: Unit) -> Json | None:
    if band is None:
        return None
    return {
        "low": None if band.low is None else _plotted(band.low, axis),
        "high": None if band.high is None else _plotted(band.high, axis),
        "text": range_text(band, metric, unit),
        "source": band.source,
        "is_target": band.is_target,
    }


def range_text(band: Band, metric: Metric, unit: Unit) -> str:
    low, high = (None if limit is None else amount_text(metric, [limit], unit) for limit in (band.low, band.high))
    if low and high:
        text = _("%(low)s to %(high)s") if band.includes_high else _("%(low)s to under %(high)s")
        return text % {"low": low, "high": high}
    if high:
        return (_("at most %(amount)s") if band.includes_high else _("under %(amount)s")) % {"amount": high}
    return _("at least %(amount)s") % {"amount": low}


def _averages(subject: str, lines: dict[tuple[Metric, str | None], Series], unit: Unit) -> list[Json]:
    groups: list[tuple[str, list[Series]]]
    if subject == PRESSURE:
        halves = list(lines.values())
        groups = [
            (_("Average"), halves),
            (_("Morning average"), [half.during(DayPart.MORNING) for half in halves]),
            (_("Evening average"), [half.during(DayPart.EVENING) for half in halves]),
        ]
    else:
        groups = [
            (
                _("Average (%(context)s)") % {"context": name_of(context)} if context else _("Average"),
                [series.samples()],
            )
            for (_metric, context), series in lines.items()
        ]
    return [
        {
            "label": label,
            "text": amount_text(group[0].metric, [statistic(one, Stat.MEAN) or Decimal(0) for one in group], unit),
            "count": len(group[0]),
        }
        for label, group in groups
        if all(map(len, group))
    ]


def _add_meals(drawn: list[Json], person: Person, selection: Selection) -> None:
    readings = list(readings_of(person=person, subject=Metric.GLUCOSE, selection=selection))
    meals = meals_before(person=person, readings=readings)
    foods = {(one.context, one.date, f"{one.time:%H:%M}"): meals[one.pk].food for one in readings if one.pk in meals}
    for line in drawn:
        for point in line["points"]:
            point["meal"] = foods.get((line["context"], point["date"], point["time"]))
