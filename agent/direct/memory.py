"""Remembering and forgetting on request, and what memory can say with no model."""

from datetime import timedelta

from django.utils.translation import gettext as _

from agent.context import TurnContext
from agent.direct.answer import DirectAnswer
from agent.direct.memory_receipts import FORGET, REMEMBER
from agent.direct.small_talk import allergies_text, asks_about_allergies, asks_for_advice
from agent.remembering import note_given, relevant_passages
from archives.models import Memory, Passage
from archives.search.excerpts import excerpt
from archives.search.recall import Query, passages_saying
from archives.selectors import has_memories_for, memory_is_on
from archives.services.forgetting import hide_message
from archives.services.indexing import index_messages
from archives.state import state_of
from archives.understanding import requests
from archives.understanding.clauses import asks
from archives.understanding.statements import statements_in
from archives.understanding.topics import topics_in
from care.wording import bullets
from chat.models import Message, Receipt
from records.display import date_text, joined
from safety.output import seek_care_line
from safety.triage import Level

_JUST_NOW = timedelta(minutes=30)
_MOST_QUOTED = 4


def remember_on_request(context: TurnContext) -> DirectAnswer | None:
    words = requests.to_remember(context.text)
    if not words or asks(words):
        return None
    if context.turn.thread.private:
        return DirectAnswer(_("This chat is private, so I will not remember anything from it."), complete=True)
    if not memory_is_on(context.user):
        return DirectAnswer(_("Memory is switched off, so I will not remember this. See Settings."), complete=True)
    text = _("Remembered: %(words)s") % {"words": excerpt(words, characters=200)}
    receipt = context.write(REMEMBER, text=text, request={"text": words, "message": context.turn.message_id})
    if receipt.state == Receipt.State.UNDONE:
        return DirectAnswer(_("You undid this, so I have left it as it was."), complete=True)
    return DirectAnswer(_("I will remember that."), complete=True)


def forget_on_request(context: TurnContext) -> DirectAnswer | None:
    words = requests.to_forget(context.text)
    if words is None or asks(words.rstrip("?？")):
        return None
    if earlier := [receipt for receipt in context.receipts if receipt.kind == FORGET.name]:
        is_undone = earlier[0].state == Receipt.State.UNDONE
        return DirectAnswer(_("You undid this, so I have left it as it was.") if is_undone else _forgotten(), True)
    index_messages(user=context.user)
    # The request itself often spells out what is to be forgotten.
    hide_message(user=context.user, message=context.turn.message)
    memories, messages = _named(context, words) if words else _last_said(context)
    if not memories and not messages:
        nothing = _("I found nothing like that to forget. All that I remember is listed under Journal.")
        return DirectAnswer(nothing, complete=True)
    texts = [one.text for one in memories] or [one.text for one in messages]
    shown = "; ".join(excerpt(text, characters=60) for text in texts[:_MOST_QUOTED])
    request = {"memories": [one.pk for one in memories], "messages": [one.pk for one in messages]}
    context.write(FORGET, text=_("Forgotten: %(words)s") % {"words": shown}, request=request)
    person = context.person
    in_profile = topics_in(", ".join([*person.allergies, *person.conditions, *person.medicines]))
    if in_profile.keys() & topics_in(" ".join(texts)).keys():
        kept = _("Your health profile still lists it. You can change that in Settings.")
        return DirectAnswer(f"{_forgotten()}\n\n{kept}", complete=True)
    return DirectAnswer(_forgotten(), complete=True)


def answer_about_allergies(context: TurnContext) -> DirectAnswer | None:
    """With a model too, as a small one garbles the names."""
    if not asks_about_allergies(context.text):
        return None
    return DirectAnswer("\n\n".join([allergies_text(context.person), *_allergies_told(context)]), complete=True)


