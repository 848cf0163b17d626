"""Reading a message for what it states: each step has its own module, and this one puts them together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from language.clock import DayPart
from language.moments import Moment
from language.script import HAN
from records.metrics import BLOOD_PRESSURE, Metric
from records.understanding.binding import PRESSURE, Binding, bind, topic_of
from records.understanding.clauses import Clause, split_clauses
from records.understanding.corrections import read_correction
from records.understanding.meals import find_meal
from records.understanding.nights import waking_time, with_sleep_between_clocks
from records.understanding.owners import Other, find_owners
from records.understanding.quantities import join_quantities
from records.understanding.reality import find_unreal
from records.understanding.results import Doubt, OthersReading, Previous, StatedMeal, StatedReading, Statement
from records.understanding.settling import Claim, Speaker, settle
from records.understanding.timing import find_moments, tokenise_statement
from records.understanding.tokens import Token, prepare, token_at
from records.units import Unit, UnitChoices

_LONGEST_NOTE = 200
_NEEDS_AN_ANSWER = (
    "unreal",
    "question",
    "why",
    "symptom",
    "other_measure",
    "period",
    "aside",
    "change",
    "begins",
    "meal",
)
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
    clauses = split_clauses(tokens)
    bindings = bind(clauses)
    speaker = Speaker(now=now, units=units, writes_chinese=bool(HAN.search(folded)), weight_kg=previous.weight_kg)
    if tokens and (correction := read_correction(tokens, bindings, previous.readings, speaker)):
        return correction
    written = text.strip() if len(text.strip()) == len(folded) else folded
    message = _Message(written, clauses, find_owners(clauses), find_unreal(clauses), find_moments(clauses))
    meals, read = _meals(message, now)
    bindings = [binding for binding in bindings if binding.token not in message.unreal and binding.token not in read]
    read |= {binding.token for binding in bindings}
    statement = _settled(message, _paired(_without_retracted(bindings, message), message), speaker)
    statement = replace(statement, meals=tuple(meals))
    found = statement.readings or statement.meals or statement.doubts
    complete = (
        bool(found)
        and not statement.others
        and all(_is_read(clause, read, bindings[:50], message) for clause in clauses)
    )
    return replace(statement, complete=complete)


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


def _without_retracted(bindings: Sequence[Binding], message: _Message) -> list[Binding]:
    """Drops the 72 of "72, sorry, 71", and the glass of "a glass of water, 300 ml"."""
    retracting = (
        {
            later
            for clause, following in zip(message.clauses, [*message.clauses[1:], message.clauses[-1]], strict=False)
            if clause.has("retract") and any(token.has("retract") and not token.has("not") for token in clause.tokens)
            for later in ([clause] if clause.has("quantity") else [following])
        }
        if message.clauses
        else set()
    )
    kept: list[Binding] = []
    for binding in bindings:
        last = kept[-1] if kept else None
        is_retraction = last is not None and binding.clause in retracting and last.clause is not binding.clause
        if (
            last
            and is_retraction
            and last.quantity.below
            and last.metric is Metric.BP_SYSTOLIC
            and binding.quantity.below is None
            and binding.metric in BLOOD_PRESSURE
        ):
            value, pair = binding.quantity.value, last.quantity
            is_lower = binding.named == Metric.BP_DIASTOLIC or (
                binding.named != Metric.BP_SYSTOLIC and value < (pair.value + last.quantity.below) / 2
            )
            kept[-1] = replace(last, quantity=replace(pair, below=value) if is_lower else replace(pair, value=value))
        elif (
            last and last.metric is binding.metric and (is_retraction or (last.quantity.word and binding.quantity.unit))
        ):
            kept[-1] = replace(
                binding,
                quantity=replace(binding.quantity, unit=binding.quantity.unit or last.quantity.unit),
                context=binding.context or last.context,
            )
        else:
            kept.append(binding)
    return kept


def _paired(bindings: Sequence[Binding], message: _Message) -> list[Binding]:
    """Joins a systolic and a diastolic pressure that were named one by one."""
    paired: list[Binding] = []
    waiting: int | None = None
    for binding in bindings:
        is_half = binding.metric in BLOOD_PRESSURE and binding.quantity.below is None
        first = paired[waiting] if waiting is not None else None
        if (
            is_half
            and waiting is not None
            and first
            and first.metric is not binding.metric
            and message.owner_of(first) == message.owner_of(binding)
        ):
            upper, lower = (first, binding) if first.metric is Metric.BP_SYSTOLIC else (binding, first)
            vague = upper.quantity.vague or lower.quantity.vague
            paired[waiting] = replace(upper, quantity=replace(upper.quantity, below=lower.quantity.value, vague=vague))
            waiting = None
        else:
            waiting = len(paired) if is_half else waiting
            paired.append(binding)
    return paired


def _settled(message: _Message, bindings: Sequence[Binding], speaker: Speaker) -> Statement:
    readings: list[StatedReading] = []
    doubts: list[Doubt] = []
    others: list[OthersReading] = []
    notes = _notes(message)
    after_sleep: Moment | None = None
    for binding in bindings:
        other, moment = message.owner_of(binding), message.moments[binding.token]
        # In 昨晚睡了七小时，血压130/80 only the sleep was last night.
        if binding.metric.startswith("sleep"):
            after_sleep = moment if moment.part is DayPart.NIGHT else None
        elif after_sleep and moment.day == after_sleep.day and moment.part is DayPart.NIGHT:
            moment = Moment(waking_time(moment, speaker.now).date())
        claim = _claim(binding, moment, notes.get(binding.clause.sentence, "") if other is None else "", speaker.now)
        settled = (
            settle(replace(claim, confirmed=True), replace(speaker, weight_kg=None))
            if other
            else settle(claim, speaker)
        )
        if other and not isinstance(settled, Doubt):
            others += [OthersReading(relation=other.relation, said_as=other.said_as, reading=one) for one in settled]
        elif not isinstance(settled, Doubt):
            readings += settled
        elif not other and not (settled.kind == "future_date" and binding.metric.adds_up):
            doubts.append(settled)
    return Statement(readings=tuple(readings), doubts=tuple(doubts), others=tuple(others))


def _claim(binding: Binding, moment: Moment, note: str, now: datetime) -> Claim:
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
        note=note,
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
                message.slice([token]) for token in clause.tokens if token.has("detail")
            )
    return {sentence: ", ".join(texts)[:_LONGEST_NOTE] for sentence, texts in parts.items()}


def _is_read(clause: Clause, read: set[Token], bindings: Sequence[Binding], message: _Message) -> bool:
    if clause.mark == "?" and not clause.has("record"):
        return False
    topics = {binding.metric.split("_")[0] for binding in bindings} | {binding.named for binding in bindings}
    topics |= (
        {PRESSURE}
        if "bp" in topics
        else {"exercise"}
        if "steps" in topics
        else {Metric.HEART_RATE}
        if "resting" in topics
        else set()
    )
    unit_words = {binding.quantity.word for binding in bindings}
    for index, token in enumerate(clause.tokens):
        if token in read or token.text in unit_words and token.text:
            continue
        if token.quantity:
            neighbours = (token_at(clause.tokens, index - 1), token_at(clause.tokens, index + 1))
            if token.quantity.unit is not Unit.MINUTE or not any(near.has("context") for near in neighbours):
                return False
        elif token.is_unknown or (token.has(*_NEEDS_AN_ANSWER, "not") and not token.has("retract", "wake")):
            if not (token.has("unreal") and clause.has("record")) and not (token.has("change") and clause.has("to")):
                return False
        elif token.has("cue", "activity") and not {
            topic_of(token),
            *(b.metric for b in bindings if b.metric == topic_of(token)),
        } & (topics | {b.metric for b in bindings}):
            return False
    return True
