import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django import db
from django.utils import timezone

from care.channels import posting
from care.models import Channel, Delivery, Dose, Notification
from care.services.deliveries import claim_batch
from care.tasks.deliveries import send_due_task
from tests.running_site import wait_for

KEY = "secret-key-0123456789"


@pytest.fixture
def add_robot(service, add_channel):
    return lambda key=KEY, **more: add_channel("wecom", url=f"{service.url}/cgi-bin/webhook/send?key={key}", **more)


def texts(service):
    return [call.json["text"]["content"].rpartition("\n")[0] for call in service.calls]


def on_a_thread(work):
    def run():
        try:
            work()
        finally:
            db.connection.close()

    return run


def test_it_merges_what_is_due_together_and_paces_a_robot(service, add_robot, tell, sweep_deliveries):
    add_robot()
    for text in ("One", "Two", "长" * 600):
        tell(text)
    sweep_deliveries()
    assert texts(service) == ["One\nTwo"]
    sweep_deliveries(later=True)
    sweep_deliveries(later=True)
    assert texts(service) == ["One\nTwo", "长" * 600]


def test_it_hides_the_details_on_request(api, service, add_robot, deliver):
    api.patch(f"/api/v1/channels/{add_robot().pk}", {"hide_details": True})
    deliver("Time for: insulin")
    assert texts(service) == ["You have a reminder."]


def test_it_backs_off_then_gives_up_and_says_why(api, service, add_robot, deliver, sweep_deliveries):
    add_robot()
    service.rules = lambda call: (503, None)
    assert deliver().due_at > timezone.now()
    for _ in range(9):
        sweep_deliveries(later=True)
    assert (len(service.calls), Delivery.objects.get().due_at) == (7, None)
    assert "HTTP 503" in api.get("/api/v1/channels").json()["results"][0]["last_error"]


def test_it_stops_waiting_for_a_silent_provider(service, add_robot, deliver, monkeypatch):
    add_robot()
    monkeypatch.setattr(posting, "_DEADLINE_S", 0.1)
    done = threading.Event()
    service.rules = lambda call: (done.wait(20), (200, None))[1]
    delivery = deliver()
    done.set()
    assert delivery.due_at
    assert "did not answer in time" in delivery.channel.last_error


def test_it_takes_over_from_a_sender_that_died(service, add_robot, tell, sweep_deliveries):
    add_robot()
    tell("One")
    assert claim_batch()
    assert claim_batch() is None
    sweep_deliveries(later=True)
    assert texts(service) == ["One"]


def test_it_drops_what_is_answered_or_stale(owner, service, add_robot, tell, sweep_deliveries):
    add_robot()
    now = timezone.now()
    taken = Dose.objects.create(person=owner.person, state="taken", due_at=now, date=now.date(), time=now.time())
    tell("Taken", doses=[taken])
    Notification.objects.filter(pk=tell("Stale").pk).update(at=now - timedelta(hours=5))
    tell("Fresh")
    sweep_deliveries()
    assert texts(service) == ["Fresh"]


def test_it_leaves_out_a_medicine_marked_before_the_message_went(owner, service, add_robot, tell, sweep_deliveries):
    add_robot()
    now = timezone.now()
    slot = {"person": owner.person, "due_at": now, "date": now.date(), "time": now.time()}
    doses = [Dose.objects.create(title="Aspirin", state="taken", **slot), Dose.objects.create(title="Iron", **slot)]
    tell("Time for: Aspirin, Iron", doses=doses)
    sweep_deliveries()
    assert texts(service) == ["Not marked as taken yet: Iron"]


def test_it_keeps_a_notifications_doses_in_order_as_they_are_marked(api, owner, tell):
    now = timezone.now()
    slot = {"person": owner.person, "due_at": now, "date": now.date(), "time": now.time()}
    doses = [Dose.objects.create(title=title, **slot) for title in "BAC"]
    tell(doses=doses)
    api.post(f"/api/v1/doses/{doses[1].pk}/take")
    assert [dose["title"] for dose in api.get("/api/v1/notifications").json()["results"][0]["doses"]] == list("ABC")


def test_it_sends_once_and_leaves_threads_free_while_providers_are_slow(
    transactional_db, settings, service, add_robot, tell, monkeypatch
):
    settings.RATE_LIMITS = False
    monkeypatch.setattr(posting, "_DEADLINE_S", 30)
    for number in range(12):
        add_robot(f"key-{number}")
    answering = threading.Event()
    service.rules = lambda call: (answering.wait(20), (200, {"errcode": 0}))[1]
    tell()
    with ThreadPoolExecutor(16) as worker:
        tasks = [worker.submit(on_a_thread(send_due_task)) for _ in range(16)]
        wait_for(lambda: sum(task.done() for task in tasks) == 8 == len(service.calls), timeout_s=20)
        answering.set()
    assert [task.exception() for task in tasks] == [None] * 16
    assert sorted(call.query["key"] for call in service.calls) == sorted(f"key-{number}" for number in range(12))


def test_it_sends_nothing_with_outbound_calls_off(api, settings, service, add_robot, deliver):
    robot = add_robot()
    settings.ALLOWED_PRIVATE_HOSTS = []
    assert "does not call outside services" in deliver().channel.last_error
    assert not api.post(f"/api/v1/channels/{robot.pk}/test").json()["ok"]
    assert api.post("/api/v1/channels", {"kind": "wecom", "config": robot.config}).status_code == 400
    kinds = api.get("/api/v1/channels/kinds").json()
    assert not kinds["outbound"]
    assert not any(kind["available"] for kind in kinds["results"])
    assert service.calls == []


def test_it_never_shows_or_logs_a_secret(api, service, add_robot, caplog):
    caplog.set_level("DEBUG")
    robot = add_robot()
    service.answer_next(200, {"errcode": 93000, "errmsg": f"no key {KEY}"})
    shown = api.post(f"/api/v1/channels/{robot.pk}/test").text + api.get("/api/v1/channels").text
    assert "93000" in shown
    assert KEY not in shown + caplog.text + str(Channel.objects.values().get())


def test_it_says_when_the_encryption_key_has_changed(settings, add_robot, deliver):
    add_robot()
    settings.ENCRYPTION_KEY = "another"
    assert "add it again" in deliver().channel.last_error


def test_it_throttles_tests(api, add_robot):
    robot = add_robot()
    assert [api.post(f"/api/v1/channels/{robot.pk}/test").status_code for _ in range(10)] == [200] * 9 + [429]


@pytest.mark.parametrize("config", [{}, {"url": ["a"]}, {"url": "\x00"}, {"url": " "}, "text", None])
def test_it_answers_bad_input_with_400(api, config):
    assert api.post("/api/v1/channels", {"kind": "wecom", "config": config}).status_code == 400


def test_it_keeps_an_outsider_out(api, outsider_api, anonymous_api, add_robot):
    url = f"/api/v1/channels/{add_robot().pk}"
    assert outsider_api.get("/api/v1/channels").json()["results"] == []
    for method, path in (("patch", url), ("delete", url), ("post", f"{url}/test"), ("post", f"{url}/confirm")):
        assert getattr(outsider_api, method)(path).status_code == 404
    for path in ("channels", "channels/kinds", "calendar"):
        assert anonymous_api.get(f"/api/v1/{path}").status_code == 401
    assert api.delete(url).status_code == 204
    assert not Channel.objects.exists()
