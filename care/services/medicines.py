from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from dataclasses import asdict
from datetime import date
from typing import Any

from django.core import serializers
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Person, User
from accounts.services.audit import audit
from care.models import Dose, Medicine, Reminder
from care.recurrence import Schedule
from care.selectors.medicines import medicines_of, names_another
from care.selectors.reminders import reminders_of
from care.services.history import Kind, lock_medicines, mirror_to_profile, note_change
from care.services.reminders import create_reminder, edit_reminder
from care.understanding.labels import names_medicine, read_label
from care.understanding.requests import is_about_a_dose
from care.wording import medicine_title
from language.script import fold

MAX_MEDICINES = 100
_ON_THE_LABEL = ("name", "strength", "amount", "unit", "directions", "purpose", "as_needed", "dose_varies")


@transaction.atomic
def add_medicine(
    *, actor: User, person: Person, schedule: Schedule | None = None, anchors: Sequence[str] = (), **details: Any
) -> Medicine:
    """`details` are the model's fields. A `schedule` gives it a reminder."""
    lock_medicines(person)
    medicine = Medicine(person=person)
    _set_details(medicine, details)
    _check_room(person)
    medicine.save()
    if schedule:
        title = medicine_title(medicine)
        create_reminder(actor=actor, person=person, title=title, schedule=schedule, anchors=anchors, medicine=medicine)
    _adopt_reminders(medicine)
    kind = Kind.STARTED if medicine.started_on else Kind.LISTED
    note_change(actor=actor, medicine=medicine, kind=kind, on=medicine.started_on)
    return medicine


@transaction.atomic
def edit_medicine(*, actor: User, medicine: Medicine, on: date | None = None, **details: Any) -> Medicine:
    """`on` is the day from which the change holds. A new `started_on` corrects the history."""
    _lock(medicine)
    before = copy(medicine)
    if is_changed := any(details[name] != getattr(medicine, name) for name in _ON_THE_LABEL if name in details):
        medicine.as_typed = ""
    _set_details(medicine, details)
    if medicine.started_on != before.started_on:
        _correct_start(medicine)
    _retitle_reminders(medicine, before)
    medicine.save()
    if is_changed or "as_typed" in details:
        note_change(actor=actor, medicine=medicine, on=on)
    return medicine


@transaction.atomic
def stop_medicine(*, actor: User, medicine: Medicine, on: date | None = None) -> Medicine:
    """Its reminders are paused with it."""
    _lock(medicine)
    if not medicine.stopped_on:
        medicine.stopped_on = on or medicine.person.today()
        note_change(actor=actor, medicine=medicine, kind=Kind.STOPPED, on=on)
        for reminder in medicine.reminders.exclude(next_at=None):
            edit_reminder(actor=actor, reminder=reminder, paused=True)
    return medicine


@transaction.atomic
def restart_medicine(*, actor: User, medicine: Medicine, on: date | None = None) -> Medicine:
    _lock(medicine)
    if medicine.stopped_on:
        _check_room(medicine.person)
        medicine.stopped_on = None
        note_change(actor=actor, medicine=medicine, kind=Kind.STARTED, on=on)
        for reminder in medicine.reminders.filter(paused=True):
            _resume_unless_over(actor, reminder)
    return medicine


@transaction.atomic
def delete_medicine(*, actor: User, medicine: Medicine) -> None:
    """For one entered by mistake: its history, reminders and doses go with it."""
    lock_medicines(medicine.person)
    list(medicine.reminders.select_for_update())  # Waits for a sweep that is storing one of its doses.
    audit(actor=actor, person=medicine.person, action="medicine.delete", medicine=str(medicine.pk))
    medicine.delete()
    mirror_to_profile(medicine.person)


def snapshot_of(medicine: Medicine) -> str:
    """For `revert_medicine`."""
    return str(serializers.serialize("json", [medicine, *medicine.changes.all()]))


