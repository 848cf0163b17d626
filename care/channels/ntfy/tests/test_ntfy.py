import pytest

from care.channels.tests.fake_service import FakeService


@pytest.fixture(autouse=True)
def ntfy(service):
    service.rules = lambda call: (200, {"id": "1", "event": "message", "topic": call.json["topic"]})


def test_it_sends_text_in_the_body_and_never_in_a_header(service, add_channel, deliver):
    add_channel("ntfy", topic="my-pills", server=f"{service.url}/ntfy/", token="tk_abc")
    assert deliver("吃药\r\nX-Email: a").sent_at
    (call,) = service.calls
    assert (call.path, call.json["message"]) == ("/ntfy", "吃药\r\nX-Email: a")
    assert (call.headers["Authorization"], call.headers["X-Click"]) == ("Bearer tk_abc", "http://127.0.0.1:8000/today")
    assert not {"X-Email", "X-Markdown", "X-Icon"} & set(call.headers)


def test_it_refuses_a_private_server(api, service, settings):
    settings.OUTBOUND, settings.ALLOWED_PRIVATE_HOSTS = True, []
    response = api.post("/api/v1/channels", {"kind": "ntfy", "config": {"topic": "a", "server": service.url}})
    assert "private network" in response.json()["fields"]["server"][0]


def test_it_asks_the_guard_again_at_each_send(service, settings, add_channel, deliver):
    add_channel("ntfy", topic="a", server=service.url)
    settings.OUTBOUND, settings.ALLOWED_PRIVATE_HOSTS = True, []
    assert "private network" in deliver().channel.last_error
    assert service.calls == []


def test_it_follows_no_redirect(service, settings, add_channel, deliver):
    add_channel("ntfy", topic="a")
    with FakeService() as elsewhere:
        settings.ALLOWED_PRIVATE_HOSTS = [service.host, elsewhere.host]
        service.answer_next(307, Location=elsewhere.url)
        assert "HTTP 307" in deliver().channel.last_error
    assert elsewhere.calls == []
