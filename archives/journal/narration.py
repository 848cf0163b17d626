"""Has a model put a day into words. What fails the output check, or brings a number of its own, is left out."""

import re
from dataclasses import replace
from typing import cast

import pydantic

from accounts.models import User
from archives.asking import ask
from archives.journal.days import Day, Entry
from archives.models import Archive
from archives.search.excerpts import excerpt
from inference.endpoints import Endpoint
from language.script import Language, fold
from safety.output import check_text

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_MOST_ITEMS, _LONGEST_ITEM = 5, 600


class _Answer(pydantic.BaseModel):
    summary: str
    key_points: list[pydantic.OnErrorOmit[str]] = []
    mood: object = None
    concerns: list[pydantic.OnErrorOmit[str]] = []
    recommendations: list[pydantic.OnErrorOmit[str]] = []


def narrate(day: Day, factual: Entry, *, user: User, endpoint: Endpoint, timeout_s: float) -> Entry:
    """The factual entry, if the model's answer is unusable."""
    person, language = user.person, cast(Language, user.person.language)
    said = _within([message.text for message in day.said if not message.withheld], 1200 if endpoint.is_local else 3000)
    facts = "\n".join([*(f"Said: {text}" for text in said), *(f"{one.label}: {one.text}" for one in day.records)])
    answer = ask(endpoint, "journal", facts, shape=_Answer, timeout_s=timeout_s, language=language)
    on_record = [*person.medicines, *person.conditions, *person.allergies]

    def passing(texts: list[str], *, states_facts: bool = True) -> list[str]:
        return [
            text
            for text in map(str.strip, texts[:_MOST_ITEMS])
            if 0 < len(text) <= _LONGEST_ITEM
            and not text.startswith("<")
            and not (states_facts and _numbers(text) - _numbers(facts))
            and not check_text(text, language=language, on_record=on_record, user_said=said).stops
        ]

    if answer is None or not (summary := passing([answer.summary])):
        return factual
    mood = str(answer.mood).lower()
    has_judged_mood = mood in Archive.MOODS and not day.mood_is_recorded
    return replace(
        factual,
        summary=summary[0],
        key_points=passing(answer.key_points) or factual.key_points,
        concerns=passing(answer.concerns) or factual.concerns,
        recommendations=passing(answer.recommendations, states_facts=False) or factual.recommendations,
        mood_score=Archive.MOODS.index(mood) + 1 if has_judged_mood else factual.mood_score,
        by_model=True,
    )


def _within(texts: list[str], characters: int) -> list[str]:
    """The fullest messages, in their order, each cut to its share."""
    fullest = set(sorted(texts, key=len, reverse=True)[: characters // 60])
    kept = [text for text in dict.fromkeys(texts) if text in fullest]
    return [excerpt(text, characters=characters // len(kept)) for text in kept]


def _numbers(text: str) -> set[str]:
    return {number.replace(",", "").removesuffix(".0") for number in _NUMBER.findall(fold(text))}
