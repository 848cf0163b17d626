"""The report's medicines: how each is taken, what changed, and how many doses were marked as taken."""

from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.models import Person
from archives.report.outline import MOST_ROWS, Column, Section, full_date, one_line
from care.models import Dose, Medicine, MedicineChange
from care.selectors.doses import Adherence, adherence_of, doses_within
from care.selectors.medicines import courses_of, medicines_of
from care.wording import medicine_title
from language.periods import Period

_MOST_CHANGES = 3


def medicine_section(*, person: Person, period: Period) -> Section:
    """Those taken now, whatever the period, and then those that were taken in it and have been stopped."""
    taken_then = {course.medicine for course in courses_of(person=person) if course.overlaps(period)}
    every = medicines_of(person=person, include_stopped=True).prefetch_related("changes")
    medicines = [medicine for medicine in every if medicine.stopped_on is None or medicine in taken_then]
    overall = adherence_of(person=person, period=period)
    note = "" if medicines else _("None recorded.")
    if overall.due:
        note = _("All scheduled doses: %(adherence)s. A dose that was not marked may still have been taken.") % {
            "adherence": _adherence_text(overall).replace("\n", "; ")
        }
    return Section(
        title=pgettext("report", "Medicines"),
        weight=6,
        columns=[
            Column(pgettext("report", "Medicine"), 38, bold=True),
            Column(pgettext("report", "Changes"), 39),
            Column(pgettext("report", "Doses taken"), 23),
        ],
        rows=[_row(medicine, person, period) for medicine in medicines[:MOST_ROWS]],
        names=[one_line(medicine_title(medicine)) for medicine in medicines],
        unworded=len(medicines[MOST_ROWS:]),
        note=note,
    )


def days_of_change(*, person: Person, period: Period) -> list[date]:
    changes = MedicineChange.objects.filter(
        medicine__person=person, date__range=(period.first or date.min, period.last)
    )
    return list(changes.exclude(kind=MedicineChange.Kind.LISTED).dates("date", "day"))


def _row(medicine: Medicine, person: Person, period: Period) -> list[str]:
    summary = one_line(medicine.summary)
    if medicine.stopped_on:
        summary = _("[Stopped] %(medicine)s") % {"medicine": summary}
    return [summary, "\n".join(_changes(medicine, period)) or "–", _doses(medicine, person, period)]


def _changes(medicine: Medicine, period: Period) -> list[str]:
    """Newest first. The row names the medicine as it is, so a change says what it was before."""
    changes = list(medicine.changes.all())
    lines = [
        f"{full_date(change.date)} {change.get_kind_display()}"
        if before is None or change.kind != MedicineChange.Kind.CHANGED
        else _("%(day)s Changed from: %(was)s") % {"day": full_date(change.date), "was": one_line(before.summary)}
        for before, change in zip([None, *changes], changes, strict=False)
        # Those since the period count too, or the row would pass today's dose off as the period's.
        if change.kind != MedicineChange.Kind.LISTED and change.date >= (period.first or date.min)
    ][::-1]
    if earlier := len(lines[_MOST_CHANGES:]):
        more = ngettext("%(count)d earlier change", "%(count)d earlier changes", earlier) % {"count": earlier}
        return [*lines[:_MOST_CHANGES], more]
    return lines


def _doses(medicine: Medicine, person: Person, period: Period) -> str:
    adherence = adherence_of(person=person, period=period, medicine=medicine)
    lines = [_adherence_text(adherence)] if adherence.due else []
    doses = doses_within(person=person, period=period)
    if extra := doses.filter(medicine=medicine, scheduled=False, state=Dose.State.TAKEN).count():
        lines.append(ngettext("%(count)d unscheduled dose", "%(count)d unscheduled doses", extra) % {"count": extra})
    return "\n".join(lines) or _("Not tracked")


def _adherence_text(adherence: Adherence) -> str:
    counts = vars(adherence) | {"due": adherence.due, "percent": adherence.percent}
    lines = [_("%(percent)d%% (%(taken)d of %(due)d)") % counts]
    if adherence.taken < adherence.due:
        lines.append(_("%(skipped)d skipped, %(unmarked)d not marked") % counts)
    return "\n".join(lines)
