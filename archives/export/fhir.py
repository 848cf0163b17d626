"""A person's record as FHIR R4 resources, for clinics' systems. Restoring reads the JSON tables, not these."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import chain
from typing import Any
from uuid import UUID, uuid4

from django.db.models import FloatField, TextField
from django.db.models.functions import Cast

from accounts.models import Person
from care.selectors.medicines import medicines_of
from records.display import name_of
from records.labs.models import LabResult
from records.labs.selectors import Result, results_of
from records.metrics import Metric
from records.selectors import ONE_ROW_PER_PAIR
from records.subjects import PRESSURE
from records.units import Unit

Json = dict[str, Any]

_LOINC, _UCUM = "http://loinc.org", "http://unitsofmeasure.org"
_HL7 = "http://terminology.hl7.org/CodeSystem"
# Each subject's category and LOINC code. One with no code goes by its name.
_KINDS: dict[str, tuple[str, str]] = {
    PRESSURE: ("vital-signs", "85354-9"),
    Metric.BP_SYSTOLIC: ("vital-signs", "8480-6"),
    Metric.BP_DIASTOLIC: ("vital-signs", "8462-4"),
    Metric.HEART_RATE: ("vital-signs", "8867-4"),
    Metric.RESTING_HEART_RATE: ("vital-signs", "40443-4"),
    Metric.HRV: ("vital-signs", "80404-7"),
    Metric.WEIGHT: ("vital-signs", "29463-7"),
    Metric.HEIGHT: ("vital-signs", "8302-2"),
    Metric.BODY_FAT: ("vital-signs", "41982-0"),
    Metric.SPO2: ("vital-signs", "2708-6"),
    Metric.TEMPERATURE: ("vital-signs", "8310-5"),
    Metric.GLUCOSE: ("laboratory", "15074-8"),
    Metric.SLEEP: ("activity", "93832-4"),
    Metric.SLEEP_DEEP: ("activity", "93831-6"),
    Metric.SLEEP_REM: ("activity", "93829-0"),
    Metric.SLEEP_LIGHT: ("activity", "93830-8"),
    Metric.EXERCISE: ("activity", "55411-3"),
    Metric.STEPS: ("activity", "55423-8"),
    Metric.WATER: ("activity", ""),
    Metric.MOOD: ("survey", ""),
    Metric.PAIN: ("survey", "72514-3"),
}
# Where UCUM spells a unit otherwise than we do.
_UCUM_CODES = {Unit.MMHG: "mm[Hg]", Unit.BPM: "/min", Unit.CELSIUS: "Cel", Unit.COUNT: "{steps}", Unit.SCALE: "{score}"}
_FLAGS: dict[str, str] = {LabResult.Flag.HIGH: "H", LabResult.Flag.LOW: "L", LabResult.Flag.ABNORMAL: "A"}
_NUMBER = re.compile(r"(?P<comparator>[<>]=?)? ?(?P<value>-?\d{1,12}(?:\.\d{1,6})?)", re.ASCII)


def bundle_entries(person: Person) -> Iterator[Json]:
    patient = {"reference": f"urn:uuid:{person.pk}"}
    labs = (_lab(result, patient) for result in results_of(person))
    for resource in chain(_profile(person, patient), _medicines(person, patient), labs, _readings(person, patient)):
        yield {"fullUrl": f"urn:uuid:{resource['id']}", "resource": resource}


def _resource(kind: str, pk: UUID | None = None, **fields: Any) -> Json:
    return {"resourceType": kind, "id": pk or uuid4(), **_filled(**fields)}


def _filled(**fields: Any) -> Json:
    """FHIR allows no empty value."""
    return {name: value for name, value in fields.items() if value}


def _coded(system: str, code: str, text: str = "") -> Json:
    return _filled(coding=code and [{"system": system, "code": code}], text=text)


def _profile(person: Person, patient: Json) -> Iterator[Json]:
    name = person.name and [{"text": person.name}]
    yield _resource("Patient", person.pk, name=name, gender=person.sex, birthDate=person.birth_date)
    for allergy in person.allergies:
        status = _coded(f"{_HL7}/allergyintolerance-clinical", "active")
        yield _resource("AllergyIntolerance", clinicalStatus=status, code={"text": allergy}, patient=patient)
    for condition in person.conditions:
        status = _coded(f"{_HL7}/condition-clinical", "active")
        yield _resource("Condition", clinicalStatus=status, code={"text": condition}, subject=patient)


def _medicines(person: Person, patient: Json) -> Iterator[Json]:
    for medicine in medicines_of(person=person, include_stopped=True):
        yield _resource(
            "MedicationStatement",
            medicine.pk,
            status="stopped" if medicine.stopped_on else "active",
            medicationCodeableConcept={"text": f"{medicine.name} {medicine.strength}".strip()},
            subject=patient,
            effectivePeriod=_filled(start=medicine.started_on, end=medicine.stopped_on),
            reasonCode=medicine.purpose and [{"text": medicine.purpose}],
            dosage=medicine.summary and [{"text": medicine.summary, "asNeededBoolean": medicine.as_needed}],
        )


def _observation(category: str, code: Json, patient: Json, **fields: Any) -> Json:
    categories = [_coded(f"{_HL7}/observation-category", category)]
    return _resource("Observation", status="final", category=categories, code=code, subject=patient, **fields)


def _lab(result: Result, patient: Json) -> Json:
    number = _NUMBER.fullmatch(result.value)
    quantity = number and {"value": Decimal(number["value"])} | _filled(
        comparator=number["comparator"], unit=result.unit
    )
    return _observation(
        "laboratory",
        _coded(_LOINC, result.loinc, result.printed_name),
        patient,
        effectiveDateTime=result.date,
        valueQuantity=quantity,
        valueString=not number and f"{result.value} {result.unit}".strip(),
        interpretation=result.flag and [_coded(f"{_HL7}/v3-ObservationInterpretation", _FLAGS[result.flag])],
        referenceRange=result.range and [{"text": result.range}],
    )


def _readings(person: Person, patient: Json) -> Iterator[Json]:
    codes = {subject: _coded(_LOINC, code, name_of(subject)) for subject, (_category, code) in _KINDS.items()}
    units = {
        metric.value: {"unit": metric.unit.value, "system": _UCUM, "code": _UCUM_CODES.get(metric.unit, metric.unit)}
        for metric in Metric
    }

    @cache
    def alike(subject: str, context: str) -> Json:
        code = codes[subject] | {"text": name_of(subject, context)} if context else codes[subject]
        return _observation(_KINDS[subject][0], code, patient)

    readings, zone = person.readings.filter(ONE_ROW_PER_PAIR).order_by("at"), person.zone
    numbers = (Cast(name, FloatField()) for name in ("value", "partner__value"))
    rows = readings.values_list(Cast("pk", TextField()), "metric", *numbers, "at", "context", "note")
    for pk, metric, value, diastolic, at, context, note in rows.iterator(2000):
        subject = metric
        own: Json = {"valueQuantity": {"value": value, **units[metric]}}
        if diastolic is not None:
            lower = {"code": codes[Metric.BP_DIASTOLIC], "valueQuantity": {"value": diastolic, **units[metric]}}
            subject, own = PRESSURE, {"component": [{"code": codes[metric], **own}, lower]}
        if note:
            own["note"] = [{"text": note}]
        yield {**alike(subject, context), "id": pk, "effectiveDateTime": at.astimezone(zone).isoformat(), **own}
