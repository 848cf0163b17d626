"""Reading a question about the speaker's own readings as a typed query."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from language.calendar_words import LATELY, PARTS
from language.clock import DayPart
from language.days import day_at
from language.moments import Moment
from language.periods import Period, period_at, weekdays_at
from language.script import HAN
from language.vocabulary import any_of
from records.metrics import GLUCOSE_CONTEXTS, Context, Metric
from records.understanding.asks import find_ask, named_statistic
from records.understanding.lexicon import lexicon_for
from records.understanding.quantities import join_quantities
from records.understanding.results import Ask, Question
from records.understanding.subjects import Subject, find_subjects, find_thresholds, split_relation
from records.understanding.tokens import Token, any_has, prepare, token_at, tokenise
from records.units import UnitChoices

_LONGEST_QUESTION = 400
_PART = re.compile(any_of(PARTS))

_NOT_OURS = ("person", "pronoun", "advice", "excludes", "other_measure")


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
    periods = _periods(tokens, subject, today)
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
    def time_at(text: str, start: int) -> Token | None:
        found: list[Token] = []
        if period := period_at(text, start, today=today):
            day = day_at(text, start, today=today)
            moment = Moment(part=day.value.part) if day and day.value.part and day.end == period.end else None
            found.append(
                Token(text[start : period.end], start, period.end, {"period": ""}, period=period.value, moment=moment)
            )
        if weekdays := weekdays_at(text, start):
            found.insert(
                0, Token(text[start : weekdays.end], start, weekdays.end, {"weekdays": ""}, weekdays=weekdays.value)
            )
        if part := _PART.match(text, start):
            found.append(Token(part[0], start, part.end(), {"moment": ""}, moment=Moment(part=DayPart(PARTS[part[0]]))))
        return max(found, key=lambda token: token.end, default=None)

    return _with_either_or(join_quantities(tokenise(text, lexicon_for("questions"), time_at)))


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
        if token.has("asks") and (
            opens if token.text.isalpha() and token.text.isascii() else closes or len(token.text) > 1
        ):
            return True
    if any_has(tokens, "count_days", "count", "amount", "overview", "show", "how_many", "which_day", "related"):
        return True
    is_a_heading = tokens[0].text not in ("i", "i'm", "i've") and not any(token.is_unknown for token in tokens)
    return is_a_heading and any_has(tokens, "statistic", "heading")


def _is_personal(tokens: Sequence[Token], text: str) -> bool:
    """Unlike "What is the average heart rate?", which asks about people in general."""
    if any(
        token.text == "mean" and token_at(tokens, index + 1).has("stop", "edge") for index, token in enumerate(tokens)
    ) and any(token.text in ("does", "do") for token in tokens):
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


def _periods(tokens: Sequence[Token], subject: Subject, today: date) -> list[Period]:
    periods: list[Period] = []
    named = [token for token in tokens if token.period]
    for token in [token for token in named if token.text not in LATELY and token.text != "ever"] or named[:1]:
        period, following = token.period, token_at(tokens, tokens.index(token) + 1)
        assert period is not None
        moment = token.moment or following.moment
        is_night = moment is not None and moment.part in (DayPart.EVENING, DayPart.NIGHT)
        if subject.is_sleep and is_night and period.is_one_day and period.last < today:
            period = Period(period.last + timedelta(days=1), period.last + timedelta(days=1))
        periods.append(period)
    return periods


def _unread(tokens: Sequence[Token], ask: Ask, subject: Subject) -> list[str]:
    relates: tuple[str, ...] = () if ask is Ask.RELATION else ("when", "then", "affects", "related", "judges")
    if ask in (Ask.COUNT_DAYS, Ask.COUNT):
        relates = (
            "conditions",
            "then",
            "affects",
            "related",
            "judges",
        )  # "Days when I slept over 9 hours" sets no condition.
    compares = () if ask in (Ask.COMPARE, Ask.TREND) else ("earlier",)
    unread = [
        token.text
        for token in tokens
        if token.is_unknown
        or (
            token.has("meal", "clinician", "cup", "counter", *relates, *compares)
            and not token.has("context", "filler", "amount", "statistic")
        )
    ]
    statistics = {
        token.roles["statistic"]: token.text for token in tokens if token.has("statistic") and not token.has("general")
    }
    others = [text for name, text in statistics.items() if name not in (named_statistic(tokens), Ask.SUM)]
    # The best day for steps has the most, and the best pressure is not the highest.
    best = [token.text for token in tokens if token.has("best") and not subject.metrics[0].adds_up]
    return unread + others + best


def _with_either_or(tokens: Sequence[Token]) -> list[Token]:
    """The 不 of 大不大 asks, and denies nothing."""
    return [
        replace(token, roles={"asks": ""}, text="是不是")
        if token.text in ("不", "没")
        and token_at(tokens, index + 1).text.startswith(token_at(tokens, index - 1).text[-1:] or " ")
        else token
        for index, token in enumerate(tokens)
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
        compared = _compared(tokens, periods, today)
        if compared is None:
            return None
        statistic = named_statistic(tokens)
        by = statistic if statistic and statistic is not Ask.LATEST else Ask.MEAN
        question = replace(question, period=compared[0], baseline=compared[1], compare_by=by)
    return None if question.period and question.period.last > today else question


def _compared(tokens: Sequence[Token], periods: Sequence[Period], today: date) -> tuple[Period, Period] | None:
    """The later period and the earlier, of which one may be left unsaid."""
    if len(periods) == 2 and periods[0] != periods[1]:
        earlier, later = sorted(periods, key=lambda period: (period.last, period.first or date.min))
        return later, earlier
    period = periods[0]
    if period.first is None:
        return None
    if period.last < today and not any_has(tokens, "earlier"):
        return Period(period.last + timedelta(days=1), today), period
    if len(periods) == 1 and not any_has(tokens, "earlier"):
        return None
    last = period.first - timedelta(days=1)
    said = next(token.text for token in tokens if token.period)
    if period.first.day == 1 and ("month" in said or "月" in said):
        return period, Period(last.replace(day=1), last)
    is_week = period.first.weekday() == 0 and any(word in said for word in ("this week", "这周", "本周"))
    return period, Period(period.first - (timedelta(weeks=1) if is_week else period.last - last), last)
