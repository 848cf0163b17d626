from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.consent import CONSENT_NOTICE, CONSENT_VERSION
from accounts.models import Invitation, User
from accounts.services.invitations import invite
from accounts.tests.steps import PASSWORD, bearer

pytestmark = pytest.mark.django_db


@pytest.fixture
def by_api(anonymous_api):
    def post(**fields):
        return anonymous_api.post("/api/v1/auth/signup", {"email": "li@example.com", "password": PASSWORD} | fields)

    return post


@pytest.fixture
def by_page(client):
    def post(headers=None, **fields):
        return client.post("/accounts/signup/", {"password1": PASSWORD, "consent": "on"} | fields, headers=headers)

    return post


def test_it_gives_a_token_that_works_at_once(by_api):
    response = by_api(language="zh", timezone="Asia/Shanghai")
    assert response.status_code == 201
    profile = bearer(response.json()["token"]).get("/api/v1/profile").json()
    assert (profile["language"], profile["timezone"], profile["country"]) == ("zh", "Asia/Shanghai", "CN")
    assert profile["welcomed"] is False
    assert User.objects.get().consents.get().version == CONSENT_VERSION


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("email", "not an address"),
        ("email", ""),
        ("email", " OWNER@Example.com"),
        ("email", "a\x00@example.com"),
        ("email", "㍿" * 200 + "@example.com"),
        ("username", "Owner"),
        ("username", "someone@else.org"),
        ("password", "short"),
        ("password", "password123"),
        ("language", "fr"),
        ("timezone", "Mars/Olympus"),
        ("timezone", "../../etc/passwd"),
    ],
)
def test_it_names_what_is_wrong_and_creates_nothing(by_api, owner, field, value):
    response = by_api(**{field: value})
    assert response.status_code == 400
    assert list(response.json()["fields"]) == [field]
    assert User.objects.count() == 1


def test_it_gives_no_rights_that_the_request_asks_for(by_api):
    by_api(is_staff=True, is_superuser=True)
    assert User.objects.filter(is_staff=False, is_superuser=False).count() == 1


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("王秀英", "王秀英"), ("138 0013 8000", "13800138000"), (" Mary  O'Neil", "mary o'neil"), ("Li@X.cn", "li@x.cn")],
)
def test_it_takes_just_a_user_name_on_the_page(by_page, client, typed, stored):
    assert by_page(username=typed).status_code == 302
    assert User.objects.get().username == stored
    assert client.get("/api/v1/profile").status_code == 200


def test_it_takes_language_and_zone_from_the_browser(by_page):
    by_page({"Accept-Language": "zh-TW,zh;q=0.9"}, email="li@example.com", timezone="Asia/Calcutta")
    person = User.objects.get().person
    assert (person.language, person.country) == ("zh", "IN")


def test_it_is_not_stopped_by_a_zone_that_the_browser_made_up(by_page):
    by_page(email="li@example.com", timezone="Etc/Unknown")
    assert User.objects.get().person.timezone == "UTC"


def test_it_shows_a_refusal_beside_its_field(by_page, owner):
    form = by_page(username="owner", password1="12345678").context["form"]
    assert set(form.errors) == {"username", "password1"}


def test_it_shows_the_notice_and_needs_consent(by_page):
    response = by_page(email="li@example.com", consent="")
    assert str(CONSENT_NOTICE[0]) in response.text
    assert "pseudonym" in response.text
    assert not User.objects.exists()


@pytest.mark.parametrize("rule", ["closed", "misspelt"])
def test_it_lets_nobody_in_when_closed(by_api, by_page, settings, rule):
    settings.SIGNUP = rule
    assert by_api().status_code == 403
    assert by_page(email="li@example.com").template_name == "account/signup_closed.html"
    assert not User.objects.exists()


def test_it_needs_an_invitation_when_the_site_says_so(by_api, by_page, settings):
    settings.SIGNUP = "invitation"
    assert "invitation" in by_api().json()["fields"]
    assert "invitation" in by_page(email="li@example.com", invitation="AAAA").context["form"].errors
    assert not User.objects.exists()


def test_it_spends_an_invitation_once_and_only_on_success(by_api, settings):
    settings.SIGNUP = "invitation"
    code = invite(actor=None).rpartition("=")[2]
    assert by_api(invitation=code, password="short").status_code == 400
    assert by_api(invitation=code.lower().replace("-", " ")).status_code == 201
    assert by_api(invitation=code, email="wang@example.com").status_code == 400


def test_it_refuses_an_expired_invitation(by_api, settings):
    settings.SIGNUP = "invitation"
    link = invite(actor=None)
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert by_api(invitation=link).status_code == 400


def test_it_follows_the_link_that_the_invite_command_prints(by_page, client, settings):
    settings.SIGNUP = "invitation"
    call_command("invite", "for mum", stdout=(printed := StringIO()))
    form = client.get(printed.getvalue().strip()).context["form"]
    assert by_page(username="mum", invitation=form["invitation"].value()).status_code == 302


def test_it_counts_page_and_api_against_one_limit(by_api, by_page, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    by_page(username="first", consent="")
    assert by_api().status_code == 429


def test_it_gives_every_user_a_person():
    call_command("createsuperuser", "--noinput", username="Root", email="Root@Example.com", stdout=StringIO())
    assert User.objects.get(username="root", email="root@example.com").person.timezone == "UTC"
