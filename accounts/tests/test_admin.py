import time

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from django.contrib import admin
from django.contrib.auth.models import Permission

from accounts.models import AuditEntry, Person, Token, User
from accounts.services.audit import audit
from accounts.services.profile import update_profile
from accounts.tests.steps import PASSWORD, add_second_factor, bearer, sign_in, totp_code

USERS = "/admin/accounts/user/"


@pytest.fixture
def boss(db):
    return User.objects.create_superuser("boss", password=PASSWORD)


@pytest.fixture
def staff(boss, client):
    add_second_factor(boss)
    client.post(sign_in(client, "boss").url, {"code": totp_code()})
    return client


def ends_at(client, url="/admin/"):
    return client.get(url, follow=True).request["PATH_INFO"]


def test_it_opens_after_password_and_code_and_audits_the_visit(staff, boss):
    assert staff.get(USERS).status_code == 200
    assert AuditEntry.objects.get(action="admin.visited", actor=boss).details == {"method": "GET", "path": USERS}


def test_it_takes_no_password_on_the_admins_own_form(boss, client):
    client.post("/admin/login/", {"username": "boss", "password": PASSWORD})
    assert client.get("/api/v1/profile").status_code == 401
    assert ends_at(client) == "/accounts/login/"


def test_it_refuses_an_ordinary_user_even_with_a_second_factor(owner, client):
    add_second_factor(owner)
    client.post(sign_in(client, "owner").url, {"code": totp_code()})
    assert client.get(USERS, follow=True).status_code == 403


def test_it_leads_staff_to_set_up_a_second_factor(boss, client, django_capture_on_commit_callbacks):
    sign_in(client, "boss")
    client.post(ends_at(client), {"password": PASSWORD})
    page = client.get("/admin/", follow=True)
    assert page.request["PATH_INFO"] == "/accounts/2fa/totp/activate/"
    with django_capture_on_commit_callbacks(execute=True):
        response = client.post(page.request["PATH_INFO"], {"code": totp_code(page.context["form"].secret)})
    response.wsgi_request.session.save()  # Outside a test the callback runs before the session is saved.
    assert ends_at(client) == "/admin/"


def test_it_asks_an_older_session_for_the_code(boss, client):
    sign_in(client, "boss")
    add_second_factor(boss)
    RecoveryCodes.activate(boss)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    for page in ["/admin/", "/accounts/2fa/recovery-codes/", "/accounts/2fa/totp/deactivate/"]:
        assert ends_at(client, page) == "/accounts/2fa/reauthenticate/"
    client.post("/accounts/2fa/reauthenticate/", {"code": totp_code()})
    assert ends_at(client) == "/admin/"


def test_it_asks_for_the_code_again_after_twelve_hours(staff, monkeypatch):
    later = time.time() + 12 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert ends_at(staff) == "/accounts/2fa/reauthenticate/"


def test_it_ends_staff_rights_with_the_second_factor(staff):
    Authenticator.objects.all().delete()
    assert staff.get("/admin/").status_code == 302


def test_it_gives_a_token_no_staff_rights(boss, owner, log_in):
    add_second_factor(boss)
    client = bearer(log_in("boss", code=totp_code()).json()["token"])
    assert ends_at(client) == "/accounts/login/"
    assert client.get(f"/api/v1/profile?person={owner.person.pk}").status_code == 404


def test_it_does_not_redirect_off_the_site(staff):
    assert staff.get("/admin/login/?next=https://elsewhere.example/").url == "/admin/"


def test_it_shows_accounts_without_their_profile(staff, owner):
    update_profile(actor=owner, person=owner.person, name="Grandma", conditions=["asthma"])
    page = staff.get(f"{USERS}{owner.pk}/change/").text
    assert owner.email in page
    assert not any(private in page for private in ["Grandma", "asthma", owner.password])
    assert not any(admin.site.is_registered(model) for model in [Person, Token, EmailAddress, Authenticator])
    assert staff.get(f"{USERS}{owner.pk}/delete/").status_code == 403


def test_it_audits_new_rights_and_lets_nobody_change_an_address_or_password(staff, owner):
    form = {"is_active": "on", "is_staff": "on", "email": "boss@example.com", "password": "mine now"}
    staff.post(f"{USERS}{owner.pk}/change/", form)
    assert User.objects.filter(email=owner.email, password=owner.password, is_staff=True).exists()
    assert AuditEntry.objects.get(action="account.rights_changed", person=owner.person).details == {"is_staff": True}


def test_it_audits_a_reset_link(staff, boss, owner):
    response = staff.post(USERS, {"action": "reset_link", "_selected_action": owner.pk})
    link = response.context["link"]
    assert link in response.text
    assert AuditEntry.objects.get(action="account.reset_link_made", person=owner.person).actor == boss
    assert link.split("-")[-1] not in str(list(AuditEntry.objects.values()))


def test_it_keeps_rights_and_reset_links_from_lesser_staff(staff, boss, owner):
    User.objects.update(is_superuser=False)
    boss.user_permissions.set(Permission.objects.filter(codename="change_user"))
    assert staff.post(f"{USERS}{owner.pk}/change/", {"is_superuser": "on"}).status_code == 403
    staff.post(USERS, {"action": "reset_link", "_selected_action": owner.pk})
    assert not AuditEntry.objects.filter(action="account.reset_link_made").exists()
    assert staff.post("/admin/accounts/invitation/add/", {"note": "a friend"}).status_code == 403


def test_it_makes_an_invitation(staff, anonymous_api, settings):
    settings.SIGNUP = "invitation"
    link = staff.post("/admin/accounts/invitation/add/", {"note": "mum"}).context["link"]
    account = {"username": "mum", "password": PASSWORD, "invitation": link}
    assert anonymous_api.post("/api/v1/auth/signup", account).status_code == 201


def test_it_keeps_the_audit_log_read_only(staff, owner):
    entry = audit(actor=owner, action="tool.called", person=owner.person, tool="calculate")
    log = "/admin/accounts/auditentry/"
    assert "calculate" in staff.get(log).text
    assert "calculate" in staff.get(f"{log}{entry.pk}/change/").text
    for page in ["add/", f"{entry.pk}/change/", f"{entry.pk}/delete/"]:
        assert staff.post(log + page, {"post": "yes"}).status_code == 403
