"""Answers questions about the user's own readings."""

from agent.context import TurnContext
from agent.direct.answer import DirectAnswer
from chat.models import Turn
from records.answers import answer_question
from records.display import units_of
from records.understanding import read_question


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
    context.turn.figures += answer.figures
    context.notes.append(f"Computed, and to be quoted exactly: {answer.text}")
    return DirectAnswer(answer.text, complete=question.complete)
