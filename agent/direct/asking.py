"""Answers questions about the readings of the user, or of someone in their care."""

import re
from dataclasses import replace

from django.core.cache import cache
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from agent.context import CONVERSATION_GAP, TurnContext
from agent.direct.answer import DirectAnswer
from agent.direct.sleep import with_sleep_assessed
from archives.understanding.clauses import asks
from chat.models import Turn
from records.answers import answer_question
from records.display import listed, name_of, units_of
from records.subjects import subject_of
from records.understanding import read_follow_up, read_question, read_statement
from records.understanding.results import Ask, Question

_QUESTION = TypeAdapter(Question)
_FIGURES = (Ask.MEAN, Ask.MIN, Ask.MAX, Ask.COMPARE, Ask.TREND)
_IT = re.compile(r"\bit\b", re.IGNORECASE)


def answer_about_readings(context: TurnContext) -> DirectAnswer | None:
    is_dealt_with = context.served_a_relative and not context.relative
    question = None if context.turn.mode == Turn.Mode.SAFETY or is_dealt_with else _read(context)
    if question is None:
        return None
    answer = answer_question(person=context.person, question=question)
    text = with_sleep_assessed(answer, question=question, person=context.person).text
    if question.unread:
        # A model can tell what the unread words mean. With none, a likely answer is better than no answer.
        if context.endpoint or not question.is_likely:
            context.notes.append(f"Computed, but it may not be what was asked: {text}")
            return None
        caveat = _("I did not understand “%(words)s”, so this figure takes no account of it.")
        text += "\n\n" + caveat % {"words": listed(question.unread)}
    context.turn.figures += answer.figures
    context.notes.append(f"Computed, and to be quoted exactly: {text}")
    asked = _QUESTION.dump_json(replace(question, unread=(), rest=()))
    cache.set(context.key(f"question:{context.turn.message_id}"), asked, CONVERSATION_GAP.total_seconds())
    return DirectAnswer(text, complete=question.complete or (not question.unread and _was_stored(context, question)))


def follow_up_in(context: TurnContext) -> Question | None:
    today, before = context.person.today(), context.message_before
    asked = cache.get(context.key(f"question:{before.pk}")) if before else None
    if not asked:
        return None
    earlier = _QUESTION.validate_json(asked)
    return read_follow_up(context.text, before=earlier, today=today) or _with_subject_of(earlier, context)


def _with_subject_of(earlier: Question, context: TurnContext) -> Question | None:
    """After a question on pressure, "what was the highest?" is about pressure too."""
    text, today, units = context.text, context.person.today(), units_of(context.person)
    if not earlier.metrics or not asks(text) or read_question(text, today=today, units=units):
        return None
    name = name_of(subject_of(earlier.metrics[0]), None)
    named = _IT.sub(f"my {name}", text, count=1) if _IT.search(text) else f"{text.rstrip('?？ ')} {name}?"
    question = read_question(named, today=today, units=units)
    if question is None or not question.complete or question.ask not in _FIGURES:
        return None
    return replace(question, period=question.period or earlier.period, context=question.context or earlier.context)


def _read(context: TurnContext) -> Question | None:
    person = context.person
    return follow_up_in(context) or read_question(context.text, today=person.today(), units=units_of(person))


def _was_stored(context: TurnContext, question: Question) -> bool:
    """In "BP 150/95, what is my average?" all but the question has just been stored."""
    person = context.person
    rest = read_statement(" ".join(question.rest), now=person.now(), units=units_of(person))
    return context.has_written and rest.complete
