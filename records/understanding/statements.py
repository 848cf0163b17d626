"""Reading a message for what it states: each step has its own module, and this one puts them together."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from language.clock import DayPart
from language.moments import Moment
from language.script import HAN
from records.metrics import Metric
from records.understanding.binding import Binding, bind
from records.understanding.clauses import Clause, split_clauses
from records.understanding.completeness import is_complete
from records.understanding.contexts import with_contexts
from records.understanding.corrections import read_correction, sounds_like_a_correction
from records.understanding.meals import find_meal
from records.understanding.nights import waking_time, with_sleep_between_clocks
from records.understanding.owners import Other, find_owners
from records.understanding.quantities import join_quantities
from records.understanding.reality import find_unreal
from records.understanding.results import (
    Doubt,
    DoubtKind,
    OthersReading,
    Previous,
    StatedMeal,
    StatedReading,
    Statement,
)
from records.understanding.revisions import counted_once, on_their_scale, with_halves_joined, without_retracted
from records.understanding.settling import Claim, Speaker, settle
from records.understanding.timing import find_moments, tokenise_statement
from records.understanding.tokens import Token, any_has, prepare
from records.units import UnitChoices

_LONGEST_NOTE = 200
_NO_CONTEXT = Previous()


@dataclass(frozen=True)
class _Message:
    written: str  # As typed wherever folding kept its length, so that notes and foods keep their spelling.
    clauses: Sequence[Clause]
    owners: Mapping[Token, Other]
    unreal: set[Token]
    moments: Mapping[Token, Moment]

    def slice(self, tokens: Sequence[Token]) -> str:
        return self.written[tokens[0].start : tokens[-1].end]

    def owner_of(self, binding: Binding) -> Other | None:
        other = self.owners.get(binding.token)
        return None if other and other.is_company and binding.metric in (Metric.STEPS, Metric.EXERCISE) else other


def read_statement(text: str, *, now: datetime, units: UnitChoices, previous: Previous = _NO_CONTEXT) -> Statement:
    """What a message says that the speaker measured, did or ate. `now` is in the speaker's own time zone."""
    folded = prepare(text)
    tokens = join_quantities(with_sleep_between_clocks(tokenise_statement(folded, now=now)))
    if any_has(tokens, "off_the_record") or not any_has(tokens, "quantity", "ate", "meal", "unit", "moment"):
        return Statement()
    clauses = split_clauses(tokens)
    bindings = with_contexts(bind(clauses), clauses)
    speaker = Speaker(now=now, units=units, writes_chinese=bool(HAN.search(folded)), weight_kg=previous.weight_kg)
    if correction := read_correction(tokens, bindings, previous.readings, speaker):
        return correction
    written = text.strip() if len(text.strip()) == len(folded) else folded
    message = _Message(written, clauses, find_owners(clauses), find_unreal(clauses), find_moments(clauses))
    meals, read = _meals(message, now)
    bindings = [binding for binding in bindings if binding.token not in message.unreal and binding.token not in read]
    values = with_halves_joined(without_retracted(on_their_scale(bindings, tokens), clauses), message.owner_of)
    values = counted_once(
        values, lambda value: (message.owner_of(value), message.moments[value.token].day or now.date())
    )
    statement = _settled(message, values, speaker)
    found = bool(statement.readings or meals or statement.doubts)
    complete = found and not statement.others and is_complete(clauses, bindings, read)
    amends_another = bool(statement.readings) and sounds_like_a_correction(tokens)
    return replace(statement, meals=tuple(meals), amends_another=amends_another, complete=complete)


def _meals(message: _Message, now: datetime) -> tuple[list[StatedMeal], set[Token]]:
    meals, read = [], set[Token]()
    for clause in message.clauses:
        moment = message.moments[clause.tokens[0]].filled_from(_implied_moment(clause))
        meal = find_meal(clause, moment)
        if meal is None or meal.food[0] in message.unreal or clause.has("question", "not"):
            continue
        other, at = message.owners.get(meal.food[0]), moment.instant(now)
        if (other is None or other.is_company) and at <= now:
            meals.append(StatedMeal(kind=meal.kind, food=message.slice(meal.food), at=at))
            read.update(meal.read)
    return meals, read


