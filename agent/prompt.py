"""Puts a request together so that it fits the model's context, with what changes least at the front."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import timedelta
from functools import cache

from accounts.models import Person
from agent.budget import Budget, shorten, tokens_in
from agent.context import TurnContext
from agent.hints import tool_hint
from agent.history import newest_that_fit
from agent.prompts import as_data, read_prompt
from agent.tools import TOOL_SPECS
from archives.journal.records import measures_of
from inference.messages import ChatMessage, estimate_tokens
from language.periods import Period
from records.display import reading_text
from records.metrics import Metric
from records.selectors import latest_readings
from records.subjects import PRESSURE
from safety.triage import Level

_VITALS = (Metric.BP_SYSTOLIC, Metric.GLUCOSE, Metric.HEART_RATE, Metric.SPO2, Metric.TEMPERATURE)
_OF_THE_WEEK = (PRESSURE, Metric.GLUCOSE, Metric.HEART_RATE, Metric.SLEEP, Metric.STEPS, Metric.MOOD)
_LANGUAGES = {"en": "Reply in English.", "zh": "请用简体中文回答。"}


def build_prompt(
    context: TurnContext, budget: Budget, *, history: Sequence[ChatMessage], exchange: Sequence[ChatMessage]
) -> list[ChatMessage]:
    assert context.endpoint is not None
    rules = read_prompt("rules")
    room = budget.prompt_tokens - estimate_tokens(rules) - _tool_tokens()
    background = _background(context, tokens=room // 4)
    latest = _about_this_message(context, tokens=room // 4)
    room -= tokens_in(ChatMessage("system", background + latest))

    exchange = [replace(said, content=shorten(said.content, tokens=room // 2 // len(exchange))) for said in exchange]
    room -= tokens_in(*exchange)
    question = ChatMessage("user", shorten(context.text, tokens=room * 3 // 4))
    room -= tokens_in(question)
    conversation = [*newest_that_fit(history, tokens=min(room, 2 * budget.history_tokens)), question]

    if not context.endpoint.is_local:
        return [ChatMessage("system", _paragraphs(rules, background, latest)), *conversation, *exchange]
    # A CPU reads slowly, and templates put the tools after the system message. Keeping that message the same for
    # everyone keeps both in the server's cache.
    hint = "" if context.partial_answers else tool_hint(context.text)
    conversation[-1] = replace(conversation[-1], content=_paragraphs(latest, conversation[-1].content, hint))
    if exchange:
        # Or it would go on in the language of the tool's result.
        exchange[-1] = replace(exchange[-1], content=f"{exchange[-1].content}\n{_LANGUAGES[context.language]}")
    conversation[0] = replace(conversation[0], content=_paragraphs(background, conversation[0].content))
    return [ChatMessage("system", rules), *conversation, *exchange]


def _background(context: TurnContext, *, tokens: int) -> str:
    person, summary = context.person, context.turn.thread.summary
    facts = [f"Today: {person.today():%Y-%m-%d, %A}", *_profile_lines(person), *_latest_lines(person)]
    facts += [*context.standing, *_week_lines(person)]
    if summary:
        facts.append(f"Earlier in this conversation: {summary}")
    quoted = as_data(shorten("\n".join(facts), tokens=tokens))
    return f"About the user:\n{quoted}\nYour tone: {person.tone}. {_LANGUAGES[context.language]}"


def _profile_lines(person: Person) -> list[str]:
    facts = {
        "Allergies": ", ".join(person.allergies),
        "Conditions": ", ".join(person.conditions),
        "Medicines": ", ".join(person.medicines),
        "Name": person.name,
        "Age": person.age,
        "Sex": person.sex,
        "Height": person.height_cm and f"{person.height_cm:.0f} cm",
        "Weight": person.weight_kg and f"{person.weight_kg:.1f} kg",
        "BMI": person.bmi,
        "Diet": person.diet,
        "Exercise": person.exercise,
        "Sleep": person.sleep,
        "Smoking": person.smoking,
        "Drinking": person.drinking,
        "Goals": ", ".join(person.goals),
        "Country": person.country,
        "Prefers units": ", ".join(
            unit
            for unit in (person.weight_unit, person.height_unit, person.glucose_unit, person.temperature_unit)
            if unit not in ("kg", "cm", "mmol/L", "C")
        ),
    }
    return [f"{name}: {value}" for name, value in facts.items() if value]


def _latest_lines(person: Person) -> list[str]:
    """The profile's lines already give the height and the weight."""
    vitals = [one for one in latest_readings(person=person) if one.metric in _VITALS]
    texts = (reading_text(Metric(one.metric), one.values, one.local_at, one.context, person=person) for one in vitals)
    return [f"Latest readings: {'; '.join(texts)}"] if vitals else []


def _week_lines(person: Person) -> list[str]:
    week = Period(person.today() - timedelta(days=6), person.today())
    means = [f"{one.label} {one.text(one.means, person)}" for one in measures_of(person, week, _OF_THE_WEEK)]
    return [f"Daily averages of the last 7 days: {'; '.join(means)}"] if means else []


def _about_this_message(context: TurnContext, *, tokens: int) -> str:
    turn = context.turn
    facts = list(context.notes)
    if turn.follows_id:
        facts += [f"Already {receipt.state}, do not repeat: {receipt.text}" for receipt in context.receipts]
    lines = [as_data(shorten("\n".join(facts), tokens=tokens))] if facts else []
    if context.passages:
        lines.append(context.passages)
    if turn.alarm_dismissed:
        lines.append("Emergency advice was shown for the last message, and the user says it is not happening now.")
    elif turn.triage == Level.HIGH_RISK:
        lines.append("This is a matter for a clinician. Explain what you can, without diagnosing or prescribing.")
    return "\n".join([*lines, *context.tone])


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


@cache
def _tool_tokens() -> int:
    return estimate_tokens(json.dumps([asdict(spec) for spec in TOOL_SPECS], ensure_ascii=False))
