"""Keeps what is derived from a medicine in step with it: its summary, its history and the profile's list."""

from datetime import date

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.languages import speaking
from accounts.models import Person, User
from care.models import Medicine, MedicineChange
from care.selectors.medicines import medicines_of
from care.wording import medicine_summary

Kind = MedicineChange.Kind


def lock_medicines(person: Person) -> None:
    """The lock that `update_profile` takes. It comes before that of any medicine, reminder or dose."""
    person.refresh_from_db(fields=["medicines"], from_queryset=Person.objects.select_for_update(no_key=True))


def note_change(*, actor: User, medicine: Medicine, kind: str = Kind.CHANGED, on: date | None = None) -> None:
    """Saves the medicine. Several edits on one day make one line of history."""
    with speaking(medicine.person):
        summary = medicine_summary(medicine, medicine.reminders.order_by("created_at"))
    is_news = kind != Kind.CHANGED or (summary != medicine.summary and not medicine.stopped_on)
    medicine.summary = summary
    medicine.save()
    if is_news:
        _add_line(actor, medicine, kind, on or medicine.person.today())
    mirror_to_profile(medicine.person)


def note_reminders(*, actor: User, medicine: Medicine) -> None:
    """A first reminder, or the end of the last, is no change of treatment, and must not reach a doctor as one."""
    with speaking(medicine.person):
        bare, summary = (
            medicine_summary(medicine),
            medicine_summary(medicine, medicine.reminders.order_by("created_at")),
        )
    if bare in (medicine.summary, summary) and not medicine.stopped_on and (last := medicine.changes.last()):
        medicine.summary = last.summary = summary
        last.save()
    note_change(actor=actor, medicine=medicine)


def mirror_to_profile(person: Person) -> None:
    """`Person.medicines` is a copy, so that a turn reads the list with no query. Lines keep their places."""
    places = {line: place for place, line in enumerate(person.medicines)}
    lines: list[str] = list(dict.fromkeys(medicines_of(person=person).values_list("summary", flat=True)))
    lines.sort(key=lambda line: places.get(line, len(places)))
    person.medicines = lines
    person.save(update_fields=["medicines"])


def _add_line(actor: User, medicine: Medicine, kind: str, day: date) -> None:
    last = medicine.changes.last()
    if day > medicine.person.today():
        raise ValidationError(_("That date is in the future. Please record it when the day comes."))
    if last and day < last.date:
        if last.kind != Kind.LISTED:
            raise ValidationError(_("That date is before the last change to this medicine."))
        last.date = day
    elif last and day == last.date and kind == Kind.CHANGED and last.kind == Kind.CHANGED:
        last.delete()
        last = None
    if last:
        last.save()
    medicine.changes.create(kind=kind, date=day, summary=medicine.summary, recorded_by=actor)