def _implied_moment(clause: Clause) -> Moment:
    return Moment(part=next((DayPart(token.roles["part"]) for token in clause.tokens if token.has("part")), None))


def _settled(message: _Message, bindings: Sequence[Binding], speaker: Speaker) -> Statement:
    readings: list[StatedReading] = []
    doubts: list[Doubt] = []
    others: list[OthersReading] = []
    notes = _notes(message)
    for binding, moment in zip(bindings, _moments(message, bindings, speaker.now), strict=True):
        claim = _claim(binding, moment, speaker.now)
        if binding.metric is Metric.SLEEP and moment == Moment(speaker.now.date(), DayPart.EVENING):
            continue  # Tonight's sleep is still to come.
        if other := message.owner_of(binding):
            # What is surprising in the speaker may be usual in a baby or a cat.
            settled = settle(replace(claim, confirmed=True), replace(speaker, weight_kg=None))
            theirs = () if isinstance(settled, Doubt) else settled
            others += [OthersReading(relation=other.relation, said_as=other.said_as, reading=one) for one in theirs]
            continue
        settled = settle(replace(claim, note=notes.get(binding.clause.sentence, "")), speaker)
        if not isinstance(settled, Doubt):
            readings += settled
        elif not (settled.kind is DoubtKind.FUTURE_DATE and binding.metric.adds_up):  # 明天走一万步 is a plan.
            doubts.append(settled)
    return Statement(readings=tuple(readings), doubts=tuple(doubts), others=tuple(others))


def _moments(message: _Message, bindings: Sequence[Binding], now: datetime) -> Iterator[Moment]:
    """In 昨晚睡了七小时，血压130/80 only the sleep was last night."""
    night: Moment | None = None
    for binding in bindings:
        moment = message.moments[binding.token]
        is_borrowed = not binding.clause.has("moment") and not binding.metric.adds_up
        if is_borrowed and moment.day and moment.day > now.date():
            moment = Moment()  # In 明天复诊，血压140/85 only the visit is tomorrow.
        is_night = moment.part in (DayPart.EVENING, DayPart.NIGHT)
        if binding.metric.startswith("sleep"):
            night = moment if is_night else None
        elif night and is_night and moment.day == night.day:
            moment = Moment(waking_time(moment, now).date())
        yield moment


def _claim(binding: Binding, moment: Moment, now: datetime) -> Claim:
    quantity, is_sleep = binding.quantity, binding.metric.startswith("sleep")
    moment = moment if binding.clause.has("now") else moment.filled_from(_implied_moment(binding.clause))
    # Much of Europe writes twelve thousand steps as 12.000.
    is_grouped = binding.metric is Metric.STEPS and quantity.value.as_tuple().exponent == -3
    return Claim(
        metric=binding.metric,
        value=quantity.value * 1000 if is_grouped else quantity.value,
        below=quantity.below,
        unit=quantity.unit,
        unknown_unit="" if quantity.counts.keys() & {"degrees"} else quantity.word,
        at=waking_time(moment, now) if is_sleep else moment.instant(now),
        or_day=moment.or_day,
        time_said=moment.clock is not None and not is_sleep,
        context=binding.context,
        vague=quantity.vague,
    )


def _notes(message: _Message) -> dict[int, str]:
    """For each sentence, what it says about how its readings were taken and how the speaker felt."""
    parts: dict[int, list[str]] = {}
    for clause in message.clauses:
        last = clause.tokens[-1]
        if (
            last in message.owners
            or last in message.unreal
            or clause.mark == "?"
            or clause.has("question", "why", "ate")
        ):
            continue
        if clause.has("symptom") and not clause.has("quantity"):
            parts.setdefault(clause.sentence, []).append(message.slice(clause.tokens))
        else:
            parts.setdefault(clause.sentence, []).extend(
                message.slice([token]) for token in clause.tokens if token.has("detail", "body")
            )
    return {sentence: ", ".join(texts)[:_LONGEST_NOTE] for sentence, texts in parts.items()}
