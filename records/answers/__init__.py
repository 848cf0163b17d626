"""Answers to questions about a person's readings: the figures, and the words that state them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Person
from records.answers import changes, counts, values
from records.answers.inquiry import Finding, Inquiry
from records.charts import chart_of
from records.figures import selections_kept_apart
from records.subjects import subject_of
from records.understanding.results import Ask, Question

_SMALL_CHART_POINTS = 45
_FINDERS: dict[Ask, Callable[[Inquiry], Finding]] = {
    **dict.fromkeys((Ask.MEAN, Ask.MEDIAN, Ask.SUM, Ask.STD), values.summary),
    **dict.fromkeys((Ask.MIN, Ask.MAX), values.extreme),
    Ask.LATEST: values.latest,
    Ask.DAY_VALUE: values.one_day,
    Ask.OVERVIEW: values.overview,
    Ask.COUNT: counts.readings,
    Ask.COUNT_DAYS: counts.days,
    Ask.COMPARE: changes.comparison,
    Ask.TREND: changes.direction,
    Ask.RELATION: changes.relation,
}
_NEVER_BLENDED = (Ask.COMPARE, Ask.TREND, Ask.RELATION, Ask.OVERVIEW)
_ALSO_APART = (Ask.MEAN, Ask.MEDIAN, Ask.STD, Ask.MIN, Ask.MAX)


@dataclass(frozen=True)
class Answer:
    text: str
    figures: list[dict[str, Any]]  # The first is the answer, and carries the chart.


def answer_question(*, person: Person, question: Question) -> Answer:
    inquiry = Inquiry.about(person, question)
    finding = _find(inquiry)
    figures = [figure.as_json(person) for figure in finding.figures]
    if any(len(figure.samples) for figure in finding.figures):
        subject = subject_of(inquiry.metrics[0]) if len(inquiry.metrics) > 1 else inquiry.metrics[0]
        selection = replace(finding.charted or inquiry.selection, context=inquiry.selection.context)
        figures[0]["chart"] = chart_of(
            person=person, subject=subject, selection=selection, max_points=_SMALL_CHART_POINTS
        )
    return Answer(finding.text, figures)


def _find(inquiry: Inquiry) -> Finding:
    ask = inquiry.question.ask
    find = _FINDERS[ask]
    kinds = selections_kept_apart(person=inquiry.person, metric=inquiry.metrics[0], selection=inquiry.selection)
    if not kinds or ask not in (*_NEVER_BLENDED, *_ALSO_APART):
        return find(inquiry)
    findings = [find(replace(inquiry, selection=selection)) for selection in kinds]
    texts, figures = [one.text for one in findings], [figure for one in findings for figure in one.figures]
    if ask in _ALSO_APART:
        whole = find(inquiry).figures[0]
        texts.append(_("All of them together: %(amount)s.") % {"amount": whole.text(inquiry.person)})
        figures.insert(0, whole)
    return Finding("\n\n".join(texts), figures, findings[0].charted)
