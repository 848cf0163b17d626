"""Keeps the search index. Keywords are stored with the text, and vectors follow in the background."""

import time
from datetime import datetime
from datetime import time as time_of_day

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce, Left
from pgvector import HalfVector

from accounts.models import User
from archives.models import Archive, Memory, Passage
from archives.search.terms import packed_terms
from archives.understanding.clauses import only_asks
from archives.understanding.feelings import feeling_in
from chat.models import Message
from inference import embeddings

_BATCH = 64
_STORE_VECTORS = """
    UPDATE archives_passage SET vector = new.vector::halfvec, embedded_by = %s
    FROM unnest(%s::bigint[], %s::text[]) AS new (id, vector) WHERE archives_passage.id = new.id
"""


def passage_of(message: Message, *, user: User) -> Passage:
    """Unsaved."""
    is_users = message.role == Message.Role.USER
    users_voice = Passage.Voice.USER_ASKING if is_users and only_asks(message.text) else Passage.Voice.USER
    return Passage(
        user=user,
        voice=users_voice if is_users else Passage.Voice.ASSISTANT,
        message=message,
        thread_id=message.thread_id,
        position=message.position,
        at=message.at,
        date=message.at.astimezone(user.person.zone).date(),
        feeling=feeling_in(message.text) if is_users else 0,
        terms=packed_terms(message.text),
    )


def index_memory(memory: Memory) -> None:
    Passage.objects.filter(memory=memory).delete()
    Passage.objects.create(
        user_id=memory.user_id,
        voice=Passage.Voice.MEMORY,
        memory=memory,
        at=memory.said_at,
        date=memory.date,
        terms=packed_terms(" ".join([memory.text, *memory.tags])),
    )


def index_archive(archive: Archive) -> None:
    Passage.objects.filter(archive=archive).delete()
    Passage.objects.create(
        user_id=archive.user_id,
        voice=Passage.Voice.ARCHIVE,
        archive=archive,
        at=datetime.combine(archive.date, time_of_day.min, archive.user.person.zone),
        date=archive.date,
        terms=packed_terms(archive.text),
    )


def _without_vectors() -> QuerySet[Passage]:
    """Those of an earlier model too, so changing the model is all it takes to index again."""
    name = embeddings.model_name()
    # Unlike "not equal", these two can use the index.
    return Passage.objects.filter(Q(embedded_by__lt=name) | Q(embedded_by__gt=name))


def embed_passages(*, seconds: float) -> None:
    """Newest first, so that today's message does not wait behind an import. Several workers may do this at once."""
    deadline = time.monotonic() + seconds
    while embeddings.status() == "ready" and time.monotonic() < deadline and _embed_a_batch():
        pass


@transaction.atomic
def _embed_a_batch() -> bool:
    waiting = _without_vectors().select_for_update(skip_locked=True, of=["self"]).order_by("-pk")
    text = Left(Coalesce("message__text", "memory__text", "archive__summary"), 1500)
    texts = dict(waiting.values_list("pk", text)[:_BATCH])
    if not texts or (vectors := embeddings.embed(list(texts.values()))) is None:
        return False
    with connection.cursor() as cursor:
        written = [HalfVector(vector).to_text() for vector in vectors]
        cursor.execute(_STORE_VECTORS, [embeddings.model_name(), list(texts), written])
    return True
