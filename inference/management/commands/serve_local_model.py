import secrets
import signal
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from django import db
from django.conf import settings
from django.core.management.base import BaseCommand

from inference.endpoints import local_endpoint
from inference.hub import DownloadError, NotOnHubError
from inference.local import starting_to_serve, wanted
from inference.local.locks import server_is_alive, serving
from inference.local.server import memory_bytes, start_server
from inference.local.state import MIN_MEMORY_GB, Record, State, write_record
from inference.local.weights import DEFAULT_MODEL, NoRoomError, obtain_weights

_MIN_MEMORY_BYTES = MIN_MEMORY_GB * 0.95e9  # The system reports less than is fitted.


class Command(BaseCommand):
    help = "Download and serve the local model, unless the site has a provider. HealthMate runs on if this fails."
    requires_system_checks: list[str] = []

    _last = Record(State.OFF)

    def handle(self, *args: Any, **options: Any) -> None:
        if not wanted() or server_is_alive():
            return
        db.connections.close_all()
        # Whoever names a model knows what their machine can hold.
        if not settings.LOCAL_MODEL and memory_bytes() < _MIN_MEMORY_BYTES:
            self._report(Record(State.SKIPPED, reason="memory", size_bytes=memory_bytes()))
            return
        write_record(Record(State.STARTING))
        with serving():
            try:
                if weights := self._obtain(settings.LOCAL_MODEL):
                    self._serve(weights)
            except KeyboardInterrupt:
                write_record(Record(State.OFF))

    def _obtain(self, name: str) -> Path | None:
        failed = Record(State.FAILED, name or DEFAULT_MODEL)
        try:
            return obtain_weights(name, self._report)
        except NoRoomError as error:
            self._report(Record(State.SKIPPED, reason="disk", size_bytes=error.needed_bytes))
        except (DownloadError, OSError) as error:
            self.stderr.write(str(error))
            missing = name and isinstance(error, NotOnHubError | FileNotFoundError)
            self._report(replace(failed, model=Path(failed.model).name, reason="missing" if missing else "download"))
        return None

    def _serve(self, weights: Path) -> None:
        record = Record(State.STARTING, weights.stem, api_key=secrets.token_urlsafe(32))
        self._report(record)
        try:
            server = start_server(weights, api_key=record.api_key)
        except RuntimeError:
            self._report(Record(State.FAILED, weights.stem, reason="load"))
            return
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        record = replace(record, base_url=f"{server.listening_address}/v1")
        # A cold cache only makes the first reply slow, so a receiver's failure is logged and no more.
        starting_to_serve.send_robust(sender=type(self), endpoint=local_endpoint(record))
        db.connections.close_all()
        self._report(replace(record, state=State.READY))
        while True:
            time.sleep(3600)

    def _report(self, record: Record) -> None:
        """Tell the page of every percent, and the terminal of every tenth."""
        if _step(record, 100) != _step(self._last, 100):
            write_record(record)
        if _step(record, 10) != _step(self._last, 10):
            self.stdout.write(record.detail)
            self.stdout.flush()
        self._last = record


def _step(record: Record, steps: int) -> tuple[str, int]:
    return record.state, int((record.progress or 0) * steps)
