from datetime import timedelta

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.services.profile import update_profile
from chat.models import Thread
from chat.services.threads import start_thread
from frontend.navigation import SETTINGS_SECTIONS

PAGES = [
    "/chat/new",
    "/today",
    "/trends",
    "/journal",
    "/journal/memories",
    "/welcome/1",
    "/settings",
    *(reverse(section.url_name) for sections in SETTINGS_SECTIONS.values() for section in sections),
]


@pytest.fixture
def welcomed(owner):
    update_profile(actor=owner, person=owner.person, welcomed=True)


@pytest.mark.parametrize("path", PAGES)
def test_it_shows_a_page_to_a_member_alone(api, anonymous_api, path):
    assert api.get(path).status_code == 200
    assert anonymous_api.get(path).url == f"/accounts/login/?next={path}"


def test_it_gives_an_outsider_a_404_for_a_thread(api, outsider_api, owner):
    path = f"/chat/{start_thread(user=owner).pk}"
    assert api.get(path).status_code == 200
    response = outsider_api.get(path)
    assert response.status_code == 404
    assert "There is no such page" in response.text


def test_it_lets_no_browser_keep_a_profile(api):
    assert "no-store" in api.get("/settings/profile")["Cache-Control"]


def test_it_welcomes_until_that_is_skipped(api):
    assert api.get("/").url == "/welcome/1"
    api.post("/welcome/1", {"skip": ""}, format="multipart")
    assert api.get("/").url == "/chat/new"


def test_it_has_no_fourth_step(api):
    assert api.get("/welcome/4").status_code == 404


@pytest.mark.usefixtures("welcomed")
def test_it_returns_to_ones_own_recent_thread_only(api, owner, outsider):
    thread = start_thread(user=owner)
    start_thread(user=outsider)
    assert api.get("/").url == f"/chat/{thread.pk}"

    Thread.objects.filter(pk=thread.pk).update(updated_at=timezone.now() - timedelta(days=1))
    assert api.get("/").url == "/chat/new"


def test_it_keeps_a_name_as_text(api, owner):
    update_profile(actor=owner, person=owner.person, name='</script>"><b>')
    for path in ("/chat/new", "/settings/profile"):
        assert "<b>" not in api.get(path).text


def test_it_follows_the_browsers_language_when_signed_out(anonymous_api):
    chinese = {"Accept-Language": "zh-CN"}
    assert "欢迎回来" in anonymous_api.get("/accounts/login/", headers=chinese).text
    assert "Message HealthMate" in anonymous_api.get("/translations.js", headers=chinese).text


def test_it_explains_an_expired_form(db):
    response = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert response.status_code == 403
    assert "This form has expired" in response.text


def test_it_draws_the_500_page_with_no_request_and_no_database():
    assert "Something went wrong" in render_to_string("500.html")
