"""What a thread has written to the user's readings, and the one way in which it writes more."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from agent.alarms import raise_level
from agent.context import TurnContext
from agent.direct.reading_receipts import CORRECTION, MEAL, READING, Measurement, from_request, to_request
from chat.models import Receipt
from database.prepared import Prepared, Slot
from records.danger import assess_readings
from records.display import listed, moment_text, reading_text
from records.metrics import Metric
from records.models import MAX_NOTE_CHARS, Meal
from records.understanding.results import StatedMeal, StatedReading

# How long "no, 125" or "斤" can refer to the message before it.
_REMEMBERED_RECEIPTS = 100
# The same amount of these is often had twice in a day.
REPEATABLE = (Metric.WATER, Metric.EXERCISE)


@dataclass(frozen=True)
class Written:
    message_id: UUID
    measurement: Measurement
    reading_id: UUID | None  # None unless the write stands and its reading is still there.

    def has_values_of(self, other: Measurement) -> bool:
        return [(half.metric, half.value) for half in self.measurement] == [(half.metric, half.value) for half in other]


class Logbook:
    def __init__(self, context: TurnContext) -> None:
        self._context = context
        self._message = context.turn.message
        # The message's time rather than the clock's, so that a retry makes the very same request.
        self.now: datetime = self._message.at.astimezone(context.person.zone)

    @cached_property
    def written(self) -> list[Written]:
        """Before this was first read, oldest first."""
        if not (receipts := _latest_receipts(thread=self._message.thread_id)):
            return []
        ids = {
            receipt: UUID(receipt.outcome["reading"]) if receipt.state == Receipt.State.DONE else None
            for receipt in reversed(receipts)
        }
        stored = self._context.person.readings.filter(pk__in=[pk for pk in ids.values() if pk])
        present = set(stored.values_list("pk", flat=True))
        return [
            Written(receipt.message_id, from_request(receipt.request), pk if pk in present else None)
            for receipt, pk in ids.items()
        ]

    @property
    def correctable(self) -> list[Written]:
        before = self._context.message_before
        return [one for one in self.written if one.reading_id and one.message_id == before.pk] if before else []

    def was_stored_earlier(self, measurement: Measurement, *, is_only_mentioned: bool) -> bool:
        """A value that is only mentioned, as in "is 150/95 bad?", is the one already stored for that day."""
        said = measurement[0]
        is_once_a_day = said.metric not in REPEATABLE and (is_only_mentioned or said.metric.adds_up)
        latest = {one.reading_id: one for one in self.written if one.reading_id and one.message_id != self._message.pk}
        return any(
            one.has_values_of(measurement)
            and said.context in (None, one.measurement[0].context)
            and (one.measurement[0].day == said.day if is_once_a_day else one.measurement[0].at == said.at)
            for one in latest.values()
        )

    def describe(self, measurement: Measurement) -> str:
        said, values = measurement[0], [half.value for half in measurement]
        local = said.at.astimezone(self._context.person.zone)
        return reading_text(said.metric, values, local, said.context, person=self._context.person)

    def record(self, measurement: Measurement, *, place: int = 0, needs_tap: bool = False) -> Receipt:
        """`place` tells apart two equal readings in one message."""
        if self._context.record_is_shared:  # A note is words from the chat, which the others must not see.
            measurement = tuple(replace(half, note="") for half in measurement)
        request = to_request(measurement) | {"place": place}
        return self._context.write(READING, text=self.describe(measurement), request=request, needs_tap=needs_tap)

    def correct(self, reading_id: UUID, measurement: Measurement, *, needs_tap: bool = False) -> Receipt:
        text = _("Corrected: %(reading)s") % {"reading": self.describe(measurement)}
        request = to_request(measurement) | {"reading": reading_id}
        return self._context.write(CORRECTION, text=text, request=request, needs_tap=needs_tap)

    def record_meal(self, meal: StatedMeal) -> Receipt:
        food, when = meal.food[:MAX_NOTE_CHARS], moment_text(None, meal.at, today=self._context.person.today())
        text = listed([_("%(field)s: %(value)s") % {"field": Meal.Kind(meal.kind).label, "value": food}, when])
        return self._context.write(MEAL, text=text, request={"kind": meal.kind, "food": food, "at": meal.at})

    def triage(self, readings: Sequence[StatedReading]) -> None:
        if readings:
            raise_level(self._context, assess_readings(readings, now=self.now, said=self._context.text))


@Prepared
def _latest_receipts(thread: Slot) -> QuerySet[Receipt]:
    receipts = Receipt.objects.filter(message__thread=thread, kind__in=[READING.name, CORRECTION.name])
    return receipts.order_by("-created_at")[:_REMEMBERED_RECEIPTS]


def measurements(readings: Sequence[StatedReading]) -> list[Measurement]:
    found: list[Measurement] = []
    for reading in readings:
        if reading.metric is Metric.BP_DIASTOLIC and found and found[-1][-1].metric is Metric.BP_SYSTOLIC:
            found[-1] += (reading,)
        else:
            found.append((reading,))
    return found
