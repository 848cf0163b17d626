"""What a question is about: its metrics, the limits that it sets on them, and which goes with which."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import cast

from records.metrics import BLOOD_PRESSURE, Context, Metric
from records.understanding.plausibility import is_usual_value, unspoken_units
from records.understanding.results import Comparison, Threshold
from records.understanding.tokens import Quantity, Token, any_has, token_at
from records.understanding.topics import PRESSURE
from records.units import Unit, UnitChoices, to_stored

# When the wording does not say which of two metrics acts on the other, the one listed first does.
_CAUSES = (Metric.EXERCISE, Metric.STEPS, Metric.WATER, Metric.SLEEP, Metric.WEIGHT)


@dataclass(frozen=True)
class Subject:
    metrics: tuple[Metric, ...]
    token: Token
    context: Context | None = None

    @property
    def is_sleep(self) -> bool:
        return self.metrics[0].startswith("sleep")


def find_subjects(tokens: Sequence[Token]) -> list[Subject]:
    found: dict[tuple[Metric, ...], Subject] = {}
    for token in tokens:
        subject = _subject(token, tokens)
        if subject and (subject.metrics not in found or subject.context):
            found[subject.metrics] = subject
    if all((half,) in found for half in BLOOD_PRESSURE):
        found = {BLOOD_PRESSURE: Subject(BLOOD_PRESSURE, found[(Metric.BP_SYSTOLIC,)].token)} | {
            metrics: subject for metrics, subject in found.items() if metrics[0] not in BLOOD_PRESSURE
        }
    # A stage of sleep or a half of the pressure narrows the general word beside it.
    if any(metrics[0].startswith("sleep_") for metrics in found):
        found.pop((Metric.SLEEP,), None)
    if any((half,) in found for half in BLOOD_PRESSURE):
        found.pop(BLOOD_PRESSURE, None)
    meals = [token for token in tokens if token.roles.get("context") in (Context.FASTING, Context.AFTER_MEAL)]
    return list(found.values()) or [Subject((Metric.GLUCOSE,), token) for token in meals[:1]]


def _subject(token: Token, tokens: Sequence[Token]) -> Subject | None:
    if token.quantity and token.quantity.unit is Unit.COUNT:
        return Subject((Metric.STEPS,), token)
    if token.quantity and (token.quantity.below or 0) > 10:
        return Subject(BLOOD_PRESSURE, token)
    if token.has("activity"):
        activity = Context(token.roles["activity"])
        counts_steps = any(
            other.roles.get("cue") == "steps" or (other.quantity and other.quantity.unit in (Unit.COUNT, None))
            for other in tokens
        )
        is_timed = any(
            other.has("length", "count")
            or other.roles.get("unit") in (Unit.MINUTE, Unit.HOUR)
            or (other.quantity and other.quantity.unit is Unit.MINUTE)
            for other in tokens
        )
        is_outing = token.text in ("walks", "散步", "遛弯", "快走")
        if activity is Context.WALKING and (counts_steps or not (is_timed or is_outing)):
            return Subject((Metric.STEPS,), token)
        return Subject((Metric.EXERCISE,), token, activity)
    name = token.roles.get("cue")
    if name == Metric.HEART_RATE and any(other.has("resting") for other in tokens):
        name = Metric.RESTING_HEART_RATE
    return Subject(BLOOD_PRESSURE if name == PRESSURE else (Metric(name),), token) if name else None


def split_relation(tokens: Sequence[Token], subjects: Sequence[Subject]) -> tuple[Subject, Subject] | None:
    """The outcome and the factor, if the question asks how two metrics go together."""
    if len(subjects) != 2 or not any_has(tokens, "related", "affects", "when", "then", "differs", "trend"):
        return None
    first, second = sorted(subjects, key=lambda subject: subject.token.start)
    before = [token for token in tokens if token.start < first.token.start]
    between = [token for token in tokens if first.token.start < token.start < second.token.start]
    if any_has(before, "when") or any(token.has("then", "affects") or token.text == "对" for token in between):
        return second, first
    if any(token.has("when") or token.text in ("depend", "depends", "affected by") for token in between):
        return first, second
    if any_has(between, "and") and not any_has(tokens, "related", "affects"):
        return None
    factor, outcome = sorted(
        (first, second), key=lambda one: _CAUSES.index(one.metrics[0]) if one.metrics[0] in _CAUSES else len(_CAUSES)
    )
    return outcome, factor


def find_thresholds(
    tokens: Sequence[Token], subjects: Sequence[Subject], units: UnitChoices
) -> tuple[Threshold, ...] | None:
    """None if a number in the question cannot be read as a limit."""
    thresholds: list[Threshold] = []
    limits = [index for index, token in enumerate(tokens) if token.quantity and not _is_after_a_meal(tokens, index)]
    if len(limits) > 1 and not any(token.has("or") for token in tokens[limits[0] : limits[-1]]):
        return None
    for index in limits:
        quantity, comparison = tokens[index].quantity, _comparison(tokens, index)
        assert quantity is not None
        if comparison is None or quantity.vague or quantity.counts.keys() & {"cup", "counter"}:
            return None
        if quantity.below is not None and quantity.below > 10:
            values = zip(BLOOD_PRESSURE, (quantity.value, quantity.below), strict=True)
            thresholds += [Threshold(metric=metric, comparison=comparison, value=value) for metric, value in values]
            continue
        metric = _limited_metric(tokens, index, subjects)
        unit = _unit(quantity, metric, tokens, units) if metric else None
        if metric is None or unit is None:
            return None
        thresholds.append(Threshold(metric=metric, comparison=comparison, value=to_stored(quantity.value, unit)))
    return tuple(thresholds)


def _is_after_a_meal(tokens: Sequence[Token], index: int) -> bool:
    quantity = tokens[index].quantity
    beside = (token_at(tokens, index - 1), token_at(tokens, index + 1))
    return (
        quantity is not None
        and quantity.unit is Unit.MINUTE
        and any(token.roles.get("context") == "after_meal" for token in beside)
    )


def _comparison(tokens: Sequence[Token], index: int) -> Comparison | None:
    for token in tokens[index + 1 : index + 4]:
        if token.has("comparison_after"):
            return cast(Comparison, token.roles["comparison_after"])
    for token in reversed(tokens[max(index - 3, 0) : index]):
        if token.has("comparison"):
            return cast(Comparison, token.roles["comparison"])
    if token_at(tokens, index - 1).text == "上" and tokens[index].text[0] in "百千万":
        return ">="
    # Chinese may put it last: 连一个小时都不到.
    return "<" if token_at(tokens, index + 1).roles.get("comparison") == "<" else None


def _limited_metric(tokens: Sequence[Token], index: int, subjects: Sequence[Subject]) -> Metric | None:
    quantity = tokens[index].quantity
    assert quantity is not None
    suited = [
        subject for subject in subjects if quantity.unit is None or quantity.unit.stored_as is subject.metrics[0].unit
    ]
    if not suited:
        return None
    subject = min(suited, key=lambda subject: abs(subject.token.start - tokens[index].start))
    if len(subject.metrics) == 1:
        return subject.metrics[0]
    named = [token.roles["cue"] for token in tokens[:index] if token.roles.get("cue") in BLOOD_PRESSURE]
    # A lone limit of 90 could be on either half.
    return Metric(named[-1]) if named else Metric.BP_SYSTOLIC if quantity.value > 100 else None


def _unit(quantity: Quantity, metric: Metric, tokens: Sequence[Token], units: UnitChoices) -> Unit | None:
    named = (Unit(token.roles["unit"]) for token in tokens if token.has("unit"))
    if unit := quantity.unit or next((unit for unit in named if unit.stored_as is metric.unit), None):
        return unit
    if metric is Metric.SLEEP:
        return Unit.HOUR if quantity.value <= Decimal(24) else Unit.MINUTE
    chosen = units.shown_for(metric.unit)
    usual = [unit for unit in unspoken_units(metric) if is_usual_value(metric, to_stored(quantity.value, unit))]
    if metric is Metric.WEIGHT and chosen is Unit.KG and quantity.value >= 110:
        return None
    return chosen if chosen in usual or not usual else usual[0] if len(usual) == 1 else None
