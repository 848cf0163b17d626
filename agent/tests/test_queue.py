import pytest
from kombu import Queue

from agent.intake import send_message
from agent.tasks import run_turn_task
from chat.events import events_so_far
from healthmate_site.celery import app


@pytest.fixture
def unserved(monkeypatch):
    """The ids of the turns that were sent, in the order in which a worker would get them."""
    send = run_turn_task.apply_async
    monkeypatch.setattr(run_turn_task, "apply_async", lambda **options: send(**options, queue="unserved"))

    def drain():
        with app.connection_for_read() as broker:
            waiting = Queue("unserved")(broker)
            while message := waiting.get(no_ack=True):
                yield message.payload[1]["turn_id"]

    return lambda: list(drain())


def test_it_serves_everyones_first_turn_before_anyones_second(owner, outsider, unserved):
    first, second, third, other = (send_message(user=user, message="Hello").pk for user in [owner] * 3 + [outsider])
    assert unserved() == [first, other, second, third]


def test_it_tells_those_past_capacity_their_place(owner, unserved, settings):
    settings.TURN_CAPACITY = 2
    turns = [send_message(user=owner, message="Hello") for _ in range(4)]
    assert [events_so_far(turn.pk)[0]["place_in_line"] for turn in turns] == [0, 0, 1, 2]
    assert send_message(user=owner, message="I have crushing chest pain").place_in_line == 0
    assert len(unserved()) == 4
