"""Times requests, turns and jobs. What it logs and counts is routes, names and ids, never what people sent."""

import logging
import time
import uuid
from collections.abc import Callable
from http import HTTPMethod
from typing import Any

from celery.signals import task_postrun, task_prerun
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from chat.models import Turn
from healthmate_site.logs import current_ids, route_of
from healthmate_site.monitoring.tally import observe

logger = logging.getLogger(__name__)

_POLLED = {"/health", "/metrics"}


class RequestMiddleware:
    """Gives each request an id. A streamed answer is timed to its start."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        started, request_id = time.monotonic(), uuid.uuid4().hex
        # Django logs a 5xx answer only after the middleware has returned.
        request.META["healthmate.request_id"] = request_id
        token = current_ids.set({"request_id": request_id})
        try:
            response = self.get_response(request)
            response["X-Request-ID"] = request_id
            if (route := route_of(request)) not in _POLLED:
                seconds, status = time.monotonic() - started, response.status_code
                method = request.method if request.method in HTTPMethod.__members__ else "other"
                observe("request", f"{status // 100}xx", seconds=seconds)
                _log("request", method=method, route=route, status=status, duration_ms=round(seconds * 1000))
            return response
        finally:
            current_ids.reset(token)


@receiver(post_save, sender=Turn)
def _turn_saved(instance: Turn, created: bool, update_fields: object, **kwargs: Any) -> None:
    turn = instance
    if created:
        _log("turn started", turn_id=turn.pk)
    if not turn.is_open and update_fields is None:
        seconds = max((turn.heartbeat_at - turn.created_at).total_seconds(), 0)
        observe("turn", turn.status, turn.error_code, seconds=seconds)
        _log(
            "turn ended", turn_id=turn.pk, status=turn.status, error=turn.error_code, duration_ms=round(seconds * 1000)
        )


@task_prerun.connect
def _job_starts(task: Any, task_id: str, kwargs: dict[str, Any], **signal: Any) -> None:
    turn = {"turn_id": str(kwargs["turn_id"])} if "turn_id" in kwargs else {}
    task.request.timing = (time.monotonic(), current_ids.set({"job_id": task_id, **turn}))


@task_postrun.connect
def _job_ended(task: Any, state: str | None, **signal: Any) -> None:
    started, token = task.request.timing
    current_ids.reset(token)
    observe("job", task.name, str(state).lower(), seconds=time.monotonic() - started)


def _log(event: str, **facts: object) -> None:
    logger.info(event, extra={"facts": facts})
