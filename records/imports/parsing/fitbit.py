"""Fitbit's JSON files. Their shape says what they hold, except for steps, which only the name tells from calories."""

from collections.abc import Iterable
from datetime import UTC, datetime, tzinfo
from typing import Any

from records.imports.parsing.amounts import stored_amount
from records.imports.parsing.measures import between, for_a_minute, taken_together
from records.imports.parsing.moments import MONTH_FIRST, parse_moment
from records.imports.parsing.results import Found, Measure, Reason, Refusal, RefusedError, Skip
from records.imports.parsing.sources import Source
from records.metrics import Metric
from records.units import Unit

_NO_TIME = "23:59:59"
_STAGES = {"deep": Metric.SLEEP_DEEP, "rem": Metric.SLEEP_REM, "light": Metric.SLEEP_LIGHT}


def read_fitbit(objects: Iterable[dict[str, Any]], source: Source) -> Found:
    has_steps, is_known = "steps" in source.name.rpartition("/")[2].lower(), False
    for item in objects:
        try:
            measures = _measures(item, source.options.zone, has_steps=has_steps)
        except ValueError:
            yield Skip(Reason.BAD_NUMBER, str(item.get("dateTime") or item.get("date") or ""))
            continue
        if measures is None and not is_known:
            raise RefusedError(Refusal.UNKNOWN)
        is_known = True
        measures = [one for one in measures or () if one.value]
        yield from taken_together(measures) if measures else [Skip(Reason.NO_READING)]


def _measures(item: dict[str, Any], zone: tzinfo, *, has_steps: bool) -> list[Measure] | None:
    match item:
        case {"dateTime": when, "value": {"bpm": pulse}}:
            return [_measure(Metric.HEART_RATE, pulse, _instant(when, zone, UTC))]
        case {"dateTime": when, "value": {"date": _, "value": pulse, "error": _}}:
            return [_measure(Metric.RESTING_HEART_RATE, pulse, _instant(str(when).partition(" ")[0], zone))]
        case {"dateTime": when, "value": str() | int() as steps} if has_steps:
            at = _instant(when, zone, UTC)
            return [_measure(Metric.STEPS, steps, at)._replace(span=for_a_minute(at))]
        case {"date": day, "weight": pounds}:
            at = _instant(f"{day} {item.get('time') or ''}".removesuffix(_NO_TIME), zone)
            return [_measure(Metric.WEIGHT, pounds, at, Unit.LB), _measure(Metric.BODY_FAT, item.get("fat"), at)]
        case {"startTime": start, "endTime": end, "minutesAsleep": minutes}:
            at = _instant(end, zone)
            night = between(_instant(start, zone), at)
            amounts = [(Metric.SLEEP, minutes), *_stages(item)]
            return [_measure(metric, amount, at)._replace(span=night) for metric, amount in amounts]
    return None


def _stages(night: dict[str, Any]) -> list[tuple[Metric, Any]]:
    match night:
        case {"levels": {"summary": dict(summary)}}:
            stages = ((metric, summary.get(name)) for name, metric in _STAGES.items())
            return [(metric, stage.get("minutes")) for metric, stage in stages if isinstance(stage, dict)]
    return []


def _measure(metric: Metric, amount: object, at: datetime, unit: Unit | None = None) -> Measure:
    return Measure(metric, stored_amount(str(amount or 0), metric, unit or metric.unit), at)


def _instant(text: object, zone: tzinfo, written_in: tzinfo | None = None) -> datetime:
    if moment := parse_moment(str(text), lambda: MONTH_FIRST):
        return moment.instant(zone, written_in=written_in)
    raise ValueError
