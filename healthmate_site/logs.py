import copy
import logging
import traceback
from types import TracebackType

_ExcInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


class PrivateFormatter(logging.Formatter):
    """Logs where something failed, but not with what: exception messages and paths can quote data or secret links."""

    def format(self, record: logging.LogRecord) -> str:
        record = copy.copy(record)
        record.exc_text = None
        if request := getattr(record, "request", None):
            match = getattr(request, "resolver_match", None)
            route = f"/{match.route}" if match else "an unknown route"
            record.msg, record.args = "%s on %s", (getattr(record, "status_code", "Error"), route)
        elif record.name == "celery.app.trace" and isinstance(record.args, dict):
            record.msg = "Task %(name)s[%(id)s] did not finish"
        return super().format(record)

    def formatException(self, ei: _ExcInfo) -> str:  # noqa: N802
        parts: list[str] = []
        error = ei[1]
        while error is not None and len(parts) < 5:
            parts.append("".join(traceback.format_tb(error.__traceback__)) + type(error).__qualname__)
            error = error.__cause__
        return "\ncaused by\n".join(parts)