def answer_from_memory(context: TurnContext) -> list[str]:
    """For basic mode: the user's own earlier words on what they ask, or a word that a fact will be kept."""
    text, today = context.text, context.person.today()
    is_asking_memory = requests.asks_what_is_remembered(text) or requests.looks_back(text)
    if not is_asking_memory and not asks(text):
        return _acknowledge(context)
    if not is_asking_memory and asks_for_advice(text):
        return []
    index_messages(user=context.user)
    if not has_memories_for(user=context.user):
        return []
    query = Query.read(text, today=today)
    found = relevant_passages(context, query, whole_thread=True)
    theirs = [passage for passage in found if passage.voice in (Passage.Voice.USER, Passage.Voice.MEMORY)]
    lines: dict[str, str] = {}
    for passage in [passage for passage in theirs if passage.message_id != context.turn.message_id][:_MOST_QUOTED]:
        words = excerpt(passage.source.text, characters=200, terms=query.terms)
        if any(words in other or other in words for other in lines):
            continue
        day = date_text(passage.at.astimezone(context.person.zone).date(), today=today)
        lines[words] = "- " + _("%(day)s: “%(words)s”") % {"day": day, "words": words}
        note_given(context, passage.kind, passage.source.pk)
    if lines:
        return ["\n".join([_("This is what you told me:"), "", *lines.values()])]
    return [_("I do not remember anything about that.")] if is_asking_memory else []


def _allergies_told(context: TurnContext) -> list[str]:
    """The profile may lack one that was only said in a chat."""
    index_messages(user=context.user)
    if not has_memories_for(user=context.user):
        return []
    standing = state_of(user=context.user).standing
    told = [one for one in standing if any(matter.startswith("allergy") for matter in one.matters)]
    for memory in told:
        note_given(context, "memory", memory.pk)
    return [bullets(_("This is what you told me:"), (memory.text for memory in told))] if told else []


def _acknowledge(context: TurnContext) -> list[str]:
    statements = statements_in(context.text, today=context.person.today())
    is_kept = not context.turn.thread.private and memory_is_on(context.user)
    if symptoms := [one for one in statements if one.kind == Memory.Kind.SYMPTOM and not one.ends]:
        sentences = [_("I'm sorry to hear that.")]
        if is_kept and not all(one.about for one in symptoms):
            sentences.append(_("I have noted it for your journal and your doctor's report."))
        # A high-risk turn gets a more exact line of its own.
        return [joined(sentences), *([seek_care_line(context.language)] if context.turn.triage == Level.NONE else [])]
    is_fact = any(statement.kind in Memory.LASTING for statement in statements)
    return [_("I will remember that. All that I remember is listed under Journal.")] if is_fact and is_kept else []


def _forgotten() -> str:
    return _("I have forgotten it. Your messages are still in the chat, but I will not use them again.")


def _named(context: TurnContext, words: str) -> tuple[list[Memory], list[Message]]:
    found = passages_saying(user=context.user, words=words)
    if memories := [passage.memory for passage in found if passage.memory]:
        return memories, []
    return [], [one.message for one in found if one.message]


def _last_said(context: TurnContext) -> tuple[list[Memory], list[Message]]:
    """The user's message before this one. If that only asked, then what the answer was drawn from."""
    message = context.turn.message
    said = Message.objects.filter(role=Message.Role.USER, at__lte=message.at).exclude(pk=message.pk)
    if message.position > 1:
        said = said.filter(thread=message.thread_id)
    else:
        said = said.filter(thread__user=context.user, at__gte=message.at - _JUST_NOW)
    last = said.order_by("-at", "-position").first()
    if last is None or last.forgotten:
        return [], []
    if requests.looks_back(last.text) and (turn := last.turns.order_by("created_at").last()):
        drawn_from = [given["id"] for given in turn.memories if not given["standing"]][:1]
        sources = Message.objects.filter(pk__in=drawn_from)
        return list(context.user.memories.filter(pk__in=drawn_from)), [*sources, last]
    return [], [last]
