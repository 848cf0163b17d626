import re
import socket
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.services.signup import create_account
from accounts.tests.steps import PASSWORD, add_second_factor, sign_in
from accounts.tokens import create_token, user_for_token

pytestmark = pytest.mark.django_db

RESET = "/accounts/password/reset/"
NEW = "three new words"


def use_link(link):
    client = Client()
    response = client.get(link)
    return response.status_code == 302 and client.post(response.url, {"password1": NEW, "password2": NEW}).url


def reset_link(*arguments):
    call_command("reset_link", *arguments, stdout=(printed := StringIO()))
    return printed.getvalue().strip()


def test_it_mails_a_link_to_the_site_whatever_the_host_header(owner, client, mailoutbox, settings, log_in):
    settings.ALLOWED_HOSTS, settings.SITE_URL = ["*"], "https://health.example"
    client.post(RESET, {"email": "Owner@Example.com"}, headers={"Host": "forged.example"})
    (mail,) = mailoutbox
    assert mail.to == ["owner@example.com"]
    assert "forged" not in mail.body + mail.subject
    link = re.search(r"https://health\.example/\S+", mail.body)[0]
    assert use_link(link)
    assert not use_link(link)
    assert log_in(password=NEW).status_code == 200


def test_it_answers_alike_for_an_unknown_address(owner, client, mailoutbox):
    unknown = client.post(RESET, {"email": "nobody@example.com"})
    assert mailoutbox == []
    assert unknown.url == client.post(RESET, {"email": owner.email}).url


def test_it_limits_mails_to_one_address(owner, client, mailoutbox):
    assert [client.post(RESET, {"email": owner.email}).status_code for _ in range(6)] == [302] * 5 + [429]


@pytest.mark.parametrize("backend", ["dummy", "console"])
def test_it_says_so_when_the_site_has_no_mail(owner, client, settings, capsys, backend):
    settings.EMAIL_BACKEND = f"django.core.mail.backends.{backend}.EmailBackend"
    assert "cannot send email" in client.post(RESET, {"email": owner.email}).text
    assert "/reset/key/" not in capsys.readouterr().out


def test_it_says_so_when_the_mail_server_fails(owner, client, settings, caplog):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = not_listening.getsockname()
        assert "could not send" in client.post(RESET, {"email": owner.email}).text
    assert "/reset/key/" not in caplog.text


def test_it_ends_tokens_sessions_and_the_lockout_on_a_reset(owner, outsider, api, log_in):
    mine, theirs = (create_token(user=user, name="scales")[1] for user in (owner, outsider))
    for _ in range(5):
        log_in(password="wrong")
    assert use_link(reset_link("OWNER"))
    assert (user_for_token(mine), user_for_token(theirs)) == (None, outsider)
    assert api.get("/api/v1/profile").status_code == 401
    assert log_in(password=NEW).status_code == 200


def test_it_does_not_let_one_users_link_reset_another(owner, outsider):
    assert not use_link(reset_link("outsider").replace(outsider.pk.hex, owner.pk.hex))


def test_it_tells_the_user_at_every_sign_in_that_a_link_was_made():
    create_account(username="王秀英", password=PASSWORD)
    assert use_link(reset_link("王秀英"))
    for client in [Client(), Client()]:
        sign_in(client, "王秀英", NEW)
        assert "an administrator made a link" in client.get("/accounts/email/").text


def test_it_keeps_the_second_factor_unless_told_otherwise(owner, log_in):
    add_second_factor(owner)
    use_link(reset_link("owner"))
    assert log_in(password=NEW).json()["code"] == "second_factor_required"
    reset_link("owner", "--remove-second-factor")
    assert log_in(password=NEW).status_code == 200


@pytest.mark.parametrize("login", ["nobody", ""])
def test_it_makes_no_link_for_an_unknown_account(login):
    create_account(username="has no email", password=PASSWORD)
    with pytest.raises(CommandError, match="No account"):
        reset_link(login)


def test_it_keeps_only_named_tokens_after_a_password_change(owner, client, log_in):
    named, signed_in = create_token(user=owner, name="scales")[1], log_in().json()["token"]
    sign_in(client, "owner")
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW})
    assert (user_for_token(named), user_for_token(signed_in)) == (owner, None)


def test_it_changes_the_address_and_retires_the_old_one(client, log_in, mailoutbox):
    create_account(email="old@example.com", password=PASSWORD)
    link = reset_link("old@example.com")
    sign_in(client, "old@example.com")
    client.post("/accounts/email/", {"email": "New@example.com", "password": PASSWORD})
    assert not use_link(link)
    assert (log_in("old@example.com").status_code, log_in("new@example.com").status_code) == (401, 200)


@pytest.mark.parametrize(("email", "password"), [("new@example.com", "wrong"), ("outsider@example.com", PASSWORD)])
def test_it_refuses_a_new_address_without_the_password_or_if_taken(owner, outsider, client, email, password):
    client.force_login(owner)
    assert client.post("/accounts/email/", {"email": email, "password": password}).context["form"].errors
    owner.refresh_from_db()
    assert owner.email == "owner@example.com"


def test_it_sends_a_visitor_from_the_address_page_to_sign_in(client):
    assert client.get("/accounts/email/").url.startswith("/accounts/login/")
