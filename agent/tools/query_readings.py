"""Lets a model ask for any figure that the direct path can compute."""

from dataclasses import replace
from typing import Literal

from django.utils.translation import gettext_lazy
from pydantic import Field

from accounts.models import Person
from agent.context import TurnContext
from agent.family.words import reworded_for_carer
from agent.tools.base import Arguments, Tool, ToolError
from agent.tools.plain_words import period_named, plain
from records.answers import answer_question
from records.display import units_of
from records.understanding import read_question
from records.understanding.results import Ask, Question

_SPOKEN = {"bp_systolic": "systolic", "bp_diastolic": "diastolic", "sleep_deep": "deep sleep"}
_SPOKEN |= {"sleep_rem": "rem sleep", "sleep_light": "light sleep"}


class ReadingQuery(Arguments):
    metric: str
    stat: Literal[
        "latest", "mean", "median", "min", "max", "sum", "std", "count", "days_above", "days_below", "compare",
        "trend", "relation",
    ]  # fmt: skip
    period: str = Field("", description="Like: last 7 days")
    against: str = Field("", description="The threshold, earlier period or other metric")


def _query(context: TurnContext, query: ReadingQuery) -> str:
    answer = answer_question(person=context.person, question=_question(query, context.person))
    if answer.figures[0] not in context.turn.figures:
        context.turn.figures += answer.figures
        relative = context.relative
        context.partial_answers.append(reworded_for_carer(answer.text, relative.name) if relative else answer.text)
    return answer.text


def _question(query: ReadingQuery, person: Person) -> Question:
    period = period_named(query.period, today=person.today())
    if query.stat in ("days_above", "days_below"):
        limited = _parsed(f"how many days was my {_spoken(query.metric)} {query.stat[5:]} {query.against}", person)
        if not limited.thresholds:
            raise ToolError("Give the threshold in `against`, with its unit.")
        return replace(limited, period=period)
    question = replace(_about(query.metric, person), ask=Ask(query.stat), period=period)
    if question.ask is Ask.RELATION:
        factor = _about(query.against, person)
        return replace(question, factor=factor.metrics[0], context=question.context or factor.context)
    if question.ask is Ask.COMPARE:
        if period is None or (baseline := period_named(query.against, today=person.today())) is None:
            raise ToolError("Give both `period` and `against`.")
        earlier, later = sorted((period, baseline), key=lambda one: one.last)
        return replace(question, period=later, baseline=earlier)
    return question


def _about(metric: str, person: Person) -> Question:
    """Through the direct path's own parser, which also knows "fasting glucose" and "morning blood pressure"."""
    return _parsed(f"what is my average {_spoken(metric)}", person)


def _spoken(metric: str) -> str:
    return _SPOKEN.get(metric, plain(metric))


def _parsed(sentence: str, person: Person) -> Question:
    question = read_question(sentence, today=person.today(), units=units_of(person))
    if question is None or not question.complete:
        raise ToolError("Name a metric of log_reading. A threshold is a number with its unit.")
    return question


QUERY_READINGS = Tool(
    name="query_readings",
    description="Compute a figure from the user's saved readings.",
    arguments=ReadingQuery,
    activity=gettext_lazy("Looking at your readings"),
    run=_query,
)
