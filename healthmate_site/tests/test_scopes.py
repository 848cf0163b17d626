"""Narrow tokens, on every route that the site has."""

import re

import pytest
from django.urls import path
from rest_framework.permissions import AllowAny
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Token, User
from accounts.scopes import ALLOWED, SOCKET
from accounts.tests.steps import bearer
from accounts.tokens import create_token
from healthmate_site import urls
from healthmate_site.tests.test_api import PUBLIC, path_for, routes


class NewApi(APIView):
    permission_classes = [AllowAny]

    def get(self, request):
        return Response()


urlpatterns = [path("api/v1/new", NewApi.as_view())]


@pytest.fixture
def holding(owner):
    return lambda scope: bearer(create_token(user=owner, name="test", scope=scope)[1])


@pytest.mark.parametrize("scope", ALLOWED)
def test_it_lets_a_narrow_token_through_only_where_its_scope_says(holding, scope, monkeypatch):
    # Whatever gets past authentication stops here, so that no view runs.
    monkeypatch.setattr(APIView, "check_permissions", lambda view, request: view.http_method_not_allowed(request))
    client, private = holding(scope), set(routes(urls.api)) - PUBLIC
    paths = {"/api/v1/" + re.sub(r"<[^>]+>", "*", route): path_for(route) for route in private | {"schema"}}
    statuses = {
        (method, route): client.generic(method, address).status_code
        for route, address in (paths | {"/metrics": "/metrics", "/docs": "/docs"}).items()
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE")
    }
    assert set(statuses.values()) == {403, 405}
    let_in = {call for call, status in statuses.items() if status == 405}
    assert let_in == {call for call in ALLOWED[scope] if call[0] != SOCKET}


def test_it_lets_a_read_only_token_write_nothing_but_its_own_end():
    assert {call for call in ALLOWED["read"] if call[0] not in ("GET", SOCKET)} == {("POST", "/api/v1/auth/logout")}


@pytest.mark.parametrize("scope", ALLOWED)
def test_it_keeps_tokens_the_export_and_the_pages_from_a_narrow_token(holding, scope):
    client = holding(scope)
    refusal = client.post("/api/v1/tokens", {"name": "wider", "scope": "full"})
    assert (refusal.status_code, refusal.json()["code"], Token.objects.count()) == (403, "insufficient_scope", 1)
    assert [client.get(address).status_code for address in ("/api/v1/export", "/settings/tokens")] == [403, 302]


@pytest.mark.urls(__name__)
def test_it_closes_a_new_route_to_narrow_tokens(holding):
    assert [holding(scope).get("/api/v1/new").status_code for scope in ("full", *ALLOWED)] == [200, 403, 403, 403]


def test_it_opens_the_metrics_to_a_read_only_token_of_staff_alone(holding):
    assert holding("read").get("/metrics").status_code == 403
    User.objects.update(is_staff=True)
    assert [holding(scope).get("/metrics").status_code for scope in ("read", "readings")] == [200, 403]


def test_it_makes_a_full_token_unless_told_otherwise(api):
    made = [api.post("/api/v1/tokens", {"name": "a"} | more) for more in ({}, {"scope": "read"}, {"scope": "root"})]
    assert [response.json().get("scope") for response in made] == ["full", "read", None]
