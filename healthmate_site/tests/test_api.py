"""What every REST route shares."""

import re
import uuid

import pytest
from django.core.management import call_command
from django.db import OperationalError
from django.urls import URLResolver

from chat.services.threads import start_thread
from healthmate_site import urls

PUBLIC = {
    "auth/signup",
    "auth/login",
    "schema",
    # Each of these three carries a secret of its own.
    "report/shared/<slug:secret>",
    "push/button",
    "calendar/<slug:secret>.ics",
    # The answer to an unknown route.
    "<path:path>",
}


def routes(patterns, prefix=""):
    for entry in patterns:
        route = prefix + str(entry.pattern)
        yield from routes(entry.url_patterns, route) if isinstance(entry, URLResolver) else [route]


def path_for(route):
    return "/api/v1/" + re.sub(r"<[^>]+>", "1", re.sub(r"<uuid:\w+>", str(uuid.uuid4()), route))


def test_it_refuses_a_signed_out_caller_on_every_route_but_the_public_ones(anonymous_api):
    let_in = {
        route
        for route in routes(urls.api)
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE")
        if anonymous_api.generic(method, path_for(route)).status_code != 401
    }
    assert let_in == PUBLIC


def test_it_refuses_options_on_every_route(api):
    assert {api.options(path_for(route)).status_code for route in routes(urls.api)} == {404, 405}


def test_it_has_a_valid_schema_and_passes_the_checks_without_warnings(db, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    call_command("check", "--fail-level", "WARNING")
    assert "/api/v1/chat:" in (tmp_path / "schema.yml").read_text()


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("GET", "nowhere", "", 404, "not_found"),
        ("GET", f"threads/{uuid.UUID(int=1)}", "", 404, "not_found"),
        ("PUT", "threads", "{}", 405, "method_not_allowed"),
        ("POST", "threads", "{", 400, "parse_error"),
        ("POST", "threads", b"\xff", 400, "parse_error"),
        pytest.param("POST", "threads", "[" * 100_000, 400, "parse_error", id="deep"),
        ("POST", "threads", "[]", 400, "invalid"),
        ("POST", "threads/import", '{"messages": [{"role": "\\ud800"}]}', 400, "invalid"),
    ],
)
def test_it_gives_every_error_one_shape(api, method, path, body, status, code):
    response = api.generic(method, f"/api/v1/{path}", body, content_type="application/json")
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert set(response.json()) == {"code", "detail"} | ({"fields"} if status == 400 else set())


def test_it_names_a_nested_field_by_its_path(api):
    messages = [{"role": role, "text": "Hello", "at": "2024-05-01T08:00:00Z"} for role in ("user", "nobody")]
    problem = api.post("/api/v1/threads/import", {"title": "Old", "messages": messages}).json()
    assert list(problem["fields"]) == ["messages.1.role"]
    assert problem["detail"].startswith("messages.1.role: ")


@pytest.mark.parametrize(
    ("fault", "status", "code"), [(OperationalError, 503, "unavailable"), (KeyError, 500, "internal")]
)
def test_it_keeps_that_shape_when_the_fault_is_ours(api, monkeypatch, fault, status, code):
    def fail(**arguments):
        raise fault

    monkeypatch.setattr("chat.api.threads.threads_of", fail)
    api.raise_request_exception = False
    response = api.get("/api/v1/threads")
    assert (response.status_code, response.json()["code"]) == (status, code)


def test_it_states_the_limit_of_a_body_in_the_users_language(api):
    api.patch("/api/v1/profile", {"language": "zh"})
    assert api.post("/api/v1/threads", {"title": " " * 15 * 2**20}).status_code == 201
    response = api.post("/api/v1/threads", {"title": " " * 16 * 2**20})
    assert (response.status_code, response.json()["detail"]) == (413, "一次请求最多 16 MB。")


def test_it_pages_by_a_next_link(api, owner):
    for title in "abcd":
        start_thread(user=owner, title=title)
    first = api.get("/api/v1/threads?limit=2").json()
    second = api.get(first["next"]).json()
    assert [thread["title"] for thread in first["results"] + second["results"]] == list("dcba")
    assert second["next"] is None


@pytest.mark.parametrize(("query", "count"), [("limit=0", 1), ("limit=x&offset=-1", 1), (f"offset={10**30}", 0)])
def test_it_takes_odd_paging_calmly(api, owner, query, count):
    start_thread(user=owner)
    assert len(api.get(f"/api/v1/threads?{query}").json()["results"]) == count
