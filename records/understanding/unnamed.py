"""Values given with no name, whose unit, shape or place shows what they are: 136斤, 135/85 72."""

from dataclasses import replace

from language.clock import DayPart
from records.metrics import Metric
from records.understanding.clauses import Clause
from records.understanding.plausibility import is_a_pressure, is_usual
from records.understanding.tokens import Quantity, Token, token_at
from records.units import Unit

_BY_UNIT = {
    Unit.MMHG: Metric.BP_SYSTOLIC,
    Unit.BPM: Metric.HEART_RATE,
    Unit.KG: Metric.WEIGHT,
    Unit.CM: Metric.HEIGHT,
    Unit.CELSIUS: Metric.TEMPERATURE,
    Unit.MMOL_L: Metric.GLUCOSE,
    Unit.COUNT: Metric.STEPS,
}


def unnamed_metric(clause: Clause, index: int, *, after_pressure: Token | None) -> Metric | None:
    token, following = clause.tokens[index], token_at(clause.tokens, index + 1)
    quantity = token.quantity
    assert quantity is not None
    if quantity.below is not None:
        return _of_two_numbers(clause, index)
    if quantity.is_bare and not (after_pressure and token.start - after_pressure.end <= 2):
        lower = (token_at(clause.tokens, index + 2) if following.text == "、" else following).quantity
        is_pair = lower is not None and lower.is_bare and is_a_pressure(replace(quantity, below=lower.value))
        return Metric.BP_SYSTOLIC if is_pair and clause.is_all_known else None
    if quantity.is_bare:
        return Metric.HEART_RATE if not following.is_unknown and is_usual(Metric.HEART_RATE, quantity) else None
    if quantity.unit is Unit.MINUTE:
        last_night = any(
            near.moment and near.moment.day and near.moment.part is DayPart.NIGHT for near in clause.tokens
        )
        is_plain = clause.is_all_known and not clause.has("activity", "cue", "other_measure", "wake", "bed")
        return Metric.SLEEP if last_night and is_plain and quantity.value >= 180 else None
    stored_as = Unit.CELSIUS if "degrees" in quantity.counts else quantity.unit and quantity.unit.stored_as
    metric = _BY_UNIT.get(stored_as) if stored_as else None
    if metric is None or not _is_about_the_body(metric, quantity, clause, index):
        return None
    return Metric.RESTING_HEART_RATE if metric is Metric.HEART_RATE and clause.has("resting") else metric


def _of_two_numbers(clause: Clause, index: int) -> Metric | None:
    tokens, quantity = clause.tokens, clause.tokens[index].quantity
    assert quantity is not None
    if quantity.below == 10 and clause.has("body"):
        return Metric.PAIN
    is_named_otherwise = token_at(tokens, index - 1).has("copula") and token_at(tokens, index - 2).is_unknown
    if (is_named_otherwise and not clause.has("measure", "moment", "own")) or token_at(tokens, index + 1).has(
        "other_measure"
    ):
        return None
    # After an unknown word, as in "Seretide 250/50", it may be the strength of a medicine.
    if token_at(tokens, index - 1).is_unknown and not clause.has("measure", "cue"):
        return None
    return Metric.BP_SYSTOLIC if is_a_pressure(quantity) else None


def _is_about_the_body(metric: Metric, quantity: Quantity, clause: Clause, index: int) -> bool:
    """Songs have beats too, parcels a weight, and the weather degrees."""
    is_clear = not any(token.is_unknown for token in clause.tokens[: index + 2])
    is_vouched = clause.has("self", "own", "moment", "measure", "actual", "activity", "hint")
    if metric is Metric.STEPS:
        is_many = quantity.value >= 50 or quantity.value.as_tuple().exponent == -3
        return is_many and (clause.is_all_known or is_vouched or quantity.value >= 2000)
    if not is_usual(metric, quantity):
        return False
    if metric is Metric.TEMPERATURE:
        return is_clear and (clause.has("self", "measure") or quantity.value % 1 != 0)
    if metric is Metric.HEIGHT:
        return is_clear and not clause.has("activity", "detail", "body")
    return is_clear or (metric is Metric.HEART_RATE and is_vouched)
