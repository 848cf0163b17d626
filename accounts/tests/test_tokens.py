import pytest
from rest_framework.test import APIClient

from accounts.models import Token, User
from accounts.tests.steps import bearer
from accounts.tokens import create_sign_in_token, create_token, user_for_token


@pytest.fixture
def raw(owner):
    return create_token(user=owner, name="scales")[1]


def test_it_shows_a_token_once_and_stores_only_its_hash(api):
    created = api.post("/api/v1/tokens", {"name": "scales"})
    assert created.status_code == 201
    raw = created.json()["token"]
    assert raw not in str(Token.objects.values().get())
    listed = bearer(raw).get("/api/v1/tokens")
    assert raw not in listed.text
    assert listed.json()["results"][0]["last_used_at"]


@pytest.mark.parametrize("name", ["", " ", "x" * 61, "a\x00", None])
def test_it_refuses_a_bad_name(api, name):
    assert api.post("/api/v1/tokens", {"name": name}).status_code == 400


def test_it_revokes_a_token(api, raw):
    assert api.delete(f"/api/v1/tokens/{Token.objects.get().pk}").status_code == 204
    assert bearer(raw).get("/api/v1/profile").status_code == 401


def test_it_hides_tokens_from_an_outsider(outsider_api, raw):
    assert outsider_api.get("/api/v1/tokens").json()["results"] == []
    assert outsider_api.delete(f"/api/v1/tokens/{Token.objects.get().pk}").status_code == 404
    assert user_for_token(raw)


@pytest.mark.parametrize("route", ["profile", "tokens", "auth/logout"])
@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Bearer a b", "Bearer \xff", "Basic eDp5"])
def test_it_answers_401_without_a_good_token(anonymous_api, route, header):
    response = anonymous_api.get(f"/api/v1/{route}", HTTP_AUTHORIZATION=header)
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_it_needs_the_csrf_token_with_a_cookie(owner):
    client = APIClient(enforce_csrf_checks=True)
    client.force_login(owner)
    assert client.post("/api/v1/tokens", {"name": "forged"}).status_code == 403


def test_it_signs_out_only_the_token_that_asks(owner, raw, log_in):
    other = log_in().json()["token"]
    assert bearer(raw).post("/api/v1/auth/logout").status_code == 204
    assert (user_for_token(raw), user_for_token(other)) == (None, owner)


def test_it_signs_out_a_session(api):
    assert api.post("/api/v1/auth/logout").status_code == 204
    assert api.get("/api/v1/profile").status_code == 401


def test_it_ignores_the_token_of_a_deactivated_user(raw):
    User.objects.update(is_active=False)
    assert user_for_token(raw) is None


def test_it_checks_a_token_in_one_query(raw, django_assert_num_queries):
    user_for_token(raw)
    with django_assert_num_queries(1):
        assert user_for_token(raw).person.language == "en"


def test_it_limits_named_tokens(api, owner):
    for number in range(50):
        create_token(user=owner, name=str(number))
    assert "50" in api.post("/api/v1/tokens", {"name": "one more"}).json()["detail"]


def test_it_drops_the_stalest_sign_in_token_but_never_a_named_one(owner, raw):
    stalest, second, *_ = [create_sign_in_token(user=owner) for _ in range(51)]
    assert [user_for_token(token) for token in (stalest, second, raw)] == [None, owner, owner]


def test_it_documents_bearer_tokens(anonymous_api):
    schema = anonymous_api.get("/api/v1/schema?format=json").json()
    assert {"type": "http", "scheme": "bearer"} in schema["components"]["securitySchemes"].values()
