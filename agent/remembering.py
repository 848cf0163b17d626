"""What a turn is given from memory. Everything here runs before the first word, so it is kept to a few queries."""

from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils import timezone

from agent.context import TurnContext
from archives.models import Memory, Mention, Passage
from archives.search.excerpts import excerpt
from archives.search.recall import Query, recall
from archives.selectors import has_memories_for
from archives.state import State, last_talk, mark_followed_up, recent_feeling, state_of
from archives.understanding.feelings import feeling_in
from archives.understanding.requests import asks_what_is_remembered
from archives.understanding.topics import topics_in
from database.prepared import AnyOf, Prepared, Slot
from inference.messages import estimate_tokens

# The local model reads 17 tokens a second. What always stands is read once in a thread, and the rest on every turn.
_STANDING_TOKENS, _LOCAL_STANDING_TOKENS = 500, 120
_RECALLED_TOKENS, _LOCAL_RECALLED_TOKENS = 700, 90
_CANDIDATES = 12
_NEW_TALK_AFTER = timedelta(hours=6)
_LONG_ABSENCE_DAYS = 3
_VOICES = {
    Passage.Voice.USER: "they said",
    Passage.Voice.USER_ASKING: "they asked",
    Passage.Voice.ASSISTANT: "you said",
    Passage.Voice.MEMORY: "they said",
    Passage.Voice.ARCHIVE: "journal",
}


def set_face(context: TurnContext) -> None:
    feeling = feeling_in(context.text)
    is_unwell = context.turn.triage != "none"
    context.turn.face = "caring" if feeling < 0 or is_unwell else "glad" if feeling > 0 else "calm"


def bring_memories(context: TurnContext) -> list[str]:
    """Adds to the prompt, and gives the user's own words among that: a reply may read those back."""
    assert context.endpoint is not None
    if context.turn.face == "caring":
        context.tone.append("They may be troubled: be gentle.")
    if not has_memories_for(user=context.user, thread=context.turn.thread):
        return []
    is_local, state = context.endpoint.is_local, state_of(user=context.user)
    standing = _add_standing(context, state, tokens=_LOCAL_STANDING_TOKENS if is_local else _STANDING_TOKENS)
    query = Query.read(context.text, today=context.person.today())
    found = [passage for passage in relevant_passages(context, query) if passage.memory not in standing]
    lines = fitting_lines(context, found, query, tokens=_LOCAL_RECALLED_TOKENS if is_local else _RECALLED_TOKENS)
    if lines:
        context.notes += ["From earlier conversations, which may not bear on this:", *lines.values()]
    if context.turn.message.position == 1:
        _greet(context, state)
    theirs = [line for passage, line in lines.items() if passage.voice in (Passage.Voice.USER, Passage.Voice.MEMORY)]
    return ["\n".join(said) for said in (context.standing, theirs) if said]


def relevant_passages(context: TurnContext, query: Query, *, whole_thread: bool = False) -> list[Passage]:
    """Without a message whose memory is there too, or has been replaced by a newer one."""
    if asks_what_is_remembered(context.text):
        known = context.user.passages.exclude(memory=None).select_related("memory").defer("vector", "terms")
        return list(known.order_by("-memory__pinned", "-at")[:_CANDIDATES])
    if query.is_small_talk:
        return []
    besides = None if whole_thread else context.turn.thread
    found = recall(user=context.user, query=query, limit=_CANDIDATES, only_relevant=True, besides=besides)
    # A provider that refused a message would refuse this request too.
    found = [passage for passage in found if not (passage.message and passage.message.withheld)]
    if not (messages := {passage.message_id: passage for passage in found if passage.voice == Passage.Voice.USER}):
        return found
    memories = {passage.memory_id for passage in found}
    redundant = {
        messages[message]
        for message, quote, memory, successor in _mentions(messages=list(messages))
        if (successor or memory in memories) and 2 * len(quote) > len(messages[message].source.text)
    }
    return [passage for passage in found if passage not in redundant]


@Prepared
def _mentions(messages: Slot) -> QuerySet[Mention, tuple[UUID, str, UUID, UUID | None]]:
    mentions = Mention.objects.filter(AnyOf(F("message"), messages))
    return mentions.values_list("message", "quote", "memory", "memory__superseded_by")


def fitting_lines(
    context: TurnContext, passages: Iterable[Passage], query: Query, *, tokens: int
) -> dict[Passage, str]:
    """The best passages that fit, each as a dated line. The turn notes them as given."""
    lines: dict[Passage, str] = {}
    characters, seen = min(400, 2 * tokens), set[str]()
    for passage in passages:
        words = excerpt(passage.source.text, characters=characters, terms=query.terms)
        if estimate_tokens(words) > characters // 2:
            words = excerpt(words, characters=characters // 4)
        line = (
            f"{passage.at.astimezone(context.person.zone):%Y-%m-%d}, {_VOICES[Passage.Voice(passage.voice)]}: {words}"
        )
        if not any(words in other or other in words for other in seen) and (size := estimate_tokens(line)) <= tokens:
            seen.add(words)
            lines[passage], tokens = line, tokens - size
            note_given(context, passage.kind, passage.source.pk)
    return lines


def note_given(context: TurnContext, kind: str, pk: object, *, standing: bool = False) -> None:
    given = {"kind": kind, "id": str(pk), "standing": standing}
    context.turn.memories = [*(one for one in context.turn.memories if one["id"] != given["id"]), given]


def _add_standing(context: TurnContext, state: State, *, tokens: int) -> list[Memory]:
    added = []
    for memory in state.standing:
        line = f"They said on {memory.said_at.astimezone(context.person.zone):%Y-%m-%d}: {memory.text}"
        if (size := estimate_tokens(line)) <= tokens and not _is_in_profile(context, memory):
            tokens -= size
            added.append(memory)
            context.standing.append(line)
            note_given(context, "memory", memory.pk, standing=True)
    return added


def _is_in_profile(context: TurnContext, memory: Memory) -> bool:
    if memory.pinned or memory.ends or memory.numbers:
        return False
    person = context.person
    lists = {"allergy": person.allergies, "drug": person.medicines, "illness": person.conditions}
    matters = (matter.partition(":") for matter in memory.matters)
    return all(name in topics_in(", ".join(lists.get(sort, []))) for sort, _colon, name in matters)


def _greet(context: TurnContext, state: State) -> None:
    """For a thread's first message: how long it has been, how they were, and one thing to ask after."""
    last = last_talk(user=context.user, before=context.turn.message.at)
    if last is None or (absence := timezone.now() - last) < _NEW_TALK_AFTER:
        return
    if absence.days >= _LONG_ABSENCE_DAYS:
        context.tone.append(f"You last talked {absence.days} days ago.")
    if context.turn.face == "calm" and recent_feeling(user=context.user) <= -0.5:
        context.turn.face = "caring"
        context.tone.append("They have been low lately: be gentle.")
    for memory in state.to_ask_about[:1]:
        context.notes.append(f"Still open since {memory.date}: {excerpt(memory.text, characters=60)}")
        context.tone.append("If it fits, ask after what is still open.")
        note_given(context, "memory", memory.pk)
        mark_followed_up(memory)
