"""Two months of invented doses for the demo's medicine, and a reminder to go with them."""

from datetime import time, timedelta
from decimal import Decimal
from itertools import takewhile
from random import Random

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from care.models import Dose
from care.recurrence import Repeat, Schedule, occurrences
from care.selectors.medicines import medicines_of
from care.services.medicines import edit_medicine
from care.services.reminders import create_reminder
from care.wording import medicine_title


@transaction.atomic
def add_demo_care(*, user: User) -> None:
    person, chance = user.person, Random(60)  # noqa: S311
    start = person.today() - timedelta(days=60)
    mornings = Schedule(repeat=Repeat.DAILY, times=(time(8),), start=start)
    for medicine in medicines_of(person=person):
        edit_medicine(actor=user, medicine=medicine, started_on=start, stock=Decimal(19))
        reminder = create_reminder(
            actor=user, person=person, title=medicine_title(medicine), schedule=mornings, medicine=medicine
        )
        past = takewhile(lambda one: one.at <= person.now(), occurrences(mornings, person.zone, since=start))
        doses = [Dose.planned(reminder, occurrence) for occurrence in past]
        for dose in doses:
            if dose.date < person.today() and chance.random() < 0.93:
                dose.state, dose.answered_at = Dose.State.TAKEN, dose.due_at + timedelta(minutes=chance.randrange(25))
        Dose.objects.bulk_create(doses)
    evenings = Schedule(repeat=Repeat.WEEKLY, times=(time(20, 30),), weekdays=(0, 3), start=start)
    create_reminder(actor=user, person=person, title=_("Measure blood pressure"), schedule=evenings)
