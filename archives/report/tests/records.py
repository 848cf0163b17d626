"""Records to make reports of, and reading a report back."""

from datetime import timedelta
from decimal import Decimal
from io import BytesIO
from random import Random

from pypdf import PdfReader

from archives.models import Memory
from archives.report.questions import add_question
from care.models import Medicine, MedicineChange
from records.labs.models import LabResult
from records.metrics import GLUCOSE_CONTEXTS, Metric
from records.services.readings import NewReading, record_readings

USUAL = {"bp_systolic": 132, "bp_diastolic": 82, "glucose": 6.5, "weight": 71, "heart_rate": 72, "spo2": 93}
USUAL |= {"sleep": 410, "steps": 6000, "water": 1500, "pain": 3, "mood": 3, "body_fat": 28, "exercise": 30}


def pages_of(response):
    assert (response.status_code, response["Content-Type"]) == (200, "application/pdf")
    return PdfReader(BytesIO(response.content)).pages


def text_of(response):
    return " ".join(" ".join(page.extract_text() for page in pages_of(response)).split())


def add_lab(person, day, *rows):
    report = person.lab_reports.create(state="confirmed", date=day)
    names = ("name", "value", "unit", "range", "flag")
    LabResult.objects.bulk_create(
        LabResult(person=person, report=report, position=place, **dict(zip(names, row, strict=True)))
        for place, row in enumerate(rows)
    )


def add_symptom(user, text, day, **fields):
    return user.memories.create(kind=Memory.Kind.SYMPTOM, text=text, date=day, said_at=user.person.now(), **fields)


def crowd(user, *, words, allergies, days=20):
    """More of everything than two pages hold."""
    person, chance = user.person, Random(1)
    today = person.today()
    person.allergies, person.conditions = allergies, [f"{words[:40]} {number}" for number in range(60)]
    person.save()
    readings = [
        NewReading(
            metric=Metric(metric),
            value=round(Decimal(usual * chance.uniform(0.93, 1.07)), 1),
            at=person.now() - timedelta(days=day),
            context=chance.choice(GLUCOSE_CONTEXTS) if metric == "glucose" else "",
        )
        for day in range(days)
        for metric, usual in USUAL.items()
    ]
    record_readings(actor=user, person=person, readings=readings)
    for number in range(25):
        day = today - timedelta(days=number)
        medicine = Medicine.objects.create(person=person, name=str(number), summary=f"{number} {words[:60]}")
        MedicineChange.objects.bulk_create(
            MedicineChange(medicine=medicine, kind="changed", date=day, summary=words[:30])
            for _ in range(1 + number % 6)
        )
        add_question(actor=user, person=person, text=f"{number} {words}"[:300])
        add_symptom(user, words, day, tags=["headache"])
        add_lab(person, day, (f"{words[:12]} {number}", "11.2", "10⁹/L", "3.5–9.5", "high"))
