"""Keeps the search index. Keywords are stored with the text, and vectors follow in the background."""

from datetime import datetime
from datetime import time as time_of_day

from django.db import transaction
from django.db.models import Case, Q, QuerySet, When
from django.db.models.functions import Coalesce, Left

from accounts.models import User
from archives.models import Archive, Memory, Passage
from archives.search.terms import packed_terms
from archives.understanding.clauses import only_asks
from archives.understanding.feelings import feeling_in
from chat.models import Message
from database.prepared import Prepared, Slot, run_prepared
from inference import embeddings

_BATCH = 64
_LONGEST_EMBEDDED = 1500
# A model's reply names its subject at once, and all of it would cost more than its turn. Keywords cover the rest.
_OPENING_OF_A_REPLY = 120
_STORE_VECTORS = """
    UPDATE archives_passage SET vector = new.vector::halfvec, embedded_by = %(model)s
    FROM unnest(%(ids)s::bigint[], %(vectors)s::text[]) AS new (id, vector) WHERE archives_passage.id = new.id
    RETURNING new.id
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


def some_need_vectors() -> bool:
    return embeddings.status() == "ready" and bool(_one_without_vector(model=embeddings.model_name()))


def embed_passages() -> None:
    """Newest first, so that today's message does not wait behind an import. Several workers may do this at once."""
    while embeddings.status() == "ready" and _embed_a_batch() == _BATCH:
        pass


@transaction.atomic
def _embed_a_batch() -> int:
    texts = dict(_texts_to_embed(model=embeddings.model_name()))
    if not texts or (vectors := embeddings.embed(list(texts.values()))) is None:
        return 0
    written = [embeddings.as_text(vector) for vector in vectors]
    return len(run_prepared(_STORE_VECTORS, {"model": embeddings.model_name(), "ids": list(texts), "vectors": written}))


def _without_vectors(model: Slot) -> QuerySet[Passage]:
    """Those of an earlier model too, so changing the model is all it takes to index again."""
    # Unlike "not equal", these two can use the index.
    return Passage.objects.filter(Q(embedded_by__lt=model) | Q(embedded_by__gt=model))


@Prepared
def _one_without_vector(model: Slot) -> QuerySet[Passage, int]:
    return _without_vectors(model).values_list("pk", flat=True)[:1]


@Prepared
def _texts_to_embed(model: Slot) -> QuerySet[Passage, tuple[int, str]]:
    waiting = _without_vectors(model).select_for_update(skip_locked=True, of=["self"]).order_by("-pk")
    length = Case(When(message__written_in=None, then=_LONGEST_EMBEDDED), default=_OPENING_OF_A_REPLY)
    return waiting.values_list("pk", Left(Coalesce("message__text", "memory__text", "archive__summary"), length))[
        :_BATCH
    ]
