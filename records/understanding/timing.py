"""Which of the times in a message each number belongs to."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import partial

from language.clock import DayPart
from language.moments import Moment, moment_at
from language.periods import period_at, weekdays_at
from language.spans import Span
from records.understanding.clauses import Clause
from records.understanding.lexicon import lexicon_for
from records.understanding.tokens import Token, token_at, tokenise

_UNSAID = Moment()
_SMALL_VALUED = ("pain", "mood", "glucose")


def tokenise_statement(text: str, *, now: datetime) -> list[Token]:
    tokens = tokenise(text, lexicon_for("statements"), partial(_time_at, now=now))
    return [part for index in range(len(tokens)) for part in _retimed(tokens, index, text, now)]


def _time_at(text: str, start: int, *, now: datetime) -> Token | None:
    moment = moment_at(text, start, now=now)
    if moment is None or _is_no_hour(text, moment):
        found = None
    else:
        found = Token(text[start : moment.end], start, moment.end, {"moment": ""}, moment=moment.value)
    return _days_at(text, start, now.date(), found) or found


def _is_no_hour(text: str, moment: Span[Moment]) -> bool:
    """As in "weighed in at 11 stone"."""
    if text[moment.start] not in "a@" or moment.value.clock is None or not text[moment.end - 1].isdigit():
        return False
    lexicon = lexicon_for("statements")
    word = lexicon.pattern.match(text, moment.end + text.startswith(" ", moment.end))
    return word is not None and not lexicon.roles[word[0]].keys().isdisjoint({"unit", "counter", "out_of", "degrees"})


def _days_at(text: str, start: int, today: date, moment: Token | None) -> Token | None:
    """A stretch of days that reaches past the moment found at the same place."""
    after = moment.end if moment else start
    if (weekdays := weekdays_at(text, start)) and weekdays.end > after:
        return Token(text[start : weekdays.end], start, weekdays.end, {"period": ""}, weekdays=weekdays.value)
    period = period_at(text, start, today=today)
    if period is None or period.end <= after:
        return None
    said = text[start : period.end]
    if said.startswith(("since", "自")):
        return Token(said, start, period.end, {"aside": ""})
    # 今天到现在 and "from this morning" still name one day.
    if said.startswith(("from", "从", "before")) or (
        moment and (period.value.is_one_day or said.endswith(("前", "后")))
    ):
        return None
    roles = {"period": "", "lately": ""} if period.value.last == today else {"period": ""}
    return Token(said, start, period.end, roles, period=period.value)


def _retimed(tokens: Sequence[Token], index: int, text: str, now: datetime) -> list[Token]:
    token = tokens[index]
    if token.has("now"):
        return [replace(token, roles={**token.roles, "moment": ""}, moment=Moment(now.date()))]
    if token.moment and token.text.startswith("at ") and token.moment.clock and not token.moment.clock.sure:
        # "Pain is at 6" gives a value, and "sugar at 6 was 5.4" a time.
        named = any(earlier.roles.get("cue") in _SMALL_VALUED for earlier in tokens[max(index - 3, 0) : index])
        given = any(near.quantity for near in tokens[max(index - 3, 0) : index + 4])
        if named and not given and ":" not in token.text:
            digits = token.start + 3
            parts = tokenise(text[digits : token.end], lexicon_for("statements"), lambda *_: None)
            return [replace(part, start=part.start + digits, end=part.end + digits) for part in parts]
    return [token]


def find_moments(clauses: Sequence[Clause]) -> dict[Token, Moment]:
    """The moment of every token. A day that is named holds for the clauses after it, until another is."""
    moments: dict[Token, Moment] = {}
    running = _UNSAID
    undated: list[Token] = []
    for number, clause in enumerate(clauses):
        before = clauses[max(number - 1, 0)]
        undated = undated if before.sentence == clause.sentence or _is_an_afterthought(clause) else []
        said = [
            (index, token.moment)
            for index, token in enumerate(clause.tokens)
            if token.moment and not token_at(clause.tokens, index - 1).has("since")
        ]
        if not said:
            is_under_a_heading = before.is_all_known and not before.has("quantity")
            running = _UNSAID if clause.has("present") and not is_under_a_heading else running
            moments |= dict.fromkeys(clause.tokens, running)
            undated += clause.tokens if running == _UNSAID else []
            continue
        own = _within(clause, said)
        if _dates_what_came_before(clause, said, clauses[number + 1 : number + 2]):
            late = own[clause.tokens[-1]]
            day = Moment(late.day, or_day=late.or_day)
            moments |= {
                token: late if moments[token] == _UNSAID else moments[token].filled_from(day) for token in undated
            }
        moments |= {token: _following_on(moment, running) for token, moment in own.items()}
        undated = [token for token in clause.tokens if moments[token].day is None and moments[token].clock]
        running = _passed_on(clause, moments[clause.tokens[-1]], clauses[number + 1 : number + 2])
    return moments


def _is_an_afterthought(clause: Clause) -> bool:
    """As in "That was yesterday." and 昨天晚上量的."""
    looks_back = clause.tokens[-1].text == "的" or clause.tokens[0].text in ("that", "this", "it")
    return looks_back and clause.is_all_known and not clause.has("quantity", "cue", "activity")


def _following_on(moment: Moment, running: Moment) -> Moment:
    # After 昨晚, a bare 早上 is the next morning.
    if running.part in (DayPart.EVENING, DayPart.NIGHT) and moment.part is DayPart.MORNING:
        return moment
    return moment.filled_from(Moment(running.day, or_day=running.or_day))


def _within(clause: Clause, said: Sequence[tuple[int, Moment]]) -> dict[Token, Moment]:
    """Times come either before their numbers ("today 130/80") or after them ("130/80 today")."""
    numbers = [index for index, token in enumerate(clause.tokens) if token.quantity]
    groups: dict[int, Moment] = {}
    for index, moment in said:
        place = sum(number < index for number in numbers)
        groups[place] = groups.get(place, Moment()).filled_from(moment)
    if len(numbers) in groups and 0 in groups and len(groups) == 2:
        groups = {0: groups[0].filled_from(groups[len(numbers)])}
    trailing = 0 not in groups and len(numbers) in groups
    result = {}
    for index, token in enumerate(clause.tokens):
        place = sum(number < index for number in numbers)
        if trailing:
            chosen = min((group for group in groups if group > place), default=max(groups))
        else:
            chosen = max((group for group in groups if group <= place), default=min(groups))
        result[token] = groups[chosen]
    return result


def _dates_what_came_before(clause: Clause, said: Sequence[tuple[int, Moment]], following: Sequence[Clause]) -> bool:
    """As in "BP 130/80, pulse 70 yesterday" and 血压130/80，昨天量的."""
    if clause.has("quantity"):
        is_trailing = not any(token.quantity for token in clause.tokens[said[0][0] :])
        return (
            is_trailing
            and (clause.has("cue") or said[-1][1].clock is not None)
            and not _is_about_sleep(clause)
            and not clause.has("activity", "but")
        )
    heads_the_next = any(later.sentence == clause.sentence and later.has("quantity") for later in following)
    return not heads_the_next and (clause.has("measure") or (clause.is_all_known and not clause.has("cue", "activity")))


def _passed_on(clause: Clause, moment: Moment, following: Sequence[Clause]) -> Moment:
    # Last night's dinner explains today's reading.
    has_eaten = any(token.has("meal", "food") or token.text in ("吃", "喝", "ate", "drank") for token in clause.tokens)
    is_a_cause = has_eaten and not clause.has("cue", "context")
    if is_a_cause and not any(later.has("context", "later") for later in following):
        return _UNSAID
    if clause.has("begins", "unreal") or (
        _is_about_sleep(clause) and moment.part is DayPart.NIGHT and not clause.has("quantity")
    ):
        return Moment()
    return moment if clause.is_all_known or clause.has("measure", "cue") else replace(moment, clock=None)


def _is_about_sleep(clause: Clause) -> bool:
    return any(token.has("bed") or token.roles.get("cue", "").startswith("sleep") for token in clause.tokens)
