"""Adds an assessment to the answer to "how was my sleep?"."""

from dataclasses import replace

from accounts.models import Person
from care.planning.sleep import assess_sleep
from language.periods import Period
from records.answers import Answer
from records.answers.inquiry import Inquiry
from records.metrics import Metric
from records.understanding.results import Ask, Question


def with_sleep_assessed(answer: Answer, *, question: Question, person: Person) -> Answer:
    is_about_every_night = question.metrics == (Metric.SLEEP,) and not question.context and not question.weekdays
    if question.ask is not Ask.OVERVIEW or not is_about_every_night:
        return answer
    period = Inquiry.about(person, question).selection.period or Period(None, person.today())
    return replace(answer, text=f"{answer.text}\n\n{assess_sleep(person=person, period=period)}".strip())
