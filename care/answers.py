"""Computed answers about medicines and doses."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Person
from care.models import Dose, Medicine, MedicineChange
from care.selectors.doses import adherence_of, doses_on, last_month
from care.selectors.medicines import Course, courses_of, medicines_of, named_in
from care.understanding.labels import names_medicine
from care.understanding.medicines import MedicineQuestion, Topic
from care.understanding.phrases import phrase
from care.wording import bullets, dose_text, moment_text, series, stock_text
from language.periods import Period
from records.answers import Answer
from records.display import amount_text, date_text, joined, name_of, period_text, shown_unit
from records.figures import Figure, figure_of, selections_kept_apart
from records.metrics import Metric
from records.series import Selection
from records.statistics import Stat
from records.subjects import subject_of
from records.understanding.questions import metrics_named_in

_COMPARED = timedelta(days=30)
_FEWEST_READINGS = 3


def answer_about_medicines(*, person: Person, question: MedicineQuestion, text: str) -> Answer | None:
    medicines = list(medicines_of(person=person, include_stopped=True))
    named = named_in(" ".join(question.names), medicines)
    if question.topic is Topic.EFFECT:
        metrics = metrics_named_in(question.rest, today=person.today())
        meant = named if question.names else [one for one in medicines if not one.stopped_on] or medicines
        return _effect(person, meant, metrics, of_stopping=bool(phrase("stopping").search(text))) if metrics else None
    if question.topic is Topic.TAKEN:
        return Answer(_doses(person, question), [])
    if question.names and not named:
        return Answer(_("“%(name)s” is not among your medicines.") % {"name": question.names[0]}, [])
    if question.topic is Topic.STOCK:
        return Answer(_stock(named or [one for one in medicines if not one.stopped_on]), [])
    if question.topic is Topic.ADHERENCE:
        return Answer(_adherence(person, question.period or last_month(person), named[0] if named else None), [])
    return Answer(_taken_during(person, question.period) if question.period else _taken_now(person), [])


def _taken_now(person: Person) -> str:
    if not person.medicines:
        return _("You have no medicines on record. Tell me about one, or add it on the Care page.")
    return bullets(_("Your medicines on record:"), person.medicines)


def _taken_during(person: Person, period: Period) -> str:
    today, courses = person.today(), courses_of(person=person)
    when = {"period": period_text(period, today=today)}
    lines = [_course_text(course, today) for course in courses if course.overlaps(period)]
    text = (
        bullets(_("On record for %(period)s:") % when, lines)
        if lines
        else _("No medicine is on record for %(period)s.") % when
    )
    if undated := [one.medicine.name for one in courses if not one.is_start_known and one.first > period.last]:
        unsure = _("I do not know when you started %(names)s. You can add the date on the Care page.")
        return f"{text}\n\n{unsure % {'names': series(undated)}}"
    return text


def _course_text(course: Course, today: date) -> str:
    words = {"medicine": course.summary, "first": date_text(course.first, today=today)}
    if course.last is None:
        return _("%(medicine)s (since %(first)s)") % words if course.is_start_known else course.summary
    words["last"] = date_text(course.last, today=today)
    return (
        _("%(medicine)s (%(first)s to %(last)s)") if course.is_start_known else _("%(medicine)s (until %(last)s)")
    ) % words


def _doses(person: Person, question: MedicineQuestion) -> str:
    day = question.period.last if question.period else person.today()
    doses = doses_on(person=person, day=day)
    if question.names:
        doses = [dose for dose in doses if any(names_medicine(dose.title, name) for name in question.names)]
    if not doses:
        return _("I have no dose on record for that day. I only know what you have marked.")
    return doses_text(_("Here is what is on record:"), doses)


def doses_text(heading: str, doses: Sequence[Dose]) -> str:
    return bullets(heading, (f"{dose_text(dose)} · {_state_text(dose)}" for dose in doses))


def _state_text(dose: Dose) -> str:
    if dose.state == Dose.State.TAKEN and dose.answered_at:
        return _("marked as taken, %(when)s") % {"when": moment_text(dose.answered_at, dose.person)}
    return (
        _("Still to come")
        if dose.state == Dose.State.DUE and dose.due_at > timezone.now()
        else dose.get_state_display()
    )


def _stock(medicines: Sequence[Medicine]) -> str:
    counted = [stock_text(medicine) for medicine in medicines if medicine.stock is not None]
    return joined(counted) or _(
        "I have no count of it. Enter how many you have on the Care page, and I will keep count."
    )


def _adherence(person: Person, period: Period, medicine: Medicine | None) -> str:
    figures = adherence_of(person=person, period=period, medicine=medicine)
    when = {"period": period_text(period, today=person.today())}
    if not figures.due:
        return _("No scheduled dose came due (%(period)s). With a reminder for a medicine, I can keep count.") % when
    text = _(
        "You marked %(taken)d of %(due)d scheduled doses as taken, which is %(percent)d%% (%(period)s). "
        "Skipped: %(skipped)d. Not marked: %(unmarked)d."
    )
    return text % (when | vars(figures) | {"due": figures.due, "percent": figures.percent})


def _effect(person: Person, medicines: Sequence[Medicine], metrics: Sequence[Metric], *, of_stopping: bool) -> Answer:
    """Of several medicines, "it" is the one most lately started or stopped."""
    if not medicines:
        return Answer(_("That medicine is not on record. Add it with its start date, and I can compare."), [])
    kind = MedicineChange.Kind.STOPPED if of_stopping else MedicineChange.Kind.STARTED
    change = MedicineChange.objects.filter(medicine__in=medicines, kind=kind).last()
    if change is None:
        text = _("I have no such date for %(names)s. Add it on the Care page, and I can compare.")
        return Answer(text % {"names": series(medicine.name for medicine in medicines)}, [])

    today, day = person.today(), change.date
    stopped_on = None if of_stopping else change.medicine.stopped_on
    before = Period(day - _COMPARED, day - timedelta(days=1))
    after = Period(day + timedelta(days=1), min(day + _COMPARED, stopped_on or today))
    opening = _("You stopped %(name)s on %(day)s.") if of_stopping else _("You started %(name)s on %(day)s.")
    sentences = [opening % {"name": change.medicine.name, "day": date_text(day, today=today)}]
    figures: list[Figure] = []
    whole = Selection(period=Period(before.first, after.last))
    for selection in selections_kept_apart(person=person, metric=metrics[0], selection=whole) or [whole]:
        old, new = (
            [
                figure_of(person=person, metric=one, stat=Stat.MEAN, selection=replace(selection, period=period))
                for one in metrics
            ]
            for period in (before, after)
        )
        sentences.append(_compared(person, old, new))
        changes = [
            replace(later, stat="change", value=later.value - earlier.value)
            for earlier, later in zip(old, new, strict=True)
            if later.value is not None and earlier.value is not None
        ]
        figures += [*changes, *new, *old]
    sentences.append(_("This alone cannot show what caused a change. It is worth showing your doctor."))
    return Answer(joined(sentences), [figure.as_json(person) for figure in figures])


def _compared(person: Person, old: Sequence[Figure], new: Sequence[Figure]) -> str:
    metric = old[0].metric
    name = name_of(subject_of(metric) if len(old) > 1 else metric, old[0].selection.context)
    words = {"name": name, "count_before": len(old[0].samples), "count_after": len(new[0].samples)}
    before, after = ([figure.value for figure in side if figure.value is not None] for side in (old, new))
    if min(len(figure.samples) for figure in (*old, *new)) < _FEWEST_READINGS:
        text = _("%(name)s: too few readings to compare (%(count_before)d in the month before, %(count_after)d after).")
        return text % words
    unit = shown_unit(metric, person)
    text = _(
        "%(name)s averaged %(before)s in the month before (%(count_before)d readings), "
        "and %(after)s in the month after (%(count_after)d readings)."
    )
    return text % (words | {"before": amount_text(metric, before, unit), "after": amount_text(metric, after, unit)})
