"""Takes away a memory or a thread with all that was derived from it.

The messages concerned stay on the user's screen. They are marked as forgotten, so that they are never indexed, read for
memories, summarised or given to a model again.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import numpy as np
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from archives.journal.writing import rewrite_days
from archives.models import Keeping, Memory, Mention, Passage
from archives.search.corpus import Corpus, Mask
from archives.search.terms import shares_a_word, weighted_terms
from archives.services.compaction import refresh_summaries
from archives.services.indexing import index_messages
from archives.services.keeping import memory_lock
from archives.services.memories import reword, supersede
from archives.services.passages import index_memory
from archives.services.traces import clear_receipts, clear_titles, drop_undo_copies, restore_titles
from archives.understanding.clauses import letters
from archives.understanding.statements import as_statement
from chat.models import Message, Thread, Turn

_SAME_WORDS = 0.8
_MUCH_THE_SAME = 0.5


@dataclass(frozen=True)
class Forgotten:
    memories: list[Memory]
    mentions: list[Mention]
    message_ids: list[UUID]
    titles: dict[str, str]


def forget(*, user: User, memories: Collection[Memory] = (), messages: Collection[Message] = ()) -> Forgotten:
    """A memory goes with its history, and a summary with its episodes. A message goes with its memories."""
    with memory_lock(user):
        index_messages(user=user)
        named = Q(pk__in=[one.pk for one in memories]) | Q(mentions__message__in=messages)
        chosen = list(user.memories.filter(named).values_list("pk", flat=True))
        doomed = list(user.memories.filter(Q(pk__in=chosen) | Q(superseded_by__in=chosen) | Q(summary__in=chosen)))
        mentions = list(Mention.objects.filter(memory__in=doomed))
        texts = {one.text for one in doomed if one.kind != Memory.Kind.SUMMARY} | {one.quote for one in mentions}
        sources = {one.pk for one in messages} | {mention.message_id for mention in mentions}
        # Another memory from the same message stays, unless its words hold these.
        doomed += [
            other
            for other in user.memories.filter(mentions__message__in=sources).distinct()
            if other not in doomed and any(letters(text) in letters(other.text) for text in texts)
        ]
        mentions = list(Mention.objects.filter(memory__in=doomed))
        sources |= {mention.message_id for mention in mentions}
        texts |= {one.text for one in messages if not any(mention.message_id == one.pk for mention in mentions)}
        sources |= _echoes(user, texts, sources=sources, by_user=True)
        hidden = _hide(user, sources | _replies_given(user, {*sources, *(one.pk for one in doomed)}, texts))
        titles = clear_titles(user=user, message_ids={*sources, *hidden}, texts=texts)
        clear_receipts(user=user, message_ids=sources)
        _erase(user, Memory.objects.filter(pk__in=[one.pk for one in doomed]), Q(message__in=hidden))
    return Forgotten(doomed, mentions, hidden, titles)


def restore(*, user: User, forgotten: Forgotten) -> None:
    """Undoes `forget`, except for what came from a thread that has since been deleted or made private."""
    with memory_lock(user):
        messages = Message.objects.filter(pk__in=forgotten.message_ids, thread__user=user)
        messages.update(forgotten=False, indexed=False)
        sources = Message.objects.filter(pk__in=[one.message_id for one in forgotten.mentions], thread__private=False)
        source_ids = set(sources.values_list("pk", flat=True))
        mentions = [mention for mention in forgotten.mentions if mention.message_id in source_ids]
        supported = {mention.memory_id for mention in mentions}
        memories = {one.pk: one for one in forgotten.memories if one.added_by_hand or one.pk in supported}
        for memory in memories.values():
            memory.summary_id = None
            memory.superseded_by_id = memory.superseded_by_id if memory.superseded_by_id in memories else None
        Memory.objects.bulk_create(memories.values())
        Mention.objects.bulk_create(mentions)
        for memory in memories.values():
            if memory.superseded_by_id is None:
                index_memory(memory)
        restore_titles(user=user, titles=forgotten.titles)
        index_messages(user=user)


def take_back(*, user: User, message_id: UUID) -> None:
    """As if the message had not been written: what it replaced stands again, and what it only repeated stays."""
    with memory_lock(user):
        _withdraw(user, Message.objects.filter(pk=message_id, thread__user=user), hide=True)


def hide_message(*, user: User, message: Message) -> None:
    with memory_lock(user):
        _erase(user, Memory.objects.none(), Q(message__in=_hide(user, {message.pk})))
        clear_titles(user=user, message_ids=[message.pk], texts=[message.text])


def forget_thread(*, thread: Thread, **signal: Any) -> None:
    with memory_lock(thread.user):
        _withdraw(thread.user, thread.messages.all(), hide=False)


def forget_everything(*, user: User) -> None:
    with memory_lock(user):
        everything = Message.objects.filter(thread__user=user, thread__private=False)
        # In a private thread, too, a reply may have repeated a memory.
        replies = user.turns.exclude(memories=[]).exclude(reply=None).values_list("reply", flat=True)
        message_ids = {*everything.values_list("pk", flat=True), *replies}
        _hide(user, message_ids)
        clear_receipts(user=user, message_ids=message_ids)
        _erase(user, user.memories.all(), Q(message__isnull=False))
        drop_undo_copies(user=user, before=timezone.now())


def _withdraw(user: User, messages: QuerySet[Message], *, hide: bool) -> None:
    index_messages(user=user)
    sources = set(messages.values_list("pk", flat=True))
    touched = list(user.memories.filter(mentions__message__in=messages).distinct())
    quotes = set(Mention.objects.filter(message__in=messages).values_list("quote", flat=True))
    Mention.objects.filter(message__in=messages).delete()
    doomed = [memory for memory in touched if not _keep_without(memory, quotes)]
    doomed_ids = {memory.pk for memory in doomed}
    for memory in doomed:
        _reinstate_earlier(memory, besides=doomed_ids)
    texts = {memory.text for memory in doomed}
    repeats = _echoes(user, texts, sources=sources, by_user=False) | _replies_given(user, sources | doomed_ids, texts)
    hidden = _hide(user, repeats | sources if hide else repeats - sources)
    _erase(user, Memory.objects.filter(pk__in=doomed_ids), Q(message__in=messages) | Q(message__in=hidden))
    refresh_summaries(memory.summary_id for memory in touched)


def _keep_without(memory: Memory, quotes: set[str]) -> bool:
    """A memory that was also said elsewhere stays, in the words that were used there."""
    other = memory.mentions.select_related("message").order_by("-message__at").first()
    if other and memory.text in quotes:
        reword(memory, as_statement(other.quote, today=other.message.at.astimezone(memory.user.person.zone).date()))
        memory.save()
    return memory.added_by_hand or other is not None


def _reinstate_earlier(memory: Memory, *, besides: set[UUID]) -> None:
    if heir := memory.earlier.exclude(pk__in=besides).order_by("-said_at").first():
        supersede(memory, by=heir)
        Memory.objects.filter(pk=heir.pk).update(superseded_by=None)
        index_memory(heir)


def _echoes(user: User, texts: Iterable[str], *, sources: set[UUID], by_user: bool) -> set[UUID]:
    """Messages that say the same again. A reply needs only one word that it can have had from nowhere else."""
    corpus = Corpus.load(user)
    if not len(corpus):
        return set()
    originals = Passage.objects.filter(message__in=sources)
    is_original = np.isin(corpus.ids, list(originals.values_list("pk", flat=True)))
    is_reply = corpus.voices == Passage.Voice.ASSISTANT
    is_users = (corpus.voices == Passage.Voice.USER) & ~is_original
    is_later = corpus.days >= (corpus.days[is_original].min() if is_original.any() else 0)
    echoes: Mask = np.zeros(len(corpus), dtype=bool)
    for text in texts:
        terms = weighted_terms(text)
        share = corpus.shares(terms)
        echoes |= is_reply & (share >= _MUCH_THE_SAME)
        for holds in (corpus.counts(term) > 0 for term, weight in terms.items() if weight == 1):
            if not (holds & is_users).any() and not (holds & is_reply & ~is_later).any():
                echoes |= holds & is_reply
        if by_user:
            echoes |= (corpus.voices <= Passage.Voice.USER_ASKING) & (share >= _SAME_WORDS)
    # A message with a memory of its own says something more, such as the same of another person.
    found = Message.objects.filter(passage__in=corpus.ids[echoes].tolist(), mentions=None)
    return set(found.values_list("pk", flat=True))


def _replies_given(user: User, ids: set[UUID], texts: set[str]) -> set[UUID]:
    """Replies for which any of these was looked up. They may repeat it in other words, or in the other language.

    What always stands is given to every reply, so there the words decide. `_echoes` does not see a private thread's.
    """
    days = Passage.objects.filter(message__in=ids).values("date")
    wanted = set(map(str, [*ids, *user.archives.filter(date__in=days).values_list("pk", flat=True)]))
    rows = user.turns.exclude(memories=[]).exclude(reply=None).values_list("reply", "memories")
    given = [(reply, one["standing"]) for reply, memories in rows for one in memories if one["id"] in wanted]
    unindexed = Message.objects.filter(pk__in={reply for reply, is_standing in given if is_standing}, passage=None)
    repeating = {reply.pk for reply in unindexed if shares_a_word(reply.text, texts)}
    return repeating | {reply for reply, is_standing in given if not is_standing}


def _hide(user: User, message_ids: set[UUID]) -> list[UUID]:
    """Marks the messages and the answers to them. Gives those that were not marked already."""
    answers = Turn.objects.filter(message__in=message_ids)
    # An imported answer has no turn, and is known by its place.
    follows = Message.objects.filter(pk__in=message_ids, role=Message.Role.USER).filter(
        thread__messages__position=F("position") + 1, thread__messages__role=Message.Role.ASSISTANT
    )
    chosen = {
        *message_ids,
        *answers.values_list("reply", flat=True),
        *follows.values_list("thread__messages", flat=True),
    }
    hidden = list(Message.objects.filter(pk__in=chosen - {None}, forgotten=False).values_list("pk", flat=True))
    Message.objects.filter(pk__in=hidden).update(forgotten=True, indexed=True)
    user.threads.filter(messages__in=hidden).update(summary="", summary_position=0)
    return hidden


def _erase(user: User, memories: QuerySet[Memory], of_messages: Q) -> None:
    passages = user.passages.filter(of_messages)
    days = set(passages.values_list("date", flat=True))
    # A message that was hidden earlier has no passage left to give its day.
    days |= {
        at.astimezone(user.person.zone).date() for at in memories.values_list("mentions__message__at", flat=True) if at
    }
    summaries = set(memories.values_list("summary", flat=True))
    passages.delete()
    memories.delete()
    refresh_summaries(summaries)
    Keeping.objects.filter(user=user).update(erasures=F("erasures") + 1)
    rewrite_days(user=user, days=days)
