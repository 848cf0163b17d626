import json
import logging

import pytest
from django.urls import resolve

from healthmate_site.logs import JsonFormatter, PrivateFormatter

PRIVATE = "metformin"


def logged(**record):
    return PrivateFormatter().format(logging.makeLogRecord(record))


@pytest.mark.parametrize("formatter", [PrivateFormatter(), JsonFormatter()])
def test_it_logs_where_an_error_arose_but_not_what_it_quotes(formatter):
    def fail():
        raise ValueError(PRIVATE) from KeyError(PRIVATE)

    with pytest.raises(ValueError, match=PRIVATE) as caught:
        fail()
    record = {"msg": "It failed.", "exc_info": (caught.type, caught.value, caught.tb), "exc_text": PRIVATE}
    line = formatter.format(logging.makeLogRecord(record | {"data": {"kwargs": PRIVATE}}))
    assert all(part in line for part in ("in fail", "ValueError", "KeyError"))
    assert PRIVATE not in line


def test_it_logs_a_requests_route_but_not_its_address(rf):
    request = rf.get(f"/api/v1/calendar/{PRIVATE}.ics")
    record = {"msg": "Failed: %s", "args": (request.path,), "request": request, "status_code": 500}
    assert logged(**record) == "500 on an unknown route"
    request.resolver_match = resolve(request.path)
    assert logged(**record) == "500 on /api/v1/calendar/<slug:secret>.ics"


def test_it_logs_a_failed_task_by_name_alone():
    details = {"name": "index", "id": "7", "exc": PRIVATE}
    line = logged(name="celery.app.trace", msg="Task %(name)s raised %(exc)s", args=details)
    assert line == "Task index[7] did not finish"


@pytest.fixture
def lines(caplog):
    caplog.handler.setFormatter(JsonFormatter())
    caplog.set_level(logging.INFO, "healthmate_site.monitoring")
    return lambda: [json.loads(line) for line in caplog.text.splitlines()]


def test_it_writes_a_json_line_for_a_request_with_its_id_and_without_its_address(anonymous_api, lines):
    response = anonymous_api.get(f"/api/v1/calendar/{PRIVATE}.ics?q={PRIVATE}")
    [line] = lines()
    assert line["request_id"] == response["X-Request-ID"]
    assert (line["method"], line["route"], line["status"]) == ("GET", "/api/v1/calendar/<slug:secret>.ics", 404)
    assert line["duration_ms"] >= 0
    assert PRIVATE not in str(line)


def test_it_ties_a_turn_to_its_request_and_a_workers_error_to_its_turn(worker, api, provider, lines):
    provider.fail(401)
    response = api.post("/api/v1/chat", {"message": f"Tell me a story about {PRIVATE}"})
    by_message = {line["message"]: line for line in lines()}
    started, ended = by_message["turn started"], by_message["turn ended"]
    assert started["request_id"] == response["X-Request-ID"]
    assert started["turn_id"] == ended["turn_id"] == by_message["A call to a model (other) failed: bad_key"]["turn_id"]
    assert (ended["status"], ended["error"]) == ("failed", "bad_key")
    assert PRIVATE not in str(lines())
