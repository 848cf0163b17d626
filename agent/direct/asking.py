"""Answers questions about the user's own readings."""

from dataclasses import replace

from accounts.models import Person
from agent.context import TurnContext
from agent.direct.answer import DirectAnswer
from care.planning.sleep import assess_sleep
from chat.models import Turn
from language.periods import Period
from records.answers import Answer, answer_question
from records.answers.inquiry import Inquiry
from records.display import units_of
from records.metrics import Metric
from records.understanding import read_question
from records.understanding.results import Ask, Question


def answer_about_readings(context: TurnContext) -> DirectAnswer | None:
    person = context.person
    question = read_question(context.text, today=person.today(), units=units_of(person))
    if question is None or context.turn.mode == Turn.Mode.SAFETY:
        return None
    answer = answer_question(person=person, question=question)
    # In "BP 150/95, what is my average?" all that the question left unread has just been stored.
    rest_was_stored = context.has_written and all(any(map(str.isnumeric, word)) for word in question.unread)
    if not question.complete and not rest_was_stored:
        context.notes.append(f"Computed, but it may not be what was asked: {answer.text}")
        return None
    if question.ask is Ask.OVERVIEW and question.metrics == (Metric.SLEEP,):
        answer = _with_sleep_assessed(answer, question, person)
    context.turn.figures += answer.figures
    context.notes.append(f"Computed, and to be quoted exactly: {answer.text}")
    return DirectAnswer(answer.text, complete=question.complete)


def _with_sleep_assessed(answer: Answer, question: Question, person: Person) -> Answer:
    selection = Inquiry.about(person, question).selection
    if selection.context or selection.weekdays:
        return answer
    assessment = assess_sleep(person=person, period=selection.period or Period(None, person.today()))
    return replace(answer, text=f"{answer.text}\n\n{assessment}".strip())
