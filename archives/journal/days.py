"""A day's facts, and the archive that code alone can make of them."""

import datetime
from dataclasses import dataclass
from statistics import fmean
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.models import User
from archives.journal.records import DayRecord, recorded_mood, records_by_day
from archives.models import Memory, Passage
from archives.search.excerpts import excerpt
from chat.models import Message
from language.periods import Period
from language.search import search_tokens

_MOST_ITEMS = 6


@dataclass(frozen=True)
class Entry:
    summary: str
    key_points: list[str]
    concerns: list[str]
    recommendations: list[str]
    mood_score: int | None
    by_model: bool = False


@dataclass(frozen=True)
class Day:
    """Drawn from the search index, so what is private or forgotten is never in it."""

    date: datetime.date
    said: list[Message]
    memories: list[Memory]
    records: list[DayRecord]
    mood_score: int | None
    mood_is_recorded: bool

    @classmethod
    def load(cls, user: User, day: datetime.date) -> Self:
        passages = user.passages.filter(date=day, voice__lte=Passage.Voice.USER_ASKING)
        said = list(Message.objects.filter(passage__in=passages).order_by("at", "position"))
        memories = user.memories.filter(mentions__message__passage__in=passages).distinct().order_by("said_at")
        feelings = list(passages.exclude(feeling=0).values_list("feeling", flat=True))
        recorded = recorded_mood(person=user.person, day=day)
        mood = recorded or (3 + fmean(feelings) if feelings else None)
        records = records_by_day(person=user.person, period=Period(day, day)).get(day, [])
        return cls(day, said, list(memories), records, round(mood) if mood else None, recorded is not None)

    @property
    def is_empty(self) -> bool:
        return not self.said and not self.records


def factual_entry(day: Day) -> Entry:
    """In the user's own words and in fixed ones."""
    remembered = [memory.text for memory in day.memories]
    others = [one.text for one in day.said if not any(text in one.text for text in remembered)]
    fullest = sorted((text for text in others if len(search_tokens(text)) > 1), key=len, reverse=True)[:_MOST_ITEMS]
    points = [*remembered, *(text for text in others if text in fullest)]
    points = list(dict.fromkeys(excerpt(text, characters=140) for text in points))[:_MOST_ITEMS]
    concerns = [one.text for one in day.memories if one.kind == Memory.Kind.SYMPTOM and not one.ends][:_MOST_ITEMS]

    recommendations = []
    if concerns:
        recommendations.append(_("If a symptom goes on or gets worse, please talk to a doctor."))
    if day.mood_score and day.mood_score <= 2:
        recommendations.append(_("On a hard day, it can help to talk with someone you trust."))
    return Entry(_summary(day, points), points, concerns, recommendations, day.mood_score)


def _summary(day: Day, points: list[str]) -> str:
    sentences = []
    if points:
        sentences.append(_("You said: “%(words)s”") % {"words": points[0]})
    elif count := len(day.said):
        sentences.append(
            ngettext("You wrote %(count)d message.", "You wrote %(count)d messages.", count) % {"count": count}
        )
    if day.records:
        labels = pgettext("between items", ", ").join(record.label for record in day.records)
        sentences.append(_("Recorded: %(labels)s.") % {"labels": labels})
    return "\n".join(sentences)
