"""The vital signs among FHIR R4 resources."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from language.vocabulary import meanings
from records.imports.parsing.amounts import UnknownUnitError, stored_amount, unit_for
from records.imports.parsing.measures import SLEEP, TALLIED, between, over_the_day, taken_together
from records.imports.parsing.moments import parse_moment
from records.imports.parsing.results import Found, Measure, Options, Reason, Refusal, RefusedError, Skip, Span
from records.imports.parsing.vocabulary import load
from records.metrics import Metric
from records.units import Unit

_METRICS = {code: Metric(metric) for code, metric in meanings(load("codes")["loinc"]).items()}
_WITHDRAWN = ("entered-in-error", "cancelled")


def read_fhir(objects: Iterable[dict[str, Any]], options: Options) -> Found:
    patients = set()
    for entry in objects:
        resource = entry.get("resource", entry)
        try:
            kind = str(resource.get("resourceType"))
            if kind == "Patient":
                patients.add(resource.get("id"))
            elif kind.lower() == "observation":
                yield from _observation(resource, options)
            elif kind != "Bundle":
                yield Skip(Reason.OTHER_KIND, kind)
        except UnknownUnitError:
            yield Skip(Reason.BAD_UNIT, _title(resource))
        except (AttributeError, TypeError, ValueError):  # Any field may hold anything.
            yield Skip(Reason.BAD_NUMBER, _title(resource))
        if len(patients) > 1:
            raise RefusedError(Refusal.SEVERAL_PATIENTS)


def _observation(resource: dict[str, Any], options: Options) -> Found:
    parts = [(part, metric) for part in (resource, *(resource.get("component") or ())) if (metric := _metric(part))]
    if not parts:
        is_lab = any("laboratory" in _codes(category) for category in resource.get("category") or ())
        yield Skip(Reason.LAB_RESULT if is_lab else Reason.OTHER_KIND, _title(resource))
        return
    period = resource.get("effectivePeriod") or {}
    when = resource.get("effectiveDateTime") or resource.get("effectiveInstant") or period.get("start")
    moment, last = parse_moment(str(when or resource.get("issued"))), parse_moment(str(period.get("end")))
    if moment is None:
        yield Skip(Reason.BAD_DATE, str(when or ""))
        return
    at, end = moment.instant(options.zone), last and last.instant(options.zone)
    note = " ".join(one.get("text") or "" for one in resource.get("note") or ())
    measures = []
    for part, metric in parts:
        quantity = part.get("valueQuantity") or {"value": part.get("valueInteger")}
        if quantity.get("value") is not None and resource.get("status") not in _WITHDRAWN:
            value = stored_amount(str(quantity["value"]), metric, _unit(quantity, metric))
            filed = end if end and metric in SLEEP else at
            measures.append(Measure(metric, value, filed, note=note, span=_span(metric, at, end)))
    yield from taken_together(measures) if measures else [Skip(Reason.NO_READING)]


def _span(metric: Metric, at: datetime, end: datetime | None) -> Span | None:
    if metric not in TALLIED:
        return None
    return between(at, end) if end and end > at else over_the_day(at)


def _unit(quantity: dict[str, Any], metric: Metric) -> str:
    if metric.unit in (Unit.COUNT, Unit.SCALE, Unit.BPM):
        return metric.unit
    try:
        return unit_for(metric, quantity.get("code") or "")
    except UnknownUnitError:
        return unit_for(metric, quantity.get("unit") or "")


def _metric(part: dict[str, Any]) -> Metric | None:
    return next((_METRICS[code] for code in _codes(part.get("code") or {}) if code in _METRICS), None)


def _codes(concept: dict[str, Any]) -> list[str]:
    return [str(coding.get("code")).strip() for coding in concept.get("coding") or ()]


def _title(resource: Any) -> str:
    match resource:
        case {"code": {"text": str(title)}} | {"code": {"coding": [{"display": str(title)}, *_]}}:
            return title
    return ""
