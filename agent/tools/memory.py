"""Lets a model look further back than the turn's own recall did."""

from datetime import timedelta
from typing import Literal

from django.utils.translation import gettext_lazy
from pydantic import Field

from agent.context import TurnContext
from agent.prompts import as_data
from agent.remembering import fitting_lines, note_given
from agent.tools.base import Arguments, Tool, ToolError
from agent.tools.plain_words import period_named
from archives.journal.records import records_by_day
from archives.models import Memory, Passage
from archives.search.recall import Query, recall, whole_passages
from archives.selectors import archives_of, memories_of, memory_is_on
from inference.messages import estimate_tokens
from language.periods import Period

_TOKENS, _LOCAL_TOKENS = 1500, 300
_MOST_HITS = 40


class Timeline(Arguments):
    topic: str = ""
    when: str = Field("", description="Such as: since May")
    type: Literal["symptom", "event", "fact", "preference", "plan", "mood"] | None = None
    at_least: float | None = None


def _timeline(context: TurnContext, arguments: Timeline) -> str:
    user, today, tokens = context.user, context.person.today(), _budget(context)
    period = period_named(arguments.when, today=today)
    memories = memories_of(
        user=user, kind=arguments.type or "", topic=arguments.topic, period=period, at_least=arguments.at_least
    ).exclude(kind=Memory.Kind.SUMMARY)
    found = list(whole_passages().filter(memory__in=memories).order_by("-at")[:_MOST_HITS])
    query = Query.read(arguments.topic, today=today)
    if arguments.topic and arguments.at_least is None and not (arguments.type and found):
        query = Query(query.text, query.terms, period or query.period)
        quoted = set(memories.values_list("mentions__message", flat=True))
        hits = recall(user=user, query=query, limit=_MOST_HITS, only_relevant=True, besides=context.turn.thread)
        hits = [hit for hit in hits if hit.voice == Passage.Voice.USER and hit.message_id not in quoted]
        within = [hit for hit in hits if not period or (period.first or hit.date) <= hit.date <= period.last]
        found += within if within or found else hits
    lines = fitting_lines(context, found, query, tokens=tokens)
    oldest_first = [lines[passage] for passage in sorted(lines, key=lambda passage: passage.at)]
    return as_data("\n".join(oldest_first)) if lines else "Nothing is remembered about that."


def _journal(context: TurnContext, arguments: Arguments) -> str:
    today, tokens = context.person.today(), _budget(context)
    week = Period(today - timedelta(days=6), today)
    records, lines = records_by_day(person=context.person, period=week), list[str]()
    for archive in archives_of(user=context.user).filter(date__gte=week.first):
        readings = "; ".join(f"{record.label} {record.text}" for record in records.get(archive.date, []))
        full = " ".join(f"{archive.date}, mood {archive.mood}: {archive.text} {readings}".split())
        line = (
            full if estimate_tokens(full) <= tokens // 7 else full[: len(full) * tokens // 7 // estimate_tokens(full)]
        )
        lines.insert(0, line)
        note_given(context, "archive", archive.pk)
    return as_data("\n".join(lines)) if lines else "The journal has nothing for these days."


def _budget(context: TurnContext) -> int:
    if not memory_is_on(context.user):
        raise ToolError("The user has switched memory off.")
    return _LOCAL_TOKENS if context.endpoint and context.endpoint.is_local else _TOKENS


RECALL = Tool(
    name="recall",
    description="What the user said earlier on a topic, by date.",
    arguments=Timeline,
    activity=gettext_lazy("Looking back"),
    run=_timeline,
)
READ_JOURNAL = Tool(
    name="read_journal",
    description="The user's last 7 days.",
    arguments=Arguments,
    activity=gettext_lazy("Reading your journal"),
    run=_journal,
)
