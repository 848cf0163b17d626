"""Reading a question about the speaker's own readings as a typed query."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from language.calendar_words import LATELY
from language.periods import Period
from language.script import HAN
from records.metrics import GLUCOSE_CONTEXTS, Context, Metric
from records.understanding.asks import find_ask, named_statistic
from records.understanding.framing import without_framing
from records.understanding.question_periods import compared_periods, find_periods, times_named, tokenise_question
from records.understanding.results import Ask, Question
from records.understanding.subjects import Subject, find_subjects, find_thresholds, split_relation
from records.understanding.tokens import Token, any_has, prepare, token_at
from records.units import UnitChoices

_TELL_ME_ABOUT = re.compile(r"(?:tell me (?:more )?about|讲讲|讲一下|说说|聊聊)(?!.*(?:\bmy\b|我|average|平均))")
_LONGEST_QUESTION = 400
_ASKS_FOR_A_MEANING = re.compile(r"\bwhat do(?:es)? .* mean\b")
_NOT_OURS = ("person", "pronoun", "advice", "excludes", "other_measure")


def metrics_named_in(text: str, *, today: date) -> tuple[Metric, ...]:
    """Those of the first measurement that it names, if any."""
    subjects = find_subjects(tokenise_question(prepare(text), today))
    return subjects[0].metrics if subjects else ()


def read_question(text: str, *, today: date, units: UnitChoices) -> Question | None:
    """None if the message is no such question, or has a condition that a query cannot hold."""
    if len(text) > _LONGEST_QUESTION:
        return None
    folded = prepare(text)
    said = tokenise_question(folded, today)
    if not find_subjects(said) or _asks_about_the_topic(said, folded):
        return None
    framed = without_framing(said, folded)
    tokens = framed.tokens
    subjects = find_subjects(tokens)
    if (
        not subjects
        or any_has(tokens, *_NOT_OURS)
        or not _is_personal(tokens, folded, is_framed=len(tokens) < len(said))
    ):
        return None
    if not (_is_a_request(tokens) or _is_a_label(tokens, subjects[0])):
        return None
    thresholds = find_thresholds(tokens, subjects, units)
    contexts = {Context(token.roles["context"]) for token in tokens if token.has("context")}
    if thresholds is None or len(contexts) > 1:
        return None
    subject, factor = split_relation(tokens, subjects) or (subjects[0], None)
    periods = find_periods(tokens, subject, today)
    may_have_sides = len(periods) <= 1 and not (thresholds or factor or any_has(tokens, "count", "count_days"))
    weekdays, parts = times_named(tokens, may_compare=may_have_sides, by_hour=not subject.is_sleep)
    ask = Ask.RELATION if factor else find_ask(tokens, subject, periods, has_limit=bool(thresholds))
    if len(weekdays) > 1 or len(parts) > 1:
        ask = Ask.COMPARE if may_have_sides and len(weekdays) + len(parts) <= 3 else None
    if ask is None or len(periods) > (2 if ask is Ask.COMPARE else 1):
        return None
    unread = [*_unread(tokens, ask, subject), *(one.token for one in subjects if one not in (subject, factor))]
    question = Question(
        ask=ask,
        metrics=subject.metrics,
        period=periods[0] if periods else None,
        thresholds=thresholds if ask is not Ask.DAY_VALUE else (),
        factor=factor.metrics[0] if factor else None,
        context=subject.context or (factor and factor.context) or None,
        day_part=parts[0] if parts else None,
        weekdays=weekdays[0] if weekdays else None,
        other_part=parts[1] if len(parts) > 1 else None,
        other_weekdays=weekdays[1] if len(weekdays) > 1 else None,
        unread=tuple(token.text for token in unread),
        is_likely=_is_spelt_out(tokens, periods) and not any(_may_narrow(tokens, token) for token in unread),
        rest=framed.rest,
    )
    return _finished(question, tokens, periods, next(iter(contexts), None), today)


def _is_a_label(tokens: Sequence[Token], subject: Subject) -> bool:
    """A name and a period and no more, as in "steps 3 days ago" and 前天的步数."""
    name = subject.token
    is_a_noun = name.roles.keys() <= {"cue", "filler", "unit"} and not name.text.endswith("ed")
    is_bare = all(
        token.has("cue", "resting", "context", "period", "moment", "of", "own", "possessive", "stop", "pause")
        or token.text in ("please", "pls", "for", "from", "the", "我")
        for token in tokens
    )
    return is_a_noun and is_bare and any_has(tokens, "period") and subject.metrics[0] not in (Metric.PAIN, Metric.MOOD)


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


def _is_personal(tokens: Sequence[Token], text: str, *, is_framed: bool) -> bool:
    """Unlike "What is the average heart rate?", which asks about people in general."""
    if _ASKS_FOR_A_MEANING.search(text):
        return False
    if any(token.has("self", "own", "period") and token.text != "me" for token in tokens):
        return True
    if any_has(tokens, "judges", "affects", "related", "general") or any(token.is_unknown for token in tokens):
        return False
    statistic = named_statistic(tokens)
    if HAN.search(text):
        return statistic is not None or not is_framed  # 医生让我多走路，一天走多少步 asks for advice.
    if statistic:
        return statistic is not Ask.MEAN or not any_has(tokens, "amount")
    return any_has(tokens, "show", "heading", "count_days")


def _unread(tokens: Sequence[Token], ask: Ask, subject: Subject) -> list[Token]:
    narrowing = {"narrows", "half", "meal", "clinician", "cup", "counter"}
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
        token
        for token in tokens
        if token.is_unknown
        or (token.has(*narrowing) and not token.has("context", "filler", "amount", "statistic"))
        or (token.roles.get("statistic") not in answered and not token.has("general"))
        or (token.has("best") and not subject.metrics[0].adds_up)  # The best pressure is not the highest.
    ]


def _is_spelt_out(tokens: Sequence[Token], periods: Sequence[Period]) -> bool:
    """Whether the period and the figure are both named, so that neither hides in a word that was not understood."""
    names_a_figure = any_has(tokens, "statistic", "count_days") or (len(periods) == 1 and periods[0].is_one_day)
    return bool(periods) and names_a_figure


def _may_narrow(tokens: Sequence[Token], unread: Token) -> bool:
    """As in "on rainy days", "unbroken sleep" and 住院的时候."""
    index = tokens.index(unread)
    before = (token for token in reversed(tokens[:index]) if not (token.is_unknown or token.text in ("a", "the", "my")))
    after = token_at(tokens, index + 1)
    return (
        not unread.is_unknown
        or next(before, unread).has("opens_a_condition", "when", "narrows")
        or after.has("cue", "activity", "ends_a_condition", "entries")
        or after.text in ("days", "nights")
    )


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
        has_sides = question.other_part or question.other_weekdays
        compared = (question.period, None) if has_sides else compared_periods(tokens, periods, today)
        if compared is None:
            return None
        statistic = named_statistic(tokens)
        by = statistic if statistic and statistic is not Ask.LATEST else Ask.MEAN
        question = replace(question, period=compared[0], baseline=compared[1], compare_by=by)
    return None if question.period and question.period.last > today else question


def _asks_about_the_topic(tokens: Sequence[Token], folded: str) -> bool:
    """As in "tell me about walking", which names neither whose nor when."""
    return bool(_TELL_ME_ABOUT.search(folded)) and not any(token.period or token.moment for token in tokens)
