"""Which metric each quantity in a message is a value of."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from records.metrics import GLUCOSE_CONTEXTS, Context, Metric
from records.understanding.clauses import Clause
from records.understanding.plausibility import is_usual
from records.understanding.tokens import NOTHING, Quantity, Token, token_at
from records.understanding.unnamed import is_a_pressure, unnamed_metric
from records.units import Unit

PRESSURE = "pressure"
_ELSE = "something else"
_FARTHEST = 5  # Unknown words between a metric's name and its value.


@dataclass(frozen=True)
class Binding:
    token: Token
    clause: Clause
    metric: Metric
    quantity: Quantity
    named: str = ""  # The topic, if this clause names it.
    named_by: Token = NOTHING
    context: Context | None = None


@dataclass
class _Topic:
    """A metric that was named, and what has been said since."""

    name: str
    token: Token
    clause: Clause
    is_hint: bool = False
    unknown_words: int = 0
    bound: bool = False
    lacks_diastolic: bool = False


def topic_of(token: Token) -> str:
    if token.has("cue", "activity"):
        return token.roles.get("cue", Metric.EXERCISE)
    return _ELSE if token.has("other_measure") else token.roles.get("hint", "")


def bind(clauses: Sequence[Clause]) -> list[Binding]:
    bindings: list[Binding] = []
    topic: _Topic | None = None
    for clause in clauses:
        if topic and topic.name == _ELSE and topic.clause.has("quantity"):
            topic.unknown_words += 1
        for index, token in enumerate(clause.tokens):
            if token.quantity is None:
                topic = _topic_after(topic, token, clause)
                continue
            found = _bind_one(clause, index, topic, bindings[-1] if bindings else None)
            if found:
                binding, topic = found
                topic.bound, topic.unknown_words = True, 0
                topic.lacks_diastolic = binding.metric is Metric.BP_SYSTOLIC and binding.quantity.below is None
                bindings.append(replace(binding, named_by=topic.token))
    return bindings


def _topic_after(topic: _Topic | None, token: Token, clause: Clause) -> _Topic | None:
    name, is_hint = topic_of(token), not token.has("cue", "activity", "other_measure")
    is_waiting = topic is not None and topic.clause is clause and not topic.bound
    if not name and token.roles.get("context") in GLUCOSE_CONTEXTS[:3] and not is_waiting:
        name = Metric.GLUCOSE
    if topic and is_waiting and name:
        narrows = name.startswith(("bp_", "sleep_"))
        # "Sugar after my walk 6.2" is still about sugar, and 肌肉重30公斤 still about muscle.
        is_aside = token_at(clause.tokens, clause.tokens.index(token) + 1).has("after") or any(
            earlier.has("after") and earlier.start > topic.token.start and earlier.start < token.start
            for earlier in clause.tokens
        )
        if (is_hint and not narrows and not topic.is_hint) or (
            is_aside
            and name in (Metric.EXERCISE, Metric.SLEEP, _ELSE)
            and topic.name not in (Metric.EXERCISE, Metric.SLEEP)
        ):
            return topic
    if name:
        return _Topic(name, token, clause, is_hint)
    if topic and token.is_unknown:
        topic.unknown_words += 1
    return topic


def _bind_one(clause: Clause, index: int, topic: _Topic | None, last: Binding | None) -> tuple[Binding, _Topic] | None:
    token = clause.tokens[index]
    quantity = token.quantity
    assert quantity is not None
    if _is_a_delay(clause.tokens, index):
        return None
    ahead = _topic_ahead(clause, index)
    if ahead and ahead.is_hint and topic and topic.name == _ELSE and topic.clause is clause:
        return None
    is_fresh = topic is not None and topic.clause is clause and not topic.bound and not topic.unknown_words
    linked = token_at(clause.tokens, index + 1).has("of") or (topic is not None and topic.is_hint)
    for candidate in (topic, ahead) if is_fresh and not linked else (ahead, topic):
        if candidate is None:
            continue
        if candidate.name == _ELSE and (
            candidate is ahead or (not candidate.unknown_words or candidate.clause is clause)
        ):
            if quantity.unit is not Unit.COUNT and not is_a_pressure(quantity):
                return None
        elif found := _as_value_of(candidate, clause, index):
            named = candidate.name if candidate.clause is clause else ""
            return Binding(token, clause, found[0], found[1], named), candidate
    ends_a_pressure = last and (last.metric is Metric.BP_DIASTOLIC or is_a_pressure(last.quantity))
    metric = unnamed_metric(clause, index, after_pressure=last.token if last and ends_a_pressure else None)
    return (
        (
            Binding(token, clause, metric, quantity),
            _Topic(PRESSURE if metric is Metric.BP_SYSTOLIC else metric, NOTHING, clause),
        )
        if metric
        else None
    )


def _topic_ahead(clause: Clause, index: int) -> _Topic | None:
    """A name that follows its value, as in "30 minutes of yoga", unless a value of its own follows it."""
    tokens, quantity = clause.tokens, clause.tokens[index].quantity
    unknown_words = 0
    for ahead in range(index + 1, min(index + 5, len(tokens))):
        token = tokens[ahead]
        if (name := topic_of(token)) and not (token.text == "light" and topic_of(token_at(tokens, ahead + 1))):
            rest = (later for later in tokens[ahead + 1 :] if not later.has("copula", "filler", "to"))
            own = next(rest, NOTHING).quantity
            has_its_own = own is not None and "counter" not in own.counts and not tokens[index + 1].has("of")
            if (
                has_its_own
                and quantity
                and (quantity.unit is None or (own and own.unit in (None, quantity.unit)) or name == _ELSE)
            ):
                return None
            return _Topic(name, token, clause, not token.has("cue", "activity", "other_measure"), unknown_words)
        unknown_words += token.is_unknown
        if unknown_words > 1 or not (token.is_unknown or token.has("of", "filler", "own", "cup", "detail", "body")):
            break
    return None


def _is_a_delay(tokens: Sequence[Token], index: int) -> bool:
    """Whether a length of time only says when or how far, as in 饭后两小时 and "30 minutes after my run"."""
    quantity, before, after = tokens[index].quantity, token_at(tokens, index - 1), token_at(tokens, index + 1)
    if quantity is None or quantity.unit is not Unit.MINUTE:
        return False
    # "The shop is a ten minute walk" gives a distance.
    if before.text == "a" and token_at(tokens, index - 2).has("copula") and token_at(tokens, index - 3).is_unknown:
        return True
    # "Class starts in 30 minutes", unlike "ran 5k in 30 minutes".
    if (
        before.text == "in"
        and not any(token.quantity for token in tokens[:index])
        and not token_at(tokens, index - 2).has("filler", "actual")
    ):
        return True
    if before.has("after", "context") and not before.has("cue"):
        return not (after.has("activity", "cue", "of") and before.text.isascii())
    is_done = any(token.has("activity", "cue") for token in tokens[max(index - 3, 0) : index])
    return after.has("after", "context") and not after.has("cue") and not is_done


def _as_value_of(topic: _Topic, clause: Clause, index: int) -> tuple[Metric, Quantity] | None:
    quantity, following = clause.tokens[index].quantity, token_at(clause.tokens, index + 1)
    assert quantity is not None
    metric = _metric_of(topic, quantity, clause)
    if metric is None or topic.unknown_words > _FARTHEST:
        return None
    # Water is also boiled, poured and bottled.
    if (
        metric is Metric.WATER
        and not clause.has("drinks")
        and any(token.is_unknown or token.has("cooks") for token in clause.tokens)
    ):
        return None
    is_direct = topic.clause is clause and not topic.unknown_words and not topic.is_hint and not topic.bound
    fitted = _fitted(metric, quantity, is_direct=is_direct)
    if fitted is None:
        return None
    if is_direct:
        is_a_unit = (
            following.is_unknown
            and following is clause.tokens[-1]
            and len(following.text) <= (12 if following.text.isascii() else 1)
        )
        if fitted.is_bare and is_a_unit and metric in (Metric.WEIGHT, Metric.HEIGHT, Metric.WATER, Metric.GLUCOSE):
            fitted = replace(fitted, word=following.text)
        return metric, fitted
    return (metric, fitted) if _is_convincing(topic, metric, fitted, clause, index) else None


def _is_convincing(topic: _Topic, metric: Metric, quantity: Quantity, clause: Clause, index: int) -> bool:
    """Whether a value that does not stand right by its name is one all the same."""
    before, following = token_at(clause.tokens, index - 1), token_at(clause.tokens, index + 1)
    is_ahead = topic.token.start > clause.tokens[index].start
    if quantity.word and metric is Metric.WATER:
        return not topic.is_hint and not topic.unknown_words
    if not is_usual(metric, quantity) and (topic.is_hint or topic.unknown_words or not clause.is_all_known):
        return False
    if metric.adds_up and metric is not Metric.STEPS:
        # Minutes and millilitres can be of anything: "喝了500毫升豆奶", "after my walk I read for an hour".
        if quantity.unit is None or (
            following.is_unknown and not is_ahead and (topic.is_hint or topic.clause is not clause)
        ):
            return False
        if topic.clause is not clause:
            return (
                all(not token.is_unknown for token in clause.tokens[:index])
                and topic.clause.sentence == clause.sentence
            )
        is_linked = is_ahead or before.text in ("for", "in")
        return topic.unknown_words <= (2 if is_linked and not topic.is_hint and not topic.bound else 0)
    if not quantity.is_bare:
        return (
            quantity.below is not None
            or not (before.is_unknown or following.is_unknown)
            or (topic.clause is clause and not topic.is_hint)
        )
    if topic.is_hint or (topic.bound and topic.clause is clause):
        return not topic.unknown_words and not following.is_unknown
    return not following.is_unknown and not before.is_unknown and before.text not in ("i'm", "am", "im")


def _metric_of(topic: _Topic, quantity: Quantity, clause: Clause) -> Metric | None:
    if topic.name == _ELSE:
        return None
    if topic.name == PRESSURE:
        if quantity.below is not None or not topic.bound or clause.has("retract", "meant"):
            return Metric.BP_SYSTOLIC
        # 血压150 90 gives its numbers in the order of the meter's screen.
        return Metric.BP_DIASTOLIC if topic.lacks_diastolic else None
    if topic.token.roles.get("activity") == Context.WALKING and quantity.is_bare and quantity.value >= 500:
        return Metric.STEPS
    if topic.name == Metric.HEART_RATE and clause.has("resting"):
        return Metric.RESTING_HEART_RATE
    return Metric(topic.name)


def _fitted(metric: Metric, quantity: Quantity, *, is_direct: bool) -> Quantity | None:
    """The quantity as a value of this metric, or None if its unit or its shape rules that out."""
    if quantity.below is not None:
        is_score = metric.unit is Unit.SCALE and quantity.below in (5, 10, 100)
        is_pair = metric is Metric.BP_SYSTOLIC and (
            quantity.below > 31 or quantity.value > 31 or quantity.unit is Unit.KPA
        )
        return quantity if (is_score or is_pair) and not quantity.counts else None
    if quantity.counts:
        return _counted(metric, quantity, is_direct=is_direct)
    if quantity.unit is Unit.SCALE and metric.unit is Unit.MINUTE:
        return replace(quantity, unit=Unit.MINUTE) if metric is Metric.EXERCISE and is_direct else None
    if quantity.unit is None:
        return None if metric is Metric.EXERCISE else quantity
    return quantity if quantity.unit.stored_as is metric.unit else None


def _counted(metric: Metric, quantity: Quantity, *, is_direct: bool) -> Quantity | None:
    is_beats = "beats" in quantity.counts and metric.unit is Unit.BPM and quantity.value >= 20
    is_degrees = "degrees" in quantity.counts and metric is Metric.TEMPERATURE
    is_points = quantity.word == "个" and metric is Metric.GLUCOSE and quantity.value != 1
    if is_beats or is_degrees or is_points:
        return replace(quantity, counts={}, word="")
    if quantity.word == "mg" and metric is Metric.GLUCOSE and is_direct:
        return replace(quantity, counts={}, word="", unit=Unit.MG_DL)
    return quantity if "cup" in quantity.counts and metric is Metric.WATER else None
