"""The short answer that settles a doubt: 斤, "pounds", "90", "yes", "yesterday"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from language.calendar_words import MONTHS
from language.script import HAN
from records.metrics import BLOOD_PRESSURE, Metric
from records.understanding.quantities import join_quantities
from records.understanding.results import Correction, Doubt, DoubtKind, Statement
from records.understanding.settling import Claim, Speaker, settle
from records.understanding.timing import tokenise_statement
from records.understanding.tokens import Quantity, Token, prepare, token_at
from records.understanding.topics import PRESSURE
from records.units import Unit, UnitChoices

_LONGEST_ANSWER = 80
_PER_PORTION = re.compile(r"\beach\b|\b(?:a|per) (?:glass|cup|bottle|mug)|[每一][杯瓶碗]")
_CLIPPED_HOURS = re.compile("个半?(?![半多来小钟])")  # 7个半
_NOT_IN_AN_ANSWER = ("person", "pronoun", "question", "unreal", "symptom", "other_measure", "bound", "erase")


def resolve_doubt(doubt: Doubt, answer: str, *, now: datetime, units: UnitChoices) -> Statement | None:
    """The readings that an answer settles, or a further doubt. None if the message is no answer to this doubt."""
    text = prepare(answer[: _LONGEST_ANSWER + 1])
    if doubt.kind is DoubtKind.WHICH_DAY and text in MONTHS:
        text = f"in {text}"
    if doubt.metric.unit is Unit.MINUTE:
        text = _CLIPPED_HOURS.sub(r"\g<0>小时", text)
    tokens = join_quantities(tokenise_statement(text, now=now))
    if len(answer) > _LONGEST_ANSWER or any(_changes_the_subject(token, doubt.metric) for token in tokens):
        return None
    asked = Claim(
        metric=doubt.metric,
        value=doubt.said_value,
        below=doubt.said_diastolic,
        unit=doubt.said_unit,
        unknown_unit=doubt.unknown_unit,
        at=doubt.at,
        or_day=doubt.day_choices[-1] if doubt.day_choices else None,
        time_said=doubt.time_said,
        context=doubt.context,
        vague=doubt.kind is DoubtKind.VAGUE_VALUE,
    )
    claim: Claim | None = asked
    for index, token in enumerate(tokens):
        if claim and not token_at(tokens, index - 1).has("not"):
            claim = _with(claim, token, doubt, tokens, now)
    if claim and claim.unit and doubt.metric is Metric.WATER and _PER_PORTION.search(text):
        claim = replace(claim, value=claim.value * doubt.said_value)
    if claim is None or claim == asked:
        return None
    settled = settle(
        claim, Speaker(now=now, units=units, writes_chinese=bool(HAN.search(text)) or Unit.JIN in doubt.unit_choices)
    )
    if isinstance(settled, Doubt):
        return Statement(doubts=(replace(settled, corrects=doubt.corrects),), complete=True)
    if doubt.corrects:
        pairs = zip(doubt.corrects, settled, strict=True)
        return Statement(corrections=tuple(Correction(old=old, new=new) for old, new in pairs), complete=True)
    return Statement(readings=settled, complete=True)


def _changes_the_subject(token: Token, metric: Metric) -> bool:
    topics = (PRESSURE, *BLOOD_PRESSURE) if metric in BLOOD_PRESSURE else (metric,)
    is_aside = token.has(*_NOT_IN_AN_ANSWER) and not _PER_PORTION.fullmatch(token.text)
    return token.is_unknown or is_aside or token.text == "?" or token.roles.get("cue", metric) not in topics


def _with(claim: Claim, token: Token, doubt: Doubt, tokens: Sequence[Token], now: datetime) -> Claim | None:
    if token.quantity:
        return _with_quantity(claim, token.quantity)
    if token.has("unit") and Unit(token.roles["unit"]).stored_as is claim.metric.unit:
        return replace(claim, unit=Unit(token.roles["unit"]), unknown_unit="", confirmed=True)
    if doubt.kind in (DoubtKind.WHICH_DAY, DoubtKind.FUTURE_DATE):
        days = [
            day
            for day in doubt.day_choices
            if token.period and token.period.first and token.period.first <= day <= token.period.last
        ]
        if len(days) == 1:
            return replace(claim, at=datetime.combine(days[0], claim.at.timetz()), or_day=None)
        if token.moment and token.moment.day:
            return replace(claim, at=token.moment.instant(now), or_day=token.moment.or_day)
    agrees = token.has("yes") and not any(other.has("retract", "not") for other in tokens)
    return replace(claim, confirmed=True) if agrees and doubt.kind is DoubtKind.UNLIKELY_VALUE else claim


def _with_quantity(claim: Claim, quantity: Quantity) -> Claim | None:
    if (quantity.unit and quantity.unit.stored_as is not claim.metric.unit) or quantity.counts.keys() & {
        "counter",
        "cup",
    }:
        return None
    if claim.metric in BLOOD_PRESSURE and quantity.below is None:
        if claim.below is not None or claim.vague or not claim.metric.is_possible(claim.value):
            return replace(claim, value=quantity.value, below=None, vague=quantity.vague)
        pair = (claim.value, quantity.value) if claim.metric is Metric.BP_SYSTOLIC else (quantity.value, claim.value)
        return replace(claim, metric=Metric.BP_SYSTOLIC, value=pair[0], below=pair[1], vague=quantity.vague)
    return replace(
        claim,
        metric=Metric.BP_SYSTOLIC if claim.metric in BLOOD_PRESSURE else claim.metric,
        value=quantity.value,
        below=quantity.below,
        unit=quantity.unit or (None if claim.metric is Metric.SLEEP else claim.unit),
        unknown_unit="",
        vague=quantity.vague,
        confirmed=quantity.value == claim.value,
    )
