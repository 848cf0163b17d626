"""Gathers what a doctor with two minutes needs, in the order that they need it."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import cast

from django.db.models import Q
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.languages import active_language
from accounts.models import Person, User
from archives.models import Memory
from archives.report.medicines import days_of_change, medicine_section
from archives.report.outline import MOST_ROWS, Column, Outline, Section, full_date, one_line
from archives.report.questions import questions_of
from archives.report.readings import reading_sections
from archives.search.excerpts import excerpt
from archives.understanding.topics import symptom_name
from language.periods import Period
from language.script import Language
from records.display import amount_text, listed, name_of, shown_unit
from records.labs.models import LabResult
from records.labs.selectors import Result, results_of
from records.metrics import Metric

_ARROWS: dict[str, str] = {LabResult.Flag.HIGH: "↑", LabResult.Flag.LOW: "↓"}
_LONGEST_SYMPTOM = 160
_MOST_COUNTED_SYMPTOMS = 8


def outline_of(*, reader: User, person: Person, period: Period) -> Outline:
    """In the active language. What came from a person's chats is in it only when they are the reader."""
    sections = [
        Section(
            title=pgettext("report", "Conditions"),
            weight=3,
            items=[one_line(condition) for condition in person.conditions],
            note="" if person.conditions else _("None recorded."),
        ),
        _questions(reader, person),
        medicine_section(person=person, period=period),
        *reading_sections(person=person, period=period),
        _labs(person, period),
        _symptoms(reader, period) if person.user_id == reader.pk else None,
    ]
    footer = [_("Made by HealthMate on %(day)s from what was recorded at home. Not a diagnosis.")]
    if person.user_id not in (None, reader.pk):
        footer.append(_("A carer's copy, without what was said in chats."))
    return Outline(
        name=one_line(person.name) or _("Name not given"),
        details=" · ".join(_details(person)),
        period=_period_text(period),
        allergies=[one_line(allergy) for allergy in person.allergies],
        sections=[section for section in sections if section],
        medicine_changes=days_of_change(person=person, period=period),
        footer=" ".join(footer) % {"day": full_date(person.today())},
    )


def _details(person: Person) -> Iterator[str]:
    if person.sex:
        yield person.get_sex_display()
    if person.birth_date:
        yield _("Age %(age)d, born %(day)s") % {"age": person.age, "day": full_date(person.birth_date)}
    for metric, value in ((Metric.HEIGHT, person.height_cm), (Metric.WEIGHT, person.weight_kg)):
        if value:
            yield f"{name_of(metric)} {amount_text(metric, [value], shown_unit(metric, person))}"
    if person.bmi:
        yield f"BMI {person.bmi}"


def _period_text(period: Period) -> str:
    if period.first is None:
        return _("All records up to %(day)s") % {"day": full_date(period.last)}
    return pgettext("report", "%(first)s to %(last)s") % {
        "first": full_date(period.first),
        "last": full_date(period.last),
    }


def _questions(reader: User, person: Person) -> Section | None:
    questions = questions_of(reader=reader, person=person)
    rows = [[f"{number}.", one_line(question.text)] for number, question in enumerate(questions, start=1)]
    columns = [Column("", 4, bold=True), Column("", 96)]
    return Section(title=_("Questions for the doctor"), weight=2, columns=columns, rows=rows) if rows else None


def _labs(person: Person, period: Period) -> Section | None:
    """Newest first. Each test's latest flagged result comes before any test's earlier ones."""
    results = sorted(results_of(person, period.first, period.last), key=lambda result: result.date, reverse=True)
    if not results:
        return None
    newest = {_test_of(result): result for result in reversed(results)}
    flagged = [result for result in results if result.flag]
    leading = {_test_of(result): result for result in reversed(flagged)}
    flagged.sort(key=lambda result: leading[_test_of(result)] is not result)
    return Section(
        title=_("Lab results out of range"),
        weight=2.5,
        columns=[
            Column(pgettext("report", "Date"), 15),
            Column(pgettext("report", "Test"), 26, bold=True),
            Column(pgettext("report", "Result"), 19, bold=True),
            Column(_("Lab's range"), 14),
            Column(_("Later result"), 28),
        ],
        rows=[_lab_row(result, newest[_test_of(result)]) for result in flagged[:MOST_ROWS]],
        unworded=len(flagged[MOST_ROWS:]),
        note=_("Out of range: %(flagged)d of the %(all)d results in this period.")
        % {"flagged": len(flagged), "all": len(results)},
    )


def _test_of(result: Result) -> str:
    return result.test or result.name.casefold()


def _lab_row(result: Result, newest: Result) -> list[str]:
    later = listed([_lab_value(newest), full_date(newest.date)]) if newest.date > result.date else "–"
    return [full_date(result.date), one_line(result.name), _lab_value(result), one_line(result.range), later]


def _lab_value(result: Result) -> str:
    unit = f"×{result.unit}" if result.unit.startswith("10") else result.unit
    return one_line(f"{result.value} {unit} {_ARROWS.get(result.flag, '!' if result.flag else '')}")


def _symptoms(user: User, period: Period) -> Section | None:
    """Newest first, in the user's own words. One that began earlier counts if it was spoken of in the period."""
    days = (period.first or date.min, period.last)
    own = user.memories.filter(kind=Memory.Kind.SYMPTOM, about="")
    symptoms = own.filter(Q(date__range=days) | Q(said_at__date__range=days, date__lt=days[0]))
    found = list(symptoms.order_by("-date", "-said_at").values_list("date", "text", "tags", "ends"))
    if not found:
        return None
    counts = Counter(tag for tag, _day in {(tag, day) for day, _text, tags, ends in found if not ends for tag in tags})
    names = {tag: name for tag in sorted(counts) if (name := symptom_name(tag, cast(Language, active_language())))}
    commonest = sorted(names, key=counts.__getitem__, reverse=True)[:_MOST_COUNTED_SYMPTOMS]
    counted = listed(f"{capfirst(names[tag])} {counts[tag]}" for tag in commonest)
    return Section(
        title=_("Symptoms, in the patient's words"),
        weight=2,
        columns=[Column("", 15), Column("", 85)],
        rows=[[full_date(day), excerpt(text, characters=_LONGEST_SYMPTOM)] for day, text, *_rest in found[:MOST_ROWS]],
        unworded=len(found[MOST_ROWS:]),
        note=counted and _("Days on which each was mentioned: %(counts)s") % {"counts": counted},
    )
