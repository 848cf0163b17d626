import time
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from accounts.tests.steps import PASSWORD

pytestmark = pytest.mark.django_db

FORM = {"username": "boss", "password1": PASSWORD, "consent": "on"}


def admin_link():
    call_command("admin_link", stdout=(printed := StringIO()))
    return printed.getvalue().strip()


def test_it_creates_the_administrator_even_with_signup_closed(client, settings):
    settings.SIGNUP, settings.SITE_URL = "closed", "https://health.example"
    link = admin_link()
    assert link.startswith("https://health.example/")
    assert "pseudonym" in client.get(link).text
    assert client.post(link, FORM | {"password1": "short"}).context["form"].errors
    assert client.post(link, FORM).status_code == 302
    assert User.objects.get(is_superuser=True, is_staff=True).consents.exists()
    assert client.get("/api/v1/profile").status_code == 200
    assert admin_link() == ""


def test_it_keeps_a_used_link_dead_after_the_administrator_has_gone(client):
    link = admin_link()
    client.post(link, FORM)
    assert Client().post(link, FORM | {"username": "second"}).status_code == 404
    User.objects.all().delete()
    assert Client().post(link, FORM).status_code == 404
    assert Client().post(admin_link(), FORM).status_code == 302


def test_it_refuses_a_forged_or_old_link(client, monkeypatch):
    link, tomorrow = admin_link(), time.time() + 25 * 3600
    assert client.post(f"{link[:-1]}x/", FORM).status_code == 404
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert client.post(link, FORM).status_code == 404
    assert not User.objects.exists()
