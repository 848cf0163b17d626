from contextlib import ExitStack

import pytest
from redis import Redis
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.models import User
from accounts.tokens import create_token
from agent.tests.clients import Socket
from tests.running_site import wait_for

CHANGED = {"type": "changed"}


@pytest.fixture
def redis(settings):
    with Redis.from_url(settings.REDIS_URL) as client:
        yield client


@pytest.fixture
def open_inbox(host, redis):
    """The process is already listening when a socket opens, so that it gets no wake-up but the test's."""
    with ExitStack() as sockets:

        def open_as(user):
            bearer = f"Bearer {create_token(user=user, name='test')[1]}"
            socket = sockets.enter_context(Socket(host, path="/ws/inbox", Authorization=bearer))
            assert socket.receive() == CHANGED
            return socket

        wait_for(lambda: listeners(redis) == 0)
        assert open_as(User.objects.create_user("first")).receive() == CHANGED
        yield open_as


def listeners(redis):
    return redis.pubsub_numsub("inbox-changed")[0][1]


def test_it_wakes_only_the_users_pages_over_one_connection(open_inbox, redis, api, owner, outsider, tell):
    pages, other = [open_inbox(owner) for _ in range(3)], open_inbox(outsider)
    tell()
    assert [page.receive() for page in pages] == [CHANGED] * 3
    api.post("/api/v1/notifications/read")
    assert pages[0].receive() == CHANGED
    other.send(type="ping")
    assert (other.receive(), listeners(redis)) == ({"type": "pong"}, 1)


def test_it_wakes_every_page_after_losing_redis(open_inbox, redis, owner):
    page = open_inbox(owner)
    (listener,) = (client for client in redis.client_list("pubsub") if client["sub"] == "1")
    redis.client_kill_filter(_id=listener["id"])
    assert page.receive() == CHANGED


def test_it_serves_nobody_who_is_signed_out(open_inbox, host, owner, tell):
    page = open_inbox(owner)
    owner.tokens.all().delete()
    tell()
    with pytest.raises(ConnectionClosed):
        page.receive()
    with pytest.raises(InvalidStatus, match="403"), Socket(host, path="/ws/inbox"):
        pass
