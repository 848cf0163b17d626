from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.db.models import F, QuerySet

from accounts.models import Person, Role, User
from accounts.selectors import access_row
from care.cautions import Caution, cautions_for
from care.drugs import ingredients_in
from care.models import Medicine, MedicineChange
from care.understanding.labels import names_medicine
from language.periods import Period
from language.script import fold

REFILL_WARNING_DAYS = 7
_FEW_DOSES = 3


def access_medicine(actor: User, id: UUID, *, role: Role) -> Medicine:  # noqa: A002
    return access_row(actor, Medicine, id, role=role)


def medicines_of(*, person: Person, include_stopped: bool = False) -> QuerySet[Medicine]:
    medicines = person.medicine_records.order_by(F("stopped_on").desc(nulls_first=True), "created_at")
    return medicines if include_stopped else medicines.filter(stopped_on=None)


def named_in(text: str, medicines: Iterable[Medicine]) -> list[Medicine]:
    """A medicine's own name counts before another name for its ingredients."""
    named = [medicine for medicine in medicines if names_medicine(text, medicine.name)]
    spelled = [medicine for medicine in named if fold(medicine.name) in fold(text)]
    return [one for one in named if one in spelled or not any(names_medicine(it.name, one.name) for it in spelled)]


def medicine_for(*, person: Person, title: str) -> Medicine | None:
    """The one current medicine that a reminder's title names."""
    named = named_in(title, medicines_of(person=person)) if person.medicines else []
    return named[0] if len(named) == 1 and not names_another(title, named[0]) else None


def names_another(title: str, medicine: Medicine) -> bool:
    """A reminder for two medicines belongs to neither, or stopping one would silence it for the other."""
    return bool(ingredients_in(title) - ingredients_in(medicine.name))


def cautions_about(name: str, *, person: Person, but: Medicine | None = None) -> list[Caution]:
    """Against the person's allergies and their other current medicines."""
    others = medicines_of(person=person).exclude(pk__in=[but.pk] if but else []).values_list("name", flat=True)
    return cautions_for(name, allergies=person.allergies, other_names=list(others))


def days_of_stock(medicine: Medicine) -> int | None:
    """None without a count or a schedule."""
    doses_a_day = sum(reminder.schedule.times_a_day for reminder in medicine.reminders.all() if reminder.next_at)
    if medicine.stock is None or not doses_a_day:
        return None
    amounts = [medicine.amount or 1]
    if medicine.dose_varies:
        lately = medicine.doses.exclude(amount=None).order_by("-due_at").values_list("amount", flat=True)[:14]
        amounts = [amount for amount in lately if amount]
    return int(float(medicine.stock * len(amounts) / sum(amounts)) / doses_a_day) if amounts else None


def needs_refill(medicine: Medicine) -> bool:
    if medicine.stock is None or medicine.stopped_on:
        return False
    days = days_of_stock(medicine)
    return medicine.stock <= _FEW_DOSES * (medicine.amount or 1) if days is None else days <= REFILL_WARNING_DAYS


@dataclass(frozen=True)
class Course:
    """A stretch of days over which a medicine was taken in one way."""

    medicine: Medicine
    summary: str
    first: date
    last: date | None
    is_start_known: bool

    def overlaps(self, period: Period) -> bool:
        return self.first <= period.last and (self.last is None or period.first is None or self.last >= period.first)


def courses_of(*, person: Person) -> list[Course]:
    courses = []
    for medicine in medicines_of(person=person, include_stopped=True).prefetch_related("changes"):
        changes = list(medicine.changes.all())
        for change, following in zip(changes, [*changes[1:], None], strict=True):
            if change.kind != MedicineChange.Kind.STOPPED:
                is_known = change.kind != MedicineChange.Kind.LISTED
                courses.append(
                    Course(medicine, change.summary, change.date, following.date if following else None, is_known)
                )
    return courses
