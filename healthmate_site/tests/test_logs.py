import logging

import pytest
from django.urls import resolve

from healthmate_site.logs import PrivateFormatter

PRIVATE = "metformin"


def logged(**record):
    return PrivateFormatter().format(logging.makeLogRecord(record))


def test_it_logs_where_an_error_arose_but_not_what_it_quotes():
    def fail():
        raise ValueError(PRIVATE) from KeyError(PRIVATE)

    with pytest.raises(ValueError, match=PRIVATE) as caught:
        fail()
    line = logged(msg="It failed.", exc_info=(caught.type, caught.value, caught.tb), exc_text=PRIVATE)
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
