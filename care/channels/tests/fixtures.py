"""Outbound calls are off in tests, so the guard lets a channel reach `service` and nothing else."""

import uuid

import pytest

from care.channels.tests.fake_service import FakeService


@pytest.fixture
def service(settings):
    with FakeService() as server:
        settings.CHANNEL_URLS = dict.fromkeys(settings.CHANNEL_URLS, server.url)
        settings.ALLOWED_PRIVATE_HOSTS = [server.host]
        yield server


@pytest.fixture
def add_channel(api, service):
    """Adds one of `owner`'s through the API, and gives the row."""
    from care.models import Channel

    def add(kind, *, hide_details=False, **config):
        response = api.post("/api/v1/channels", {"kind": kind, "config": config, "hide_details": hide_details})
        assert response.status_code == 201, response.json()
        return Channel.objects.get(pk=response.json()["id"])

    return add


@pytest.fixture
def tell(owner):
    """Puts a line in `owner`'s inbox."""
    from care.services.notifications import Notice, notify

    def put(text="Time for: metformin", **fields):
        fields = {"kind": "reminder", "key": uuid.uuid4().hex, "discreet_text": "You have a reminder."} | fields
        return notify(Notice(user_id=owner.pk, person_id=owner.person.pk, text=text, **fields))

    return put


@pytest.fixture
def sweep_deliveries():
    """Sends what is due, as the worker would. `later` skips the waits between tries."""
    from django.utils import timezone

    from care.models import Channel, Delivery
    from care.services.deliveries import claim_batch, send_batch

    def run(*, later=False):
        if later:
            Channel.objects.update(free_at=timezone.now())
            Delivery.objects.exclude(due_at=None).update(due_at=timezone.now())
        while batch := claim_batch():
            send_batch(batch=batch)

    return run


@pytest.fixture
def deliver(tell, sweep_deliveries):
    """Notifies `owner`, makes the first try, and gives the delivery."""

    def send(*text, **fields):
        notification = tell(*text, **fields)
        sweep_deliveries(later=True)
        return notification.deliveries.get()

    return send
