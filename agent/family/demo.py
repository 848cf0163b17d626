"""An invented mother, who has no account, for the demo's user to look after."""

from datetime import datetime, time, timedelta
from decimal import Decimal
from random import Random

from django.utils.translation import gettext as _

from accounts.models import Relation, User
from accounts.services.family import add_person
from accounts.services.profile import update_profile
from care.recurrence import Repeat, Schedule
from care.services.medicines import add_medicine
from records.metrics import Context, Metric
from records.services.readings import NewReading, record_readings

_DAYS = 30
_USUAL = {Metric.BP_SYSTOLIC: (138, 7), Metric.BP_DIASTOLIC: (80, 4), Metric.HEART_RATE: (70, 4)}


def add_demo_mother(*, user: User) -> None:
    person, chance = add_person(actor=user, name=_("Mum"), relation=Relation.MOTHER).person, Random(30)  # noqa: S311
    today = person.today()
    update_profile(
        actor=user,
        person=person,
        sex="female",
        birth_date=f"{today.year - 84}-05-12",
        conditions=[_("Type 2 diabetes")],
    )
    mealtimes = Schedule(repeat=Repeat.DAILY, times=(time(8), time(18, 30)), start=today)
    add_medicine(actor=user, person=person, name=_("Metformin"), strength="500 mg", schedule=mealtimes)
    readings = []
    for days_ago in range(1, _DAYS):
        at = datetime.combine(today - timedelta(days=days_ago), time(7, chance.randrange(50)), person.zone)
        for metric, (mean, spread) in _USUAL.items():
            value = Decimal(round(chance.gauss(mean, spread)))
            readings.append(NewReading(metric=metric, value=value, at=at, note=_("Fictional")))
        glucose = Decimal(f"{chance.gauss(6.8, 0.5):.1f}")
        readings.append(
            NewReading(metric=Metric.GLUCOSE, value=glucose, at=at, context=Context.FASTING, note=_("Fictional"))
        )
    record_readings(actor=user, person=person, readings=readings)
