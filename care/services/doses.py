"""Taking, skipping and snoozing. Each locks the dose, so a double tap moves the stock once."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.languages import speaking
from accounts.models import Person, User
from care.audience import listeners_of
from care.models import Dose, Medicine
from care.selectors.doses import taken_lately, taken_outside_the_schedule
from care.selectors.medicines import needs_refill
from care.services.history import lock_medicines
from care.services.notifications import Notice, notify
from care.understanding.labels import amount_in
from care.wording import medicine_title, moment_text, stock_text
from chat.errors import Conflict

SNOOZE_MINUTES = 15
MAX_SNOOZE_MINUTES = 12 * 60
MAX_AMOUNT = 1000


class DoubleDose(Conflict):
    default_code = "double_dose"

    def __init__(self, dose: Dose) -> None:
        super().__init__(double_dose_warning(dose))


def double_dose_warning(dose: Dose) -> str:
    text = _(
        "“%(title)s” was already marked as taken, %(when)s. Taking it again would be a double dose. "
        "If you have taken it twice, call your doctor or pharmacist now."
    )
    return text % {"title": dose.title, "when": moment_text(dose.answered_at or dose.due_at, dose.person)}


def double_dose_warnings(doses: Sequence[Dose]) -> dict[UUID, str]:
    """By id, for those whose medicine has just been taken outside the schedule."""
    return {pk: double_dose_warning(extra) for pk, extra in taken_outside_the_schedule(doses).items()}


def extra_dose(*, person: Person, medicine: Medicine | None, title: str = "", at: datetime | None = None) -> Dose:
    """Outside any schedule, and unsaved until it is taken or skipped."""
    local = (at or timezone.now()).astimezone(person.zone)
    title = medicine_title(medicine) if medicine else title
    return Dose(
        person=person,
        medicine=medicine,
        title=title,
        scheduled=False,
        due_at=local,
        date=local.date(),
        time=local.time(),
    )


@transaction.atomic
def take_dose(*, actor: User, dose: Dose, amount: Decimal | None = None) -> Dose:
    if amount is not None and not 0 < amount <= MAX_AMOUNT:
        raise ValidationError({"amount": _("Give an amount above 0 and up to 1,000.")})
    dose = _locked(dose)
    if dose.state == Dose.State.TAKEN:
        raise DoubleDose(dose)
    dose.amount = amount or _usual_amount(dose)
    if (medicine := dose.medicine) and medicine.stock is not None and dose.amount:
        dose.stock_used = min(dose.amount, medicine.stock)
        medicine.stock -= dose.stock_used
        medicine.save(update_fields=["stock"])
        _warn_if_low(medicine)
    return _answer(actor, dose, Dose.State.TAKEN)


@transaction.atomic
def take_extra_dose(*, actor: User, medicine: Medicine, amount: Decimal | None = None, again: bool = False) -> Dose:
    person = medicine.person
    lock_medicines(person)
    if not again and (last := taken_lately(person=person, at=timezone.now()).filter(medicine=medicine).first()):
        raise DoubleDose(last)
    return take_dose(actor=actor, dose=extra_dose(person=person, medicine=medicine), amount=amount)


@transaction.atomic
def skip_dose(*, actor: User, dose: Dose) -> Dose:
    return _answer(actor, _put_back(_locked(dose)), Dose.State.SKIPPED)


@transaction.atomic
def snooze_dose(*, actor: User, dose: Dose, minutes: int = SNOOZE_MINUTES) -> Dose:
    if not 1 <= minutes <= MAX_SNOOZE_MINUTES:
        raise ValidationError({"minutes": _("A dose can wait from 1 minute to 12 hours.")})
    dose = _locked(dose)
    if dose.state != Dose.State.DUE:
        raise Conflict(_("This dose has already been marked, so there is nothing to remind you of."))
    dose.remind_at, dose.snoozed = max(timezone.now(), dose.due_at) + timedelta(minutes=minutes), True
    dose.save()
    return dose


@transaction.atomic
def reset_dose(*, actor: User, dose: Dose) -> Dose:
    """Undo: it is unmarked again, or gone if no schedule asked for it. A repeat moves no stock."""
    dose = _answer(None, _put_back(_locked(dose)), Dose.State.DUE)
    if not dose.scheduled:
        Dose.objects.filter(pk=dose.pk).delete()
    return dose


def _locked(dose: Dose) -> Dose:
    lock_medicines(dose.person)
    doses = dose.person.doses.select_for_update()
    if not dose._state.adding:
        # Another tap may have removed it, and storing it again would give its pill back twice.
        return get_object_or_404(doses, pk=dose.pk)
    # The sweep may be storing the same planned dose at this moment.
    Dose.objects.bulk_create([dose], ignore_conflicts=True)
    return doses.filter(pk=dose.pk).first() or doses.get(reminder=dose.reminder_id, date=dose.date, time=dose.time)


def _usual_amount(dose: Dose) -> Decimal | None:
    if (said := amount_in(dose.title)) and said <= MAX_AMOUNT:
        return said
    if dose.medicine is None or dose.medicine.dose_varies:
        return None
    return dose.medicine.amount or Decimal(1)


def _put_back(dose: Dose) -> Dose:
    medicine = dose.medicine
    if medicine and medicine.stock is not None and dose.answered_at and dose.stock_used:
        # A count made since then has already found the pill.
        was_recounted = medicine.stock_counted_at and medicine.stock_counted_at > dose.answered_at
        medicine.stock += 0 if was_recounted else dose.stock_used
        medicine.save(update_fields=["stock"])
    dose.amount, dose.stock_used = None, Decimal(0)
    return dose


def _answer(actor: User | None, dose: Dose, state: str) -> Dose:
    dose.state, dose.answered_by, dose.answered_at = state, actor, timezone.now() if actor else None
    dose.remind_at, dose.snoozed = None, False
    dose.save()
    if actor:
        answered = dose.notifications.filter(read_at=None).exclude(doses__state=Dose.State.DUE)
        answered.update(read_at=timezone.now())
    return dose


def _warn_if_low(medicine: Medicine) -> None:
    """Once for each count of the stock."""
    if not needs_refill(medicine):
        return
    person = medicine.person
    for listener in listeners_of([person])[person.pk]:
        with speaking(person, language=listener.language):
            notify(
                Notice(
                    user_id=listener.user_id,
                    person_id=person.pk,
                    kind="refill",
                    key=f"refill:{medicine.pk}:{medicine.stock_counted_at}",
                    text=listener.text(_("%(stock)s It is time to get more.") % {"stock": stock_text(medicine)}),
                    discreet_text=_("Something is running low."),
                    link=listener.link("/care"),
                )
            )
