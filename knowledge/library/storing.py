"""Puts topics into the library, with their keywords at once and their vectors when there is a model."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from django.db import connection, transaction
from django.db.models import QuerySet

from inference import embeddings
from knowledge.library.entries import Entry, in_pieces
from knowledge.models import Keyword, Passage, Topic
from knowledge.screening import screened
from language.search import search_tokens

_LIBRARY_LOCK = 0x4C696272617279  # Any number that nothing else in the database locks.
_BATCH = 32
_NAME_REPEATS = 4
_SATURATION, _LENGTH_DISCOUNT, _USUAL_TERMS = 1.5, 0.5, 110  # BM25's k1 and b, and its average length.


@dataclass(frozen=True)
class Stored:
    written: int
    unchanged: int
    removed: int


@transaction.atomic
def store(
    entries: Sequence[Entry], *, origin: str, progress: Callable[[list[Entry]], Iterable[Entry]] = iter
) -> Stored:
    """Makes these the topics of `origin`. An unchanged topic keeps its vectors."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LIBRARY_LOCK])
    wanted = {entry.fingerprint: entry for entry in entries}
    same = Topic.objects.filter(fingerprint__in=wanted)
    same.exclude(origin=origin).update(origin=origin)
    present = set(same.values_list("fingerprint", flat=True))
    outdated = Topic.objects.exclude(fingerprint__in=wanted)
    outdated.filter(key__in=[entry.key for entry in entries]).delete()
    removed = outdated.filter(origin=origin).delete()[1].get(Topic._meta.label, 0)
    _insert(progress([entry for fingerprint, entry in wanted.items() if fingerprint not in present]), origin)
    return Stored(written=len(wanted) - len(present), unchanged=len(present), removed=removed)


def unembedded() -> QuerySet[Passage]:
    return Passage.objects.exclude(embedded_by=embeddings.model_name())


@transaction.atomic
def embed_a_batch() -> int:
    """Several processes can share the work. Zero when there is no model, or nothing that another has not taken."""
    if embeddings.status() != "ready":
        return 0
    free = unembedded().select_related("topic").select_for_update(skip_locked=True, of=["self"])
    passages = list(free.order_by("position")[:_BATCH])
    texts = [one.text if one.position == Passage.NAMES else f"{one.topic.title}: {one.text}" for one in passages]
    if not texts or (vectors := embeddings.embed(texts)) is None:
        return 0
    for passage, vector in zip(passages, vectors, strict=True):
        passage.vector, passage.embedded_by = vector, embeddings.model_name()
    return Passage.objects.bulk_update(passages, ["vector", "embedded_by"])


def _insert(entries: Iterable[Entry], origin: str) -> None:
    topics, passages, weights = [], [], []
    for entry in entries:
        # A card stays whole, so that its advice is never parted from its warning. A test screens the cards.
        pieces = [entry.text] if entry.kind == Topic.Kind.CARD else in_pieces(screened(entry.text))
        names = ", ".join([entry.title, *entry.other_names])
        topics.append(topic := _topic(entry, origin))
        passages += [Passage(topic=topic, position=n, text=piece) for n, piece in enumerate([names, *pieces])]
        weights.append(_weights(names, " ".join(pieces)))
    Topic.objects.bulk_create(topics, batch_size=1000)
    Passage.objects.bulk_create(passages, batch_size=1000)
    # A hundred rows for each topic: the ORM would take ten times as long.
    statement = f"COPY {Keyword._meta.db_table} (topic_id, term, weight) FROM STDIN"
    with connection.cursor() as cursor, cursor.copy(statement) as copy:
        for topic, terms in zip(topics, weights, strict=True):
            for term, weight in terms.items():
                copy.write_row((topic.pk, term, weight))


def _topic(entry: Entry, origin: str) -> Topic:
    return Topic(
        key=entry.key,
        language=entry.language,
        kind=entry.kind,
        origin=origin,
        title=entry.title,
        other_names=list(entry.other_names),
        url=entry.url,
        further_reading=entry.further_reading,
        fingerprint=entry.fingerprint,
    )


def _weights(names: str, text: str) -> dict[str, float]:
    counts = Counter(search_tokens(text))
    half = _SATURATION * (1 - _LENGTH_DISCOUNT + _LENGTH_DISCOUNT * counts.total() / _USUAL_TERMS)
    counts.update(dict.fromkeys(search_tokens(names), _NAME_REPEATS))
    return {term: count / (count + half) for term, count in counts.items()}
