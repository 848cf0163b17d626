import gzip

import pytest
from django.utils import translation

from inference import completion
from inference.errors import ProviderError
from inference.local.locks import conversation_is_waiting, conversing
from inference.tests.fake_provider import DEFAULT_REPLY, FakeProvider, delta

LOCAL = {"is_local": True}
OWN = {"is_own": True, "host_allowed": True}


def failure(ask, *args, **options):
    with pytest.raises(ProviderError) as caught:
        ask(*args, **options)
    return caught.value


@pytest.mark.parametrize(
    ("status", "error", "code"),
    [
        (401, {"message": "Incorrect API key"}, "bad_key"),
        (402, {"message": "Insufficient Balance"}, "no_credit"),
        (429, {"type": "insufficient_quota", "code": None}, "no_credit"),
        (429, {"code": "credit_balance_exhausted"}, "no_credit"),
        (429, {"code": "project_spend_limit_exceeded"}, "no_credit"),
        (403, {"code": "unsupported_country_region_territory"}, "forbidden"),
        (404, "model 'qwen3' not found", "model_not_found"),
        (422, {"message": "Invalid parameters"}, "rejected"),
        (400, {"code": "data_inspection_failed"}, "moderated"),
        (400, {"code": "DataInspectionFailed"}, "moderated"),
        (400, {"code": "context_length_exceeded"}, "too_long"),
        (400, {"type": "exceed_context_size_error"}, "too_long"),
    ],
)
def test_it_names_a_lasting_failure_and_does_not_retry(ask, fake, status, error, code):
    fake.fail(status, {"error": error})
    assert failure(ask).code == code
    assert len(fake.requests) == 1


@pytest.mark.parametrize(
    ("status", "body", "code"),
    [
        (429, {"error": {"code": "rate_limit_exceeded"}}, "rate_limited"),
        (429, {"error": {"code": "slow_down"}}, "rate_limited"),
        (503, {"error": "server busy"}, "unavailable"),
        (502, b"<html>Bad gateway</html>", "unavailable"),
    ],
)
def test_it_retries_a_passing_failure_twice(ask, fake, status, body, code):
    fake.fail(status, body, times=2)
    assert ask().text == DEFAULT_REPLY
    fake.fail(status, body, times=3)
    assert failure(ask).code == code
    assert len(fake.requests) == 6


def test_it_does_not_sit_out_a_long_retry_after(ask, fake):
    fake.fail(429, headers={"Retry-After": "120"})
    assert failure(ask).code == "rate_limited"
    assert len(fake.requests) == 1


def test_it_waits_for_a_model_that_is_loading(ask, fake):
    fake.fail(503, {"error": {"message": "Loading model"}}, times=2)
    assert failure(ask, timeout_s=1).code == "starting"
    assert ask().text == DEFAULT_REPLY


@pytest.mark.parametrize(
    ("script", "code"),
    [
        (lambda fake: fake.cut("Take"), "interrupted"),
        (lambda fake: fake.raw(delta(content="Take")), "interrupted"),
        (lambda fake: fake.raw(delta(content="Take"), {"error": {"message": "Overloaded"}}), "unavailable"),
        (lambda fake: fake.raw(delta(content="Take"), {"error": {"code": "data_inspection_failed"}}), "moderated"),
        (lambda fake: fake.raw(delta(content="Take"), delta("content_filter")), "moderated"),
        (lambda fake: fake.raw(delta(content="Take"), {"choices": 7}), "bad_response"),
    ],
)
def test_it_never_repeats_a_reply_that_broke_off(ask, fake, script, code):
    script(fake)
    shown = []
    assert failure(ask, on_text=shown.append).code == code
    assert "".join(shown) == "Take"
    assert len(fake.requests) == 1


def test_it_refuses_what_is_no_reply(ask, fake):
    fake.fail(200, b"<html>Sign in</html>").say("a" * 300_000, chunk=100_000)
    fake.fail(200, gzip.compress(b"data: {}\n\n"), headers={"Content-Encoding": "gzip"})
    assert [failure(ask).code for _ in range(3)] == ["bad_response"] * 3


def test_it_explains_a_server_that_is_down(ask):
    with FakeProvider() as stopped:
        pass
    error = failure(ask, "ollama", endpoint={"base_url": stopped.url})
    assert error.code == "unreachable"
    assert "Docker" in error.detail


@pytest.mark.parametrize("keep_alive", [False, True])
def test_it_has_its_own_deadline_for_the_first_token(ask, fake, monkeypatch, keep_alive):
    monkeypatch.setattr(completion, "FIRST_TOKEN_S", 0.1)
    fake.hang(keep_alive=keep_alive)
    assert failure(ask, timeout_s=3600).code == "timeout"


def test_it_has_a_deadline_for_the_whole_answer(ask, fake):
    fake.hang("Take")
    assert failure(ask, timeout_s=0.2).code == "timeout"


def test_it_does_not_wait_for_a_server_to_close_a_finished_stream(ask, fake):
    fake.linger("Done.")
    assert ask().text == "Done."


def test_it_stops_while_the_provider_is_silent(ask, fake):
    fake.hang().hang("Take")
    assert ask(should_stop=lambda: bool(fake.requests)).finish == "cancelled"
    shown = []
    stopped = ask(on_text=shown.append, should_stop=lambda: "".join(shown) == "Take")
    assert (stopped.finish, stopped.text) == ("cancelled", "Take")


def test_it_lets_a_callbacks_own_error_through(ask):
    def refuse(text):
        raise ValueError("blocked")

    with pytest.raises(ValueError, match="blocked"):
        ask(on_text=refuse)


def test_it_advises_the_keys_owner_and_others_differently(ask, fake):
    fake.fail(402).fail(402).fail(401)
    assert "Top it up" in failure(ask, endpoint=OWN).detail
    assert "administrator" in failure(ask).detail
    with translation.override("zh-hans"):
        assert "地域" in failure(ask, "qwen").detail


def test_it_keeps_the_key_and_the_providers_words_out_of_errors_and_logs(ask, fake, caplog):
    fake.fail(401, {"error": {"message": "Bad key sk-secret for: my diabetes"}})
    error = failure(ask)
    assert error.said == "Bad key … for: my diabetes"
    assert "bad_key" in caplog.text
    assert not any(word in f"{error!r} {error.detail} {caplog.text}" for word in ("sk-secret", "diabetes"))


def test_it_gives_background_work_its_own_slot(ask, fake):
    waiting = []
    ask(endpoint=LOCAL, on_text=lambda text: waiting.append(conversation_is_waiting()))
    ask(endpoint=LOCAL, background=True)
    assert set(waiting) == {True}
    assert [body["id_slot"] for body in fake.requests] == [0, 1]


def test_it_starts_no_background_work_during_a_local_conversation(ask, fake):
    with conversing():
        assert failure(ask, endpoint=LOCAL, background=True).code == "busy"
        assert fake.requests == []
        assert ask(background=True).text == DEFAULT_REPLY


def test_it_abandons_background_work_when_a_conversation_begins(ask, fake):
    fake.hang("A")
    conversation = conversing()
    assert failure(ask, endpoint=LOCAL, background=True, on_text=lambda text: conversation.__enter__()).code == "busy"
    conversation.__exit__(None, None, None)
