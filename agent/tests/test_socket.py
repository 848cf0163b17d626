import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from agent.tests.clients import Socket, deltas
from chat.events import discard_events, text_of
from chat.models import Message

LONG = " ".join(f"This is sentence {number}." for number in range(12))


def test_it_streams_a_reply(open_socket, provider):
    provider.say("Hello. How are you?")
    with open_socket() as socket:
        socket.send(type="send", message="Hi", key="k")
        events = socket.until()
    assert [event["type"] for event in events] == ["started", "delta", "delta", "done"]
    assert [event["seq"] for event in events] == [1, 2, 3, 4]
    assert events[0]["thread"] == events[-1]["result"]["thread"]
    assert "".join(deltas(events)) == events[-1]["result"]["reply"] == "Hello. How are you?"


@pytest.mark.parametrize("stream_is_lost", [False, True])
def test_it_resumes_a_reply_whole_and_once(open_socket, provider, stream_is_lost):
    provider.say(LONG, chunk=10, delay=0.03)
    with open_socket() as socket:
        socket.send(type="send", message="Talk to me")
        events = socket.until("delta")
    if stream_is_lost:
        socket_missed = events.pop()
        discard_events([socket_missed["turn"]])
    with open_socket() as socket:
        socket.send(type="resume", turn=events[0]["turn"], after=events[-1]["seq"])
        events += socket.until()
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    assert text_of(events) == Message.objects.get(role="assistant").text == LONG


def test_it_stops_and_keeps_what_was_shown(open_socket, provider):
    provider.hang("So far. And th")
    with open_socket() as socket:
        socket.send(type="send", message="Talk to me")
        turn = socket.until("delta")[0]["turn"]
        socket.send(type="stop", turn=turn)
        result = socket.until()[-1]["result"]
        assert (result["status"], result["reply"]) == ("stopped", "So far.")
        socket.send(type="retry", turn=turn)
        assert socket.until()[-1]["result"]["status"] == "done"


def test_it_survives_the_thread_being_deleted_in_mid_reply(open_socket, api, provider):
    provider.hang("So far. ")
    with open_socket() as socket:
        socket.send(type="send", message="Talk to me")
        api.delete(f"/api/v1/threads/{socket.until('delta')[0]['thread']}")
        assert socket.until()[-1]["code"] == "not_found"
    assert not Message.objects.exists()


def test_it_answers_bad_frames_with_an_error_and_stays_open(open_socket):
    frames = [
        "{", "[]", b"\x00", "[" * 50_000, '{"type": []}', '{"type": "send"}', '{"type": "send", "message": ""}',
        '{"type": "send", "message": "a\\u0000", "key": "\\ud800"}', '{"type": "resume", "turn": "x"}',
        '{"type": "resume", "turn": "0b8f1f0e-3c55-4d0c-9d57-3d1b1c6f7a11", "after": -1}', '{"type": "stop"}',
    ]  # fmt: skip
    with open_socket() as socket:
        for frame in frames:
            socket.connection.send(frame)
            error = socket.receive()
            assert (error["type"], error["turn"]) == ("error", None)
            assert error["detail"]
        socket.send(type="ping")
        assert socket.receive() == {"type": "pong"}


def test_it_hides_a_turn_from_an_outsider(say, open_socket, outsider):
    turn = say("Hello")
    with open_socket(outsider) as socket:
        for kind in ("resume", "stop", "retry", "continue"):
            socket.send(type=kind, turn=turn["id"])
            assert socket.receive()["code"] == "not_found"
        socket.send(type="send", message="Hi", thread=turn["thread"])
        assert socket.receive()["code"] == "not_found"


def test_it_takes_the_cookie_only_from_our_own_pages(host, api):
    cookie = f"sessionid={api.cookies['sessionid'].value}"
    with Socket(host, origin=f"http://{host}", Cookie=cookie) as socket:
        socket.send(type="send", message="Hi")
        assert socket.until()[-1]["type"] == "done"
    refused = [
        {"origin": "https://elsewhere.example", "Cookie": cookie},
        {"origin": "http://127.0.0.1:1", "Cookie": cookie},
        {"origin": "null", "Cookie": cookie},
        {"Cookie": cookie},
        {"origin": f"http://{host}"},
        {"Authorization": "Bearer wrong"},
        {"origin": f"http://{host}", "Cookie": cookie, "path": "/ws/other"},
    ]
    for handshake in refused:
        with pytest.raises(InvalidStatus, match="403"), Socket(host, **handshake):
            pass


def test_it_closes_once_the_token_is_revoked(open_socket, owner):
    with open_socket() as socket:
        owner.tokens.all().delete()
        socket.send(type="send", message="Hi")
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.receive()


def test_it_refuses_a_message_that_it_fails_on_and_stays_open_for_the_next(open_socket, monkeypatch):
    with open_socket() as socket:
        with monkeypatch.context() as broken:
            broken.setattr("agent.intake.detect_language", None)
            socket.send(type="send", message="Hi", key="k")
            refusal = socket.receive()
        assert (refusal["type"], refusal["key"]) == ("error", "k")
        socket.send(type="send", message="Hi")
        assert socket.until()[-1]["type"] == "done"
