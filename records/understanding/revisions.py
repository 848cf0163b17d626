"""Values that a message revises or completes as it goes: "72, sorry, 71", 高压140，低压90."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from records.metrics import BLOOD_PRESSURE, Metric
from records.understanding.binding import Binding
from records.understanding.clauses import Clause
from records.understanding.tokens import Token, any_has
from records.units import Unit

_MOST_PARTS = 10


def without_retracted(bindings: Sequence[Binding], clauses: Sequence[Clause]) -> list[Binding]:
    retracting = {clause for clause in clauses if _retracts(clause)}
    retracting |= {after for clause, after in pairwise(clauses) if _retracts(clause) and not clause.has("quantity")}
    kept: list[Binding] = []
    for binding in bindings:
        revised = _revised(kept[-1], binding, is_retraction=binding.clause in retracting) if kept else None
        if revised:
            kept[-1] = revised
        else:
            kept.append(binding)
    return kept


def _retracts(clause: Clause) -> bool:
    is_mild = any(token.roles.get("retract") == "mildly" for token in clause.tokens)
    return any(token.roles.get("retract") == "plainly" for token in clause.tokens) or (
        is_mild and not clause.has("moment", "context", "symptom") and clause.is_all_known
    )


def _revised(old: Binding, new: Binding, *, is_retraction: bool) -> Binding | None:
    is_retraction = is_retraction and old.clause is not new.clause
    pair, value = old.quantity, new.quantity.value
    is_half = new.metric in BLOOD_PRESSURE and new.quantity.below is None
    if is_retraction and is_half and old.metric is Metric.BP_SYSTOLIC and pair.below:
        is_nearer_lower = new.named != Metric.BP_SYSTOLIC and value < (pair.value + pair.below) / 2
        is_lower = new.named == Metric.BP_DIASTOLIC or is_nearer_lower
        return replace(old, quantity=replace(pair, below=value) if is_lower else replace(pair, value=value))
    if old.metric is not new.metric:
        return None
    if new.quantity.word and old.quantity.unit and not is_retraction:
        return old
    # "A glass of water, 300 ml" and "70 kg (154 lb)" each give one value twice.
    if is_retraction or (old.quantity.word and new.quantity.unit):
        quantity = replace(new.quantity, unit=new.quantity.unit or old.quantity.unit)
        return replace(old if is_retraction and not new.clause.has("moment") else new, quantity=quantity)
    is_converted = old.quantity.unit and new.quantity.unit and old.quantity.unit is not new.quantity.unit
    return old if is_converted and not old.metric.adds_up and not new.clause.has("moment", "self", "own") else None


def on_their_scale(bindings: Sequence[Binding], tokens: Sequence[Token]) -> list[Binding]:
    """In 心情4分，十分制 the score is 4 out of 10."""
    tops = {Decimal(token.roles["scale"]) for token in tokens if token.has("scale")}
    scores = [one for one in bindings if one.metric.unit is Unit.SCALE and one.quantity.below is None]
    if len(tops) != 1 or len({score.metric for score in scores}) != 1:
        return list(bindings)
    (top,) = tops
    return [replace(one, quantity=replace(one.quantity, below=top)) if one in scores else one for one in bindings]


def counted_once(bindings: Sequence[Binding], whose_day: Callable[[Binding], object]) -> list[Binding]:
    """Drops a total that repeats its parts, parts that fall short of their total, and a part named after its whole."""
    kept: list[Binding] = []
    for binding in bindings:
        parts = [
            old for old in kept[-_MOST_PARTS:] if old.metric is binding.metric and whose_day(old) == whose_day(binding)
        ]
        before = [token for token in binding.clause.tokens if token.start < binding.token.start]
        if binding.metric.adds_up and parts:
            is_total = binding.clause.has("total")
            if any_has(before, "part_of") or (
                is_total and sum(part.quantity.value for part in parts) == binding.quantity.value
            ):
                continue
            if is_total:
                kept[-_MOST_PARTS:] = [old for old in kept[-_MOST_PARTS:] if old not in parts]
        kept.append(binding)
    return kept


def with_halves_joined(bindings: Sequence[Binding], owner_of: Callable[[Binding], object]) -> list[Binding]:
    """Makes one binding of a systolic and a diastolic pressure that were named one by one."""
    joined: list[Binding] = []
    waiting = -1
    for binding in bindings:
        is_half = binding.metric in BLOOD_PRESSURE and binding.quantity.below is None
        first = joined[waiting] if is_half and waiting >= 0 else None
        if first and first.metric is not binding.metric and owner_of(first) == owner_of(binding):
            upper, lower = (first, binding) if first.metric is Metric.BP_SYSTOLIC else (binding, first)
            vague = upper.quantity.vague or lower.quantity.vague
            joined[waiting] = replace(upper, quantity=replace(upper.quantity, below=lower.quantity.value, vague=vague))
            waiting = -1
        else:
            waiting = len(joined) if is_half else waiting
            joined.append(binding)
    return joined
