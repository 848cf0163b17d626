"""Whether a quantity can be a value of the metric under discussion."""

import re
from dataclasses import replace
from decimal import Decimal

from records.metrics import Context, Metric
from records.understanding.clauses import Clause
from records.understanding.plausibility import is_a_pressure, is_usual
from records.understanding.tokens import Quantity, Token, token_at
from records.understanding.topics import PRESSURE, SOMETHING_ELSE, Topic
from records.units import Unit

_FARTHEST = 5  # Unknown words between a metric's name and its value.
_WITH_MANY_UNITS = (Metric.WEIGHT, Metric.HEIGHT, Metric.WATER, Metric.GLUCOSE)
_RUN_TOGETHER = re.compile(r"([12]\d\d|[7-9]\d)\.?(1\d\d|[3-9]\d)")


def as_value_of(topic: Topic, clause: Clause, index: int) -> tuple[Metric, Quantity] | None:
    quantity, following = clause.tokens[index].quantity, token_at(clause.tokens, index + 1)
    assert quantity is not None
    metric = _metric_of(topic, quantity, clause)
    if (
        metric is None
        or topic.unknown_words > _FARTHEST
        or (metric is Metric.WATER and not _is_water(topic, clause, index))
    ):
        return None
    is_direct = topic.waits_in(clause) and not topic.unknown_words and not topic.is_hint
    if is_direct and metric is Metric.BP_SYSTOLIC:
        quantity = _parted(quantity)
    fitted = _fitted(metric, quantity, is_direct=is_direct)
    if fitted is None or not (is_direct or _is_convincing(topic, metric, fitted, clause, index)):
        return None
    if is_direct and fitted.is_bare and metric in _WITH_MANY_UNITS and _may_be_a_unit(following, clause):
        fitted = replace(fitted, word=following.text)
    return metric, fitted


def _parted(quantity: Quantity) -> Quantity:
    """Dictation runs the two halves of a pressure together, as 13585 or 135.85. They part in only one way."""
    halves = _RUN_TOGETHER.fullmatch(str(quantity.value))
    if halves is None or quantity.below is not None:
        return quantity
    pair = replace(quantity, value=Decimal(halves[1]), below=Decimal(halves[2]))
    return pair if is_a_pressure(pair) else quantity


def _is_water(topic: Topic, clause: Clause, index: int) -> bool:
    """Water that was drunk, unlike "330 ml of cola" and 烧了一壶水，大概1.5升."""
    tokens = clause.tokens
    is_another_drink = (
        topic.is_hint and token_at(tokens, index + 1).has("of") and token_at(tokens, index + 2).is_unknown
    )
    return _is_drunk(clause) and (clause.has("drinks") or _is_drunk(topic.clause)) and not is_another_drink


def _is_drunk(clause: Clause) -> bool:
    """Water is also boiled, poured, bought and bottled, so with no verb of drinking it must stand alone."""
    return clause.has("drinks") or not any(
        token.is_unknown or token.has("handles", "other_measure") for token in clause.tokens
    )


def _may_be_a_unit(token: Token, clause: Clause) -> bool:
    return token.is_unknown and token is clause.tokens[-1] and (token.text.isascii() or len(token.text) == 1)


def _is_convincing(topic: Topic, metric: Metric, quantity: Quantity, clause: Clause, index: int) -> bool:
    """Whether a value that does not stand right by its name is one all the same."""
    before, following = token_at(clause.tokens, index - 1), token_at(clause.tokens, index + 1)
    if quantity.word and metric is Metric.WATER:
        return not topic.is_hint and not topic.unknown_words
    if not is_usual(metric, quantity) and (topic.is_hint or topic.unknown_words or not clause.is_all_known):
        return False
    if metric.unit in (Unit.MINUTE, Unit.ML):
        return quantity.unit is not None and _is_an_amount_of(topic, clause, index)
    stands_clear = not before.is_unknown and not following.is_unknown
    if not quantity.is_bare:
        return stands_clear or quantity.below is not None or (topic.clause is clause and not topic.is_hint)
    if topic.is_hint or (topic.bound and topic.clause is clause):
        return stands_clear and not topic.unknown_words
    return stands_clear and before.text not in ("i'm", "am", "im")  # "I'm 68" is an age.


def _is_an_amount_of(topic: Topic, clause: Clause, index: int) -> bool:
    """Minutes and millilitres can be of anything: 喝了500毫升豆奶, "after my walk I read for an hour"."""
    tokens = clause.tokens
    is_ahead = topic.token.start > tokens[index].start
    if topic.clause is not clause:
        return topic.clause.sentence == clause.sentence and not any(token.is_unknown for token in tokens[: index + 2])
    if topic.is_hint or topic.bound:
        return not topic.unknown_words and (is_ahead or not (topic.is_hint and token_at(tokens, index + 1).is_unknown))
    return topic.unknown_words <= (2 if is_ahead or token_at(tokens, index - 1).text in ("for", "in") else 0)


def _metric_of(topic: Topic, quantity: Quantity, clause: Clause) -> Metric | None:
    if topic.name == SOMETHING_ELSE:
        return None
    if topic.name == PRESSURE:
        if quantity.below is not None or not topic.bound or clause.has("retract", "meant"):
            return Metric.BP_SYSTOLIC
        # 血压150 90 gives its numbers in the order of the meter's screen.
        return Metric.BP_DIASTOLIC if topic.lacks_diastolic else None
    if topic.token.roles.get("activity") == Context.WALKING and quantity.is_bare and quantity.value >= 500:
        return Metric.STEPS
    if topic.name == Metric.RESTING_HEART_RATE and topic.bound and clause.has("activity"):
        return Metric.HEART_RATE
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