@transaction.atomic
def revert_medicine(*, actor: User, medicine: Medicine, snapshot: str) -> None:
    """Undo: the change leaves no line in the history. The stock stays as it now is."""
    _lock(medicine)
    was_stopped = medicine.stopped_on is not None
    earlier, *changes = (one.object for one in serializers.deserialize("json", snapshot, ignorenonexistent=True))
    assert isinstance(earlier, Medicine)
    if earlier.stopped_on:
        stop_medicine(actor=actor, medicine=medicine)
    _retitle_reminders(earlier, medicine)
    earlier.stock, earlier.stock_counted_at = medicine.stock, medicine.stock_counted_at
    medicine.changes.all().delete()
    earlier.save(force_update=True)
    for change in changes:
        change.save()
    if was_stopped and not earlier.stopped_on:
        for reminder in earlier.reminders.filter(paused=True):
            _resume_unless_over(actor, reminder)
    mirror_to_profile(medicine.person)


def details_of_line(line: str) -> dict[str, Any]:
    return asdict(read_label(line)) | {"as_typed": line}


@transaction.atomic
def follow_profile_list(*, actor: User, person: Person) -> None:
    """A line that was added to the profile starts a record, an edited one changes it, and a removed one stops it."""
    lines, current = list(person.medicines), list(medicines_of(person=person))
    summaries = {medicine.summary for medicine in current}
    new = [details_of_line(line) for line in lines if line not in summaries]
    for medicine in current:
        if medicine.summary in lines:
            continue
        if edited := next((details for details in new if fold(details["name"]) == fold(medicine.name)), None):
            new.remove(edited)
            edit_medicine(actor=actor, medicine=medicine, **edited)
        else:
            stop_medicine(actor=actor, medicine=medicine)
    for details in new:
        add_medicine(actor=actor, person=person, **details)
    person.medicines = lines
    mirror_to_profile(person)


def _lock(medicine: Medicine) -> None:
    person = medicine.person
    lock_medicines(person)
    medicine.refresh_from_db()
    medicine.person = person


def _set_details(medicine: Medicine, details: dict[str, Any]) -> None:
    if "stock" in details and details["stock"] != medicine.stock:
        medicine.stock_counted_at = timezone.now()
    for name, value in details.items():
        setattr(medicine, name, " ".join(value.split()) if isinstance(value, str) else value)
    medicine.clean_fields(exclude=["person"])


def _adopt_reminders(medicine: Medicine) -> None:
    """Those that named it before it was on record, so that they count its stock and stop with it."""
    orphans = reminders_of(person=medicine.person).filter(medicine=None)
    for reminder in orphans:
        is_its_own = names_medicine(reminder.title, medicine.name) and not names_another(reminder.title, medicine)
        if is_its_own and is_about_a_dose(reminder.title, names_a_medicine=True):
            Reminder.objects.filter(pk=reminder.pk).update(medicine=medicine, is_dose=True)


def _retitle_reminders(medicine: Medicine, before: Medicine) -> None:
    """A reminder in the user's own words, such as "Take 2 tablets of metformin", must not keep naming an old dose."""
    for reminder in medicine.reminders.all():
        said = read_label(reminder.title)
        is_outdated = any(
            getattr(said, name) and getattr(medicine, name) and getattr(medicine, name) != getattr(before, name)
            for name in ("strength", "amount")
        )
        if is_outdated or reminder.title == medicine_title(before):
            Reminder.objects.filter(pk=reminder.pk).update(title=medicine_title(medicine))
            waiting = reminder.doses.filter(state=Dose.State.DUE, date__gte=before.person.today())
            waiting.update(title=medicine_title(medicine))


def _check_room(person: Person) -> None:
    if medicines_of(person=person).count() >= MAX_MEDICINES:
        raise ValidationError(_("The list holds up to 100 medicines. Please mark those that you have stopped."))


def _correct_start(medicine: Medicine) -> None:
    first, *later = medicine.changes.all()
    if medicine.started_on and medicine.started_on > (later[0].date if later else medicine.person.today()):
        raise ValidationError({"started_on": _("The start cannot be in the future, or after a later change.")})
    first.kind, first.date = Kind.STARTED if medicine.started_on else Kind.LISTED, medicine.started_on or first.date
    first.save()


def _resume_unless_over(actor: User, reminder: Reminder) -> None:
    with suppress(ValidationError):
        edit_reminder(actor=actor, reminder=reminder, paused=False)
