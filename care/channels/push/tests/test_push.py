import json
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode
from py_vapid import Vapid

from care.channels.push.tests.device import Device
from care.models import Channel, Dose

SUBSCRIPTION = "/api/v1/push/subscription"


@pytest.fixture
def phone(api, service):
    device = Device(service)
    assert api.put(SUBSCRIPTION, device.subscription).status_code == 200
    return device


@pytest.fixture
def dose(owner):
    now = timezone.now()
    return Dose.objects.create(person=owner.person, title="Metformin", due_at=now, date=now.date(), time=now.time())


@pytest.fixture
def press(anonymous_api):
    return lambda push, action: anonymous_api.post("/api/v1/push/button", {"ticket": push["ticket"], "action": action})


def test_it_sends_an_encrypted_signed_push_that_waits_for_the_phone(api, service, settings, phone, deliver):
    settings.SITE_URL = "https://health.example.org:8443"
    assert deliver("药" * 2000).sent_at
    assert phone.last_push()["text"].startswith("药药")
    headers = service.calls[0].headers
    token, key = re.fullmatch("vapid t=(.+),k=(.+)", headers["Authorization"]).groups()
    claims = json.loads(urlsafe_base64_decode(token.split(".")[1]))
    assert Vapid.verify(headers["Authorization"])
    assert key == api.get(SUBSCRIPTION).json()["key"]
    assert (claims["aud"], claims["sub"], headers["TTL"]) == (service.url, "https://health.example.org", "14400")


@pytest.mark.parametrize("status", [404, 410])
def test_it_forgets_a_dead_subscription(service, phone, tell, sweep_deliveries, status):
    service.answer_next(status)
    tell()
    sweep_deliveries()
    assert not Channel.objects.exists()


def test_it_waits_as_long_as_the_service_asks(service, phone, deliver):
    service.answer_next(429, Retry_After="600")
    delivery = deliver()
    assert delivery.due_at
    assert delivery.channel.free_at > timezone.now() + timedelta(minutes=9)


def test_it_keeps_one_channel_for_a_browser(api, outsider_api, outsider, service, phone):
    Channel.objects.update(hide_details=True)
    assert api.put(SUBSCRIPTION, phone.subscription).json()["hide_details"]
    renewed = Device(service, "renewed")
    api.put(SUBSCRIPTION, renewed.subscription)
    assert Channel.objects.get().config["endpoint"].endswith("renewed")
    outsider_api.put(SUBSCRIPTION, renewed.subscription)
    assert Channel.objects.get().user == outsider


def test_it_ends_with_its_own_sign_out_only(api, owner, phone):
    elsewhere = Client()
    elsewhere.force_login(owner)
    elsewhere.post("/accounts/logout/")
    assert Channel.objects.exists()
    api.post("/accounts/logout/")
    assert not Channel.objects.exists()


def test_it_ends_when_the_password_is_changed_elsewhere(client, owner, phone):
    client.force_login(owner)
    new = "a different long phrase"
    client.post(
        "/accounts/password/change/", {"oldpassword": "correct horse battery", "password1": new, "password2": new}
    )
    assert not Channel.objects.exists()


def test_it_refuses_a_bad_subscription(api, anonymous_api, service, settings):
    good = Device(service).subscription
    assert anonymous_api.put(SUBSCRIPTION, good).status_code == 401
    assert "p256dh" in api.put(SUBSCRIPTION, good | {"keys": good["keys"] | {"p256dh": "B" * 87}}).json()["fields"]
    settings.OUTBOUND, settings.ALLOWED_PRIVATE_HOSTS = True, []
    assert "https://" in api.put(SUBSCRIPTION, good).json()["detail"]
    assert "private network" in api.put(SUBSCRIPTION, good | {"endpoint": f"https://{service.host}"}).json()["detail"]


def test_it_asks_the_guard_again_at_each_send(service, settings, phone, deliver):
    settings.OUTBOUND, settings.ALLOWED_PRIVATE_HOSTS = True, []
    assert "private network" in deliver().channel.last_error
    assert service.calls == []


@pytest.mark.parametrize(
    ("action", "marked"), [("take", {"state": "taken"}), ("skip", {"state": "skipped"}), ("snooze", {"snoozed": True})]
)
def test_it_marks_a_dose_and_undoes_that_with_no_session(phone, deliver, dose, press, action, marked):
    deliver(doses=[dose])
    receipt = press(phone.last_push(), action).json()
    assert "Metformin" in receipt["text"]
    assert Dose.objects.filter(**marked).exists()
    assert press(receipt, "undo").json()["actions"] == phone.last_push()["actions"]
    assert Dose.objects.filter(state="due", snoozed=False).exists()


def test_it_warns_of_a_double_dose(phone, deliver, dose, press):
    deliver(doses=[dose])
    press(phone.last_push(), "take")
    assert "double dose" in press(phone.last_push(), "take").json()["text"]


def test_it_refuses_an_altered_ticket_and_one_of_a_removed_device(phone, deliver, dose, press):
    deliver(doses=[dose])
    assert press({"ticket": f"x{phone.last_push()['ticket']}"}, "take").status_code == 404
    Channel.objects.all().delete()
    assert press(phone.last_push(), "take").status_code == 404
    assert Dose.objects.get().state == "due"


def test_it_hides_the_buttons_with_the_details(phone, deliver, dose):
    Channel.objects.update(hide_details=True)
    delivery = deliver(doses=[dose])
    assert phone.last_push() == {"text": "You have a reminder.", "link": "/today", "tag": str(delivery.notification_id)}
