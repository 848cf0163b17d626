import pytest
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from django.test import Client

from accounts.models import User
from accounts.services.signup import create_account
from accounts.tests.steps import PASSWORD, TOTP_SECRET, add_second_factor, bearer, sign_in, totp_code

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("account", "typed"),
    [
        ({"email": "li@example.com"}, " LI@Example.COM "),
        ({"email": "li@example.com", "username": "Li Na"}, "li  na"),
        ({"username": "Élise"}, "ÉLISE"),
        ({"username": "王秀英"}, "王秀英"),
        ({"username": "13800138000"}, "１３８-0013-8000"),
    ],
)
def test_it_signs_in_however_the_name_is_typed(client, log_in, account, typed):
    create_account(password=PASSWORD, **account)
    assert bearer(log_in(typed).json()["token"]).get("/api/v1/profile").status_code == 200
    sign_in(client, typed)
    assert client.get("/api/v1/profile").status_code == 200


def test_it_answers_alike_for_a_wrong_password_and_an_unknown_account(owner, log_in):
    wrong, unknown = log_in("owner@example.com", "wrong"), log_in("nobody@example.com")
    assert wrong.status_code == unknown.status_code == 401
    assert wrong.json() == unknown.json()


@pytest.mark.parametrize("body", [{}, [], {"password": "x"}, {"email": "a\x00", "password": "x"}, {"email": {}}])
def test_it_refuses_a_malformed_sign_in(anonymous_api, body):
    assert anonymous_api.post("/api/v1/auth/login", body).status_code == 400


def test_it_keeps_out_a_deactivated_user(owner, client, log_in):
    User.objects.update(is_active=False)
    assert log_in().json()["code"] == "inactive"
    sign_in(client, "owner")
    assert client.get("/api/v1/profile").status_code == 401


def test_it_counts_failures_on_page_and_api_together(owner, outsider, client, log_in):
    for port in range(3):
        sign_in(Client(headers={"Host": f"localhost:{8000 + port}"}), "OWNER", "wrong")
    for _ in range(2):
        assert log_in("owner", "wrong").status_code == 401
    assert log_in().status_code == 429
    assert sign_in(client, "owner").status_code == 200
    assert log_in("outsider").status_code == 200


def test_it_lifts_the_limit_when_limits_are_off(owner, log_in, settings):
    settings.ACCOUNT_RATE_LIMITS = False
    assert {log_in(password="wrong").status_code for _ in range(8)} == {401}


def test_it_signs_in_and_throttles_with_redis_down(db, client, log_in, settings, tmp_path):
    name = create_account(password=PASSWORD, username="redis is down").username
    settings.CACHES = {"default": settings.CACHES["default"] | {"LOCATION": f"unix://{tmp_path}/none"}}
    assert sign_in(client, name).status_code == 302
    assert log_in(name).status_code == 200
    assert [log_in(name, "wrong").status_code for _ in range(6)] == [401] * 5 + [429]


def test_it_asks_for_the_second_factor_over_the_api(owner, log_in):
    add_second_factor(owner)
    assert log_in().json()["code"] == "second_factor_required"
    assert log_in(code="abcdef").json()["code"] == "wrong_second_factor"
    assert log_in(password="wrong", code=totp_code()).status_code == 401
    assert not owner.tokens.exists()
    code = totp_code()
    assert log_in(code=code).status_code == 200
    assert log_in(code=code).status_code == 401


def test_it_throttles_guesses_at_the_second_factor(owner, log_in):
    add_second_factor(owner)
    assert [log_in(code="abcdef").status_code for _ in range(6)] == [401] * 5 + [429]


def test_it_takes_a_recovery_code_once(owner, log_in):
    add_second_factor(owner)
    code = RecoveryCodes.activate(owner).get_unused_codes()[0]
    assert [log_in(code=code).status_code for _ in range(2)] == [200, 401]


def test_it_encrypts_the_second_factors_secret(owner):
    assert TOTP_SECRET not in str(add_second_factor(owner).data)
