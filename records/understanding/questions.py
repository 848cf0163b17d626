"""Reading a question about the speaker's own readings as a typed query."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from language.calendar_words import LATELY
from language.periods import Period
from language.script import HAN
from records.metrics import GLUCOSE_CONTEXTS, Context, Metric
from records.understanding.asks import find_ask, named_statistic
from records.understanding.lexicon import lexicon_for
from records.understanding.quantities import join_quantities
from records.understanding.question_periods import compared_periods, days_at, find_periods
from records.understanding.results import Ask, Question
from records.understanding.subjects import Subject, find_subjects, find_thresholds, split_relation
from records.understanding.tokens import Token, any_has, prepare, token_at, tokenise
from records.units import UnitChoices

_LONGEST_QUESTION = 400
_ASKS_FOR_A_MEANING = re.compile(r"\bwhat do(?:es)? .* mean\b")
_NOT_OURS = ("person", "pronoun", "advice", "excludes", "other_measure")


def metrics_named_in(text: str, *, today: date) -> tuple[Metric, ...]:
    """Those of the first measurement that it names, if any."""
    subjects = find_subjects(_tokenise(prepare(text), today))
    return subjects[0].metrics if subjects else ()


def read_question(text: str, *, today: date, units: UnitChoices) -> Question | None:
    """None if the message is no such question, or has a condition that a query cannot hold."""
    if len(text) > _LONGEST_QUESTION:
        return None
    folded = prepare(text)
    tokens, aside = _without_statements(_tokenise(folded, today))
    subjects = find_subjects(tokens)
    if not subjects or any_has(tokens, *_NOT_OURS) or not _is_a_request(tokens) or not _is_personal(tokens, folded):
        return None
    thresholds = find_thresholds(tokens, subjects, units)
    weekdays = [token.weekdays for token in tokens if token.weekdays]
    parts = {token.moment.part for token in tokens if token.moment}
    contexts = {Context(token.roles["context"]) for token in tokens if token.has("context")}
    if thresholds is None or len(weekdays) > 1 or len(parts) > 1 or len(contexts) > 1:
        return None
    relation = split_relation(tokens, subjects)
    subject, factor = relation or (subjects[0], None)
    periods = find_periods(tokens, subject, today)
    ask = Ask.RELATION if factor else find_ask(tokens, subject, periods, has_limit=bool(thresholds))
    if ask is None or len(periods) > (2 if ask is Ask.COMPARE else 1):
        return None
    question = Question(
        ask=ask,
        metrics=subject.metrics,
        period=periods[0] if periods else None,
        thresholds=thresholds if ask is not Ask.DAY_VALUE else (),
        factor=factor.metrics[0] if factor else None,
        context=subject.context or (factor and factor.context) or None,
        day_part=None if subject.is_sleep else next(iter(parts), None),
        weekdays=weekdays[0] if weekdays else None,
        unread=(
            *aside,
            *_unread(tokens, ask, subject),
            *(other.token.text for other in subjects if other not in (subject, factor)),
        ),
    )
    return _finished(question, tokens, periods, next(iter(contexts), None), today)


def _tokenise(text: str, today: date) -> list[Token]:
    tokens = join_quantities(tokenise(text, lexicon_for("questions"), partial(days_at, today=today)))
    return [
        replace(token, text="是不是", roles={"asks": ""}) if _is_either_or(tokens, index) else token
        for index, token in enumerate(tokens)
    ]


def _is_either_or(tokens: Sequence[Token], index: int) -> bool:
    """The 不 of 大不大 asks, and denies nothing."""
    before, after = token_at(tokens, index - 1).text, token_at(tokens, index + 1).text
    return tokens[index].text in ("不", "没") and bool(before) and after.startswith(before[-1])


def _without_statements(tokens: Sequence[Token]) -> tuple[list[Token], list[str]]:
    """Sets aside a clause that gives a value, as the first of "BP 150/95, what is my average?"."""
    clauses: list[list[Token]] = [[]]
    for token in tokens:
        clauses[-1].append(token)
        if token.has("stop", "pause"):
            clauses.append([])
    stated = [
        clause
        for clause in clauses
        if any_has(clause, "quantity")
        and not any_has(clause, "comparison", "comparison_after", "amount", "statistic", "count_days", "count")
    ]
    kept = [token for clause in clauses if clause not in stated for token in clause]
    return kept, [token.text for clause in stated for token in clause if token.quantity]


def _is_a_request(tokens: Sequence[Token]) -> bool:
    """An English auxiliary asks only at the start, and "I lost weight" asks nothing."""
    for index, token in enumerate(tokens):
        opens = token_at(tokens, index - 1).has("edge", "stop", "pause")
        closes = token_at(tokens, index + 1).has("edge", "stop", "pause")
        is_an_auxiliary = token.text.isalpha() and token.text.isascii()
        if token.has("asks") and (opens if is_an_auxiliary else closes or len(token.text) > 1):
            return True
    if any_has(tokens, "count_days", "count", "amount", "overview", "show", "how_many", "which_day", "related"):
        return True
    is_a_heading = tokens[0].text not in ("i", "i'm", "i've") and not any(token.is_unknown for token in tokens)
    return is_a_heading and any_has(tokens, "statistic", "heading")


def _is_personal(tokens: Sequence[Token], text: str) -> bool:
    """Unlike "What is the average heart rate?", which asks about people in general."""
    if _ASKS_FOR_A_MEANING.search(text):
        return False
    if any(token.has("self", "own", "period") and token.text != "me" for token in tokens):
        return True
    if any_has(tokens, "judges", "affects", "related", "general") or any(token.is_unknown for token in tokens):
        return False
    if HAN.search(text):
        return True
    statistic = named_statistic(tokens)
    if statistic:
        return statistic is not Ask.MEAN or not tokens[0].has("amount")
    return any_has(tokens, "show", "heading", "count_days")


def _unread(tokens: Sequence[Token], ask: Ask, subject: Subject) -> list[str]:
    narrowing = {"meal", "clinician", "cup", "counter"}
    if ask is not Ask.RELATION:
        # In "days when I slept over 9 hours", the "when" adds no condition.
        narrowing |= {
            "conditions" if ask in (Ask.COUNT_DAYS, Ask.COUNT) else "when",
            "then",
            "affects",
            "related",
            "judges",
        }
    if ask not in (Ask.COMPARE, Ask.TREND):
        narrowing.add("earlier")
    answered = (None, named_statistic(tokens), Ask.SUM)
    return [
        token.text
        for token in tokens
        if token.is_unknown
        or (token.has(*narrowing) and not token.has("context", "filler", "amount", "statistic"))
        or (token.roles.get("statistic") not in answered and not token.has("general"))
        or (token.has("best") and not subject.metrics[0].adds_up)  # The best pressure is not the highest.
    ]


def _finished(
    question: Question, tokens: Sequence[Token], periods: Sequence[Period], context: Context | None, today: date
) -> Question | None:
    if context:
        measured = (*question.metrics, question.factor)
        if not (Metric.GLUCOSE in measured if context in GLUCOSE_CONTEXTS else Metric.SLEEP in measured):
            return None
        question = replace(question, context=context)
    if question.ask is Ask.DAY_VALUE and question.period is None:
        question = replace(question, period=Period(today, today))
    if question.ask is Ask.LATEST and question.period and any(token.text in LATELY for token in tokens):
        question = replace(question, period=None)
    if question.ask is Ask.COMPARE:
        compared = compared_periods(tokens, periods, today)
        if compared is None:
            return None
        statistic = named_statistic(tokens)
        by = statistic if statistic and statistic is not Ask.LATEST else Ask.MEAN
        question = replace(question, period=compared[0], baseline=compared[1], compare_by=by)
    return None if question.period and question.period.last > today else question
