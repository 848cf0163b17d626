"""Marks the doses that a message says were taken, skipped or put off."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal

from django.utils.translation import gettext as _

from agent.direct.answer import DirectAnswer
from agent.direct.care_receipts import DOSE
from agent.direct.care_talk import CareTalk
from care.drugs import ingredients_in
from care.models import Dose, Medicine
from care.selectors.doses import doses_on, taken_lately
from care.selectors.medicines import cautions_about, medicines_of, named_in, needs_refill
from care.services.doses import SNOOZE_MINUTES, double_dose_warning, double_dose_warnings, extra_dose
from care.understanding.doses import Answer, DoseReport, read_dose_reports
from care.understanding.labels import names_medicine
from care.wording import amount_text, dose_text, forgotten_dose_text, moment_text, stock_text
from records.display import joined, listed

_ONE_OCCASION = timedelta(hours=1)
_EARLIEST = timedelta(hours=3)
_BEING_ASKED = timedelta(minutes=90)


def mark_doses(talk: CareTalk) -> DirectAnswer | None:
    reports, rest = read_dose_reports(talk.text, now=talk.now, names=talk.medicine_names)
    if "request" in talk.kept:
        reports = [report for report in reports if not report.is_bare]
    sentences = [
        sentence for report in reports for name in report.names or [""] for sentence in _mark(talk, report, name)
    ]
    return talk.answer("\n\n".join(dict.fromkeys(sentences)), rest=rest) if sentences else None


def _mark(talk: CareTalk, report: DoseReport, name: str) -> list[str]:
    at = report.moment.instant(talk.now) if report.moment else talk.now
    doses = _doses_meant(talk, report, name, at)
    if report.is_bare:
        doses = [dose for dose in doses if _is_being_asked_about(dose, talk.now)]
    if report.answer is Answer.SNOOZED:
        return [
            _snooze(talk, dose, report)
            for dose in doses
            if dose.state == Dose.State.DUE and dose.due_at <= talk.now + _ONE_OCCASION
        ]
    if report.answer is Answer.FORGOTTEN:
        return [] if report.is_bare and not doses else [forgotten_dose_text(doses)]
    if report.answer is Answer.SKIPPED:
        skipped = [_write(talk, dose, _("Skipped: %(dose)s"), state=Dose.State.SKIPPED) for dose in doses]
        return (
            [*skipped, _("If you are unsure about missing a dose, ask your doctor or pharmacist.")] if skipped else []
        )
    # "I took my pills" does not include the one that they have just said they skipped.
    if any(dose.state != Dose.State.SKIPPED for dose in doses):
        doses = [dose for dose in doses if dose.state != Dose.State.SKIPPED]
    if untaken := [dose for dose in doses if dose.state != Dose.State.TAKEN]:
        warnings = double_dose_warnings(untaken).values()
        return [*(_take(talk, dose, report if len(untaken) == 1 else None) for dose in untaken), *warnings]
    return [] if report.is_bare and not doses else _take_unscheduled(talk, report, name, at, already=doses)


def _doses_meant(talk: CareTalk, report: DoseReport, name: str, at: datetime) -> list[Dose]:
    """Those of the occasion nearest to that moment."""
    doses = [dose for dose in doses_on(person=talk.context.person, day=at.date()) if dose.scheduled]
    if name:
        # With only one medicine, "take my pills" can only be for that one.
        unnamed = [dose for dose in doses if not (dose.medicine or ingredients_in(dose.title))]
        is_the_only_one = all(names_medicine(name, other) for other in talk.medicine_names)
        doses = [dose for dose in doses if _is_of(dose, name)] or (
            unnamed if is_the_only_one and talk.medicine_names else []
        )
    part_said = report.moment and (report.moment.part or report.moment.clock)
    if part_said and report.moment and report.moment.clock is None and report.answer is Answer.SKIPPED:
        at = report.moment.instant(at.replace(hour=23, minute=59))
    if report.is_intention and not part_said and (unmarked := [one for one in doses if one.state == Dose.State.DUE]):
        doses = unmarked
    else:
        doses = [one for one in doses if one.due_at - at <= _EARLIEST or (not part_said and _is_the_days_only_one(one))]
    nearest = min((abs(dose.due_at - at) for dose in doses), default=timedelta())
    by_reminder = {dose.reminder_id or dose.pk: dose for dose in sorted(doses, key=lambda dose: -abs(dose.due_at - at))}
    return [dose for dose in reversed(by_reminder.values()) if abs(dose.due_at - at) <= nearest + _ONE_OCCASION]


def _is_of(dose: Dose, name: str) -> bool:
    return names_medicine(dose.title, name) or (dose.medicine is not None and names_medicine(name, dose.medicine.name))


def _is_the_days_only_one(dose: Dose) -> bool:
    return dose.reminder is not None and dose.reminder.schedule.times_a_day <= 1


def _is_being_asked_about(dose: Dose, now: datetime) -> bool:
    return dose.remind_at is not None or timedelta() <= now - dose.due_at <= _BEING_ASKED


def _snooze(talk: CareTalk, dose: Dose, report: DoseReport) -> str:
    minutes = report.minutes or SNOOZE_MINUTES
    when = moment_text(max(talk.now, dose.due_at) + timedelta(minutes=minutes), dose.person)
    wording = _("I will ask again, %(when)s: %(dose)s") % {"when": when, "dose": "%(dose)s"}
    return _write(talk, dose, wording, state=Dose.State.DUE, minutes=minutes)


def _take(talk: CareTalk, dose: Dose, report: DoseReport | None) -> str:
    amount = report.amount if report else None
    text = _write(talk, dose, _("Taken: %(dose)s"), state=Dose.State.TAKEN, amount=amount)
    if medicine := dose.medicine:
        medicine.refresh_from_db()
        if needs_refill(medicine):
            return joined([text, stock_text(medicine), _("It is time to get more.")])
    return text


def _take_unscheduled(
    talk: CareTalk, report: DoseReport, name: str, at: datetime, *, already: Sequence[Dose]
) -> list[str]:
    person = talk.context.person
    medicine = _medicine_meant(talk, name, already)
    dose = extra_dose(person=person, medicine=medicine, title=name or _("Medicine"), at=at)
    lately = [one for one in taken_lately(person=person, at=at) if not name or _is_of(one, name)]
    earlier = already or lately[:1]
    warnings = [double_dose_warning(one) for one in earlier]
    if earlier and not report.is_extra and (already or report.amount is None):
        return [*warnings, _("I have not marked it again. If this really was one more, say “I took another”.")]
    cautions = [] if medicine or not name else [one.text for one in cautions_about(name, person=person)]
    return [_take(talk, dose, report), *warnings, *cautions]


def _medicine_meant(talk: CareTalk, name: str, already: Sequence[Dose]) -> Medicine | None:
    medicines = list(medicines_of(person=talk.context.person))
    if name:
        medicines = named_in(name, medicines)
    elif len(already) == 1:
        return already[0].medicine
    return medicines[0] if len(medicines) == 1 else None


def _write(
    talk: CareTalk, dose: Dose, wording: str, *, state: str, amount: Decimal | None = None, minutes: int | None = None
) -> str:
    unit = dose.medicine.unit if dose.medicine else ""
    text = wording % {"dose": listed([dose_text(dose), *([amount_text(amount, unit)] if amount else [])])}
    which = (
        {"dose": dose.pk} if dose.scheduled else {"medicine": dose.medicine_id, "title": dose.title, "at": dose.due_at}
    )
    talk.context.write(DOSE, text=text, request={**which, "state": state, "amount": amount, "minutes": minutes})
    return _("%(sentence)s.") % {"sentence": text}
