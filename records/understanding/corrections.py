"""Corrections of the readings just stored: "no, 125", 低压是85, 不对，是斤, "that was yesterday"."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from itertools import takewhile

from records.metrics import BLOOD_PRESSURE, Metric
from records.understanding.binding import Binding
from records.understanding.nights import waking_time
from records.understanding.plausibility import is_usual
from records.understanding.results import Correction, Doubt, StatedReading, Statement
from records.understanding.settling import Claim, Speaker, settle
from records.understanding.tokens import Quantity, Token, any_has, token_at
from records.understanding.topics import PRESSURE
from records.units import Unit, to_stored

_NOT_IN_A_CORRECTION = ("person", "pronoun", "question", "why", "symptom", "other_measure", "bound", "erase", "period")
_Changes = dict[StatedReading, Quantity]


def read_correction(
    tokens: Sequence[Token], bindings: Sequence[Binding], previous: Sequence[StatedReading], speaker: Speaker
) -> Statement | None:
    if not previous or len(tokens) > 30 or not _is_a_correction(tokens, bindings):
        return None
    named = {binding.token: binding for binding in bindings if binding.named}
    changes = _new_values(tokens, named, previous)
    if changes is None:
        return None
    moment = next((token.moment for token in tokens if token.moment and not token.has("now")), None)
    if moment and changes and not any(token.roles.get("retract") == "plainly" for token in tokens):
        return None
    corrections: list[Correction] = []
    for group in _groups(previous):
        at = group[0].at
        if moment and (not changes or any(reading in changes for reading in group)):
            moved = replace(moment, day=moment.day or at.date())
            at = waking_time(moved, speaker.now) if group[0].metric.startswith("sleep") else moved.instant(speaker.now)
        settled = settle(_claim(group, changes, at), replace(speaker, weight_kg=None))
        if isinstance(settled, Doubt):
            return Statement(doubts=(replace(settled, corrects=group),), complete=True)
        corrections += [
            Correction(old=old, new=new) for old, new in zip(group, settled, strict=True) if _differs(old, new)
        ]
    return Statement(corrections=tuple(corrections), complete=bool(corrections)) if corrections or changes else None


def sounds_like_a_correction(tokens: Sequence[Token]) -> bool:
    """As "that first one should be 142/94" does, and unlike "150, I mean 155", which mends itself."""
    opening = takewhile(lambda token: not token.quantity, tokens)
    return any(token.has("meant") or token.roles.get("retract") == "plainly" for token in opening)


def _is_a_correction(tokens: Sequence[Token], bindings: Sequence[Binding]) -> bool:
    if any(token.is_unknown or token.has(*_NOT_IN_A_CORRECTION) or token.text == "?" for token in tokens):
        return False
    if any(token.has("unreal") and token.roles["unreal"] != "past" and token.text != "要" for token in tokens):
        return False
    if any_has(tokens, "retract") or "*" in (tokens[0].text, tokens[-1].text):
        return True
    quantities = sum(token.has("quantity") for token in tokens)
    if any_has(tokens, "meant"):
        return not any(binding.named == PRESSURE for binding in bindings)  # 血压应该是120/80 is a belief.
    if any_has(tokens, "not"):
        return quantities == 2 or sum(token.has("unit", "moment") for token in tokens) == 2
    if not quantities:
        looks_back = any(token.text in ("was", "were", "的") for token in tokens)
        is_plain = sum(token.has("moment") for token in tokens) == 1 and not any_has(tokens, "cue", "meal", "self")
        return looks_back and is_plain and any_has(tokens, "copula")
    # 低压是85 mends a pressure, while 高压150 may begin a new one.
    is_half = (
        quantities == len(bindings) == 1 and bindings[0].named in BLOOD_PRESSURE and not bindings[0].quantity.below
    )
    return is_half and any_has(tokens, "copula") and not any_has(tokens, "moment", "measure")


def _is_denied(tokens: Sequence[Token], index: int) -> bool:
    before = token_at(tokens, index - 1)
    return (before.has("not") and before.text != "不") or (before.has("from") or before.text == "把")


def _new_values(
    tokens: Sequence[Token], named: Mapping[Token, Binding], previous: Sequence[StatedReading]
) -> _Changes | None:
    """None if a number in the message corrects nothing for certain."""
    denied = [
        token.quantity.value for index, token in enumerate(tokens) if token.quantity and _is_denied(tokens, index)
    ]
    meant = [reading for reading in previous if reading.said_value in denied] or previous
    changes: _Changes = {}
    for index, token in enumerate(tokens):
        if _is_denied(tokens, index):
            continue
        if token.has("unit") and not token.has("cue", "filler"):
            unit = Unit(token.roles["unit"])
            changes |= {
                old: Quantity(value=old.said_value, unit=unit) for old in meant if old.metric.unit is unit.stored_as
            }
        if token.quantity is None:
            continue
        binding = named.get(token)
        quantity = binding.quantity if binding else token.quantity
        if quantity.below is not None and quantity.below > 10:
            pair = [reading for reading in previous if reading.metric in BLOOD_PRESSURE][-2:]
            if not pair:
                return None
            changes |= {pair[0]: replace(quantity, below=None), pair[-1]: Quantity(value=quantity.below)}
            continue
        metrics = (
            BLOOD_PRESSURE if binding and binding.named == PRESSURE else (binding.metric,) if binding else tuple(Metric)
        )
        old = _nearest(quantity, [reading for reading in meant if reading.metric in metrics and reading not in changes])
        if old is None:
            return None
        changes[old] = quantity
    return changes


def _nearest(quantity: Quantity, readings: Sequence[StatedReading]) -> StatedReading | None:
    """The reading that a number is clearly closest to."""
    counted = quantity.counts and not quantity.counts.keys() & {"degrees", "beats"}
    suited = [
        reading
        for reading in readings
        if not counted and (quantity.unit is None or quantity.unit.stored_as is reading.metric.unit)
    ]
    if len(suited) > 1:
        suited = [reading for reading in suited if is_usual(reading.metric, quantity)]

    def distance(reading: StatedReading) -> Decimal:
        return abs(to_stored(quantity.value, quantity.unit or reading.said_unit) - reading.value) / (reading.value or 1)

    ranked = sorted(suited, key=distance)
    return ranked[0] if len(ranked) == 1 or (ranked and distance(ranked[0]) * 2 < distance(ranked[1])) else None


def _groups(readings: Sequence[StatedReading]) -> list[tuple[StatedReading, ...]]:
    groups: list[tuple[StatedReading, ...]] = []
    for reading in readings:
        if reading.metric is Metric.BP_DIASTOLIC and groups and groups[-1][-1].metric is Metric.BP_SYSTOLIC:
            groups[-1] += (reading,)
        else:
            groups.append((reading,))
    return groups


def _claim(group: Sequence[StatedReading], changes: _Changes, at: datetime) -> Claim:
    first = group[0]
    said = [changes.get(old) or Quantity(value=old.said_value, unit=old.said_unit) for old in group]
    # "No, 7" after seven and a half hours of sleep is in hours, though a duration is said in minutes.
    unit = said[0].unit or (None if first.metric is Metric.SLEEP else first.said_unit)
    return Claim(
        metric=first.metric,
        value=said[0].value,
        below=said[1].value if len(said) > 1 else said[0].below,
        unit=unit,
        at=at,
        time_said=first.time_said,
        context=first.context,
        note=first.note,
        vague=said[0].vague,
        confirmed=first not in changes,
    )


def _differs(old: StatedReading, new: StatedReading) -> bool:
    return (old.value, old.at) != (new.value, new.at)
