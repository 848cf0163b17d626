"""Three invented months in the life of someone whose high blood pressure is slowly coming down."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from decimal import Decimal
from random import Random

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from records.metrics import Context, Metric
from records.models import Meal
from records.services.meals import record_meal
from records.services.readings import NewReading, record_readings

_DAYS = 90
_GLUCOSE_EVERY = 6


@transaction.atomic
def add_demo_readings(*, user: User) -> None:
    person, chance = user.person, Random(90)  # noqa: S311
    now = person.now()
    lunches = [_("Dumplings"), _("Fish, greens and rice"), _("Noodle soup")]
    readings: list[NewReading] = []
    walked = False
    for day in range(_DAYS):
        midnight = datetime.combine(now.date() - timedelta(days=_DAYS - 1 - day), time.min, person.zone)
        walked_before, walked = walked, chance.random() < 0.6
        for hour, metric, value, context in _one_day(day, chance, walked=walked, walked_before=walked_before):
            at, stored = midnight + timedelta(hours=hour), Decimal(str(value))
            if at <= now:
                readings.append(NewReading(metric=metric, value=stored, at=at, context=context, note=_("Fictional")))
        if day % _GLUCOSE_EVERY == 0:
            noon = midnight + timedelta(hours=12)
            record_meal(actor=user, person=person, kind=Meal.Kind.LUNCH, food=chance.choice(lunches), at=noon)
    record_readings(actor=user, person=person, readings=readings)


def _one_day(
    day: int, chance: Random, *, walked: bool, walked_before: bool
) -> Iterator[tuple[float, Metric, float, str]]:
    progress = day / _DAYS
    waking = 6.5 + chance.randrange(60) / 60
    yield waking, Metric.SLEEP, round(chance.gauss(415 if walked_before else 385, 25)), ""
    for hour, surge in ((waking + 0.5, 5), (20.5 + chance.randrange(60) / 60, 0)):
        if chance.random() < 0.9:
            strain = chance.gauss(0, 5)
            yield hour, Metric.BP_SYSTOLIC, round(146 - 18 * progress + surge + strain), ""
            yield hour, Metric.BP_DIASTOLIC, round(chance.gauss(90 - 10 * progress + (surge + strain) / 2, 2)), ""
            yield hour, Metric.HEART_RATE, round(chance.gauss(73, 4)), ""
    if day % 3 == 0:
        yield waking + 0.25, Metric.WEIGHT, round(chance.gauss(76 - 2.5 * progress, 0.3), 1), ""
    if day % _GLUCOSE_EVERY == 0:
        yield waking + 0.75, Metric.GLUCOSE, round(chance.gauss(5.6, 0.3), 1), Context.FASTING
        yield 14, Metric.GLUCOSE, round(chance.gauss(7.3, 0.6), 1), Context.AFTER_MEAL
    if walked:
        yield 19, Metric.EXERCISE, chance.randrange(25, 55, 5), Context.WALKING
    yield 20, Metric.STEPS, round(chance.gauss(7600 if walked else 3900, 800)), ""
