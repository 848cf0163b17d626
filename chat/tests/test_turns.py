from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone

from chat.events import EventWriter, events_so_far
from chat.following import follow
from chat.models import Message, Turn
from chat.services.turns import claim_turn, save_ending
from chat.tasks import end_abandoned_turns_task


def fall_silent(turn, seconds):
    Turn.objects.filter(pk=turn.pk).update(heartbeat_at=timezone.now() - timedelta(seconds=seconds))


def test_it_lets_only_one_worker_claim_a_turn(turn):
    assert claim_turn(turn_id=turn.pk) == turn
    assert claim_turn(turn_id=turn.pk) is None


def test_it_ends_a_turn_whose_worker_died_and_keeps_what_was_shown(turn):
    running = claim_turn(turn_id=turn.pk)
    EventWriter.start(turn).emit({"type": "delta", "text": "So far."})
    fall_silent(turn, 20)
    end_abandoned_turns_task()
    assert Turn.objects.get().is_open

    fall_silent(turn, 31)
    end_abandoned_turns_task()
    last = events_so_far(turn.pk)[-1]
    assert (last["type"], last["seq"], last["code"], last["result"]["reply"]) == ("error", 3, "interrupted", "So far.")
    assert not save_ending(turn=running, status=Turn.Status.DONE, text="Too late.")
    assert Message.objects.get(role="assistant").text == "So far."


@pytest.mark.django_db(transaction=True)
def test_it_ends_a_turn_for_its_reader_when_no_worker_is_left(turn):
    EventWriter.start(turn)
    fall_silent(turn, 46)

    async def read():
        return [event["type"] async for event in follow(turn)]

    assert async_to_sync(read)() == ["started", "error"]
    assert claim_turn(turn_id=turn.pk) is None
