import copy
import json
import logging
import traceback
from collections.abc import Mapping
from contextvars import ContextVar
from datetime import UTC, datetime
from types import MappingProxyType, TracebackType

_ExcInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]

# The ids of the request, job or turn that the running code serves.
current_ids: ContextVar[Mapping[str, str]] = ContextVar("current_ids", default=MappingProxyType({}))


def route_of(request: object) -> str:
    """The pattern that the address matched, which unlike the address holds nothing of the user's."""
    match = getattr(request, "resolver_match", None)
    return f"/{match.route}" if match else "an unknown route"


class PrivateFormatter(logging.Formatter):
    """Logs where something failed, but not with what: exception messages and paths can quote data or secret links."""

    def format(self, record: logging.LogRecord) -> str:
        return super().format(_without_data(record))

    def formatException(self, ei: _ExcInfo) -> str:  # noqa: N802
        parts: list[str] = []
        error = ei[1]
        while error is not None and len(parts) < 5:
            parts.append("".join(traceback.format_tb(error.__traceback__)) + type(error).__qualname__)
            error = error.__cause__
        return "\ncaused by\n".join(parts)


class JsonFormatter(PrivateFormatter):
    """One JSON object a line. Of what a logger attaches to a record, only our own `facts` are written."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _without_data(record).getMessage(),
            **current_ids.get(),
            **getattr(record, "facts", {}),
        }
        if request_id := getattr(getattr(record, "request", None), "META", {}).get("healthmate.request_id"):
            line["request_id"] = request_id
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)


def _without_data(record: logging.LogRecord) -> logging.LogRecord:
    record = copy.copy(record)
    record.exc_text = None
    if request := getattr(record, "request", None):
        record.msg, record.args = "%s on %s", (getattr(record, "status_code", "Error"), route_of(request))
    elif record.name == "celery.app.trace" and isinstance(record.args, dict):
        record.msg = "Task %(name)s[%(id)s] did not finish"
    return record
