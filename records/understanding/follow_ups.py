"""A question that changes one thing in the question before it: "and last week?", "what about steps?", 最高呢."""

from dataclasses import replace
from datetime import date

from records.metrics import GLUCOSE_CONTEXTS, Context, Metric
from records.understanding.asks import named_statistic
from records.understanding.question_periods import find_periods, tokenise_question
from records.understanding.results import Ask, Question
from records.understanding.subjects import Subject, find_subjects
from records.understanding.tokens import NOTHING, any_has, prepare

_LONGEST = 60
_CHANGES = ("period", "weekdays", "moment", "statistic", "cue", "activity", "resting", "context")
_AROUND_A_CHANGE = ("follows_on", "stop", "pause", "of", "own", "possessive", "filler")
_OF_TWO_SIDES = (Ask.COMPARE, Ask.RELATION)


def read_follow_up(text: str, *, before: Question, today: date) -> Question | None:
    tokens = tokenise_question(prepare(text), today) if len(text) <= _LONGEST else []
    if not any_has(tokens, "follows_on") or not any_has(tokens, *_CHANGES):
        return None
    if not all(token.has(*_CHANGES, *_AROUND_A_CHANGE) or token.text == "我" for token in tokens):
        return None
    # 今天头疼呢 and "and walked today" tell, and do not ask.
    tells = any(token.text in ("了", "着", "在", "还") or token.text.endswith("ed") for token in tokens)
    if tells or any(token.has("feverish") or token.roles.get("cue") == Metric.PAIN for token in tokens):
        return None
    subjects = find_subjects([token for token in tokens if not token.has("context") or token.has("cue")])
    subject = subjects[0] if subjects else Subject(before.metrics, NOTHING, before.context)
    periods = find_periods(tokens, subject, today)
    if len(subjects) > 1 or len(periods) > 1 or any(period.last > today for period in periods):
        return None
    contexts = [Context(token.roles["context"]) for token in tokens if token.has("context")]
    if contexts and (contexts[0] in GLUCOSE_CONTEXTS) != (subject.metrics == (Metric.GLUCOSE,)):
        return None
    part = next((token.moment.part for token in tokens if token.moment), None)
    weekdays = next((token.weekdays for token in tokens if token.weekdays), None)
    statistic = named_statistic(tokens)
    if before.thresholds and subject.metrics != before.metrics and not statistic:
        return None  # The limit was on the other metric.
    question = replace(before, metrics=subject.metrics, context=contexts[0] if contexts else subject.context)
    if statistic or (before.ask in _OF_TWO_SIDES and (part or weekdays)) or (periods and before.baseline):
        question = Question(
            ask=statistic or before.compare_by, metrics=question.metrics, context=question.context, period=before.period
        )
        if before.ask is not Ask.COMPARE:
            question = replace(question, day_part=before.day_part, weekdays=before.weekdays)
    return _fitted_to_its_period(
        replace(
            question,
            period=periods[0] if periods else question.period,
            day_part=None if subject.is_sleep else part or question.day_part,
            weekdays=weekdays or question.weekdays,
        ),
        is_new=bool(periods) and not statistic,
    )


def _fitted_to_its_period(question: Question, *, is_new: bool) -> Question:
    """One day has a value, and several have a total or an average."""
    if not is_new or question.period is None:
        return question
    if question.period.is_one_day and question.ask in (Ask.MEAN, Ask.SUM, Ask.LATEST, Ask.OVERVIEW, Ask.TREND):
        return replace(question, ask=Ask.DAY_VALUE)
    if not question.period.is_one_day and question.ask in (Ask.DAY_VALUE, Ask.LATEST):
        return replace(question, ask=Ask.OVERVIEW)
    return question
