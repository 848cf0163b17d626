"""Speech models are large, so the worker loads each on first use and lets go of it when nobody has spoken for long."""

import ctypes
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

logger = logging.getLogger(__name__)

IDLE_S = 30 * 60

Model = TypeVar("Model")


class Shelf(Generic[Model]):
    """Each model has a thread that loads and keeps it, so a download takes none of the worker's own."""

    def __init__(self, load: Callable[[str], Model], *, retry_after_s: float) -> None:
        self._load, self._retry_after_s = load, retry_after_s
        self._lock = threading.Lock()
        self._models: dict[str, Future[Model]] = {}
        self._used_at: dict[str, float] = {}

    def request(self, name: str) -> Future[Model]:
        with self._lock:
            self._used_at[name] = time.monotonic()
            if name not in self._models:
                self._models[name] = Future()
                threading.Thread(target=self._keep, args=[name], name="speech-model", daemon=True).start()
            return self._models[name]

    def _keep(self, name: str) -> None:
        try:
            self._models[name].set_result(self._load(name))
        except Exception as error:  # Whatever it is, those who wait must hear of it.
            logger.exception("The speech model %s could not be loaded", name)
            self._models[name].set_exception(error)
            time.sleep(self._retry_after_s)
        else:
            _give_memory_back()
            self._used_at[name] = time.monotonic()
            while (left_s := self._used_at[name] + IDLE_S - time.monotonic()) > 0:
                time.sleep(left_s)
        with self._lock:
            del self._models[name]
        _give_memory_back()


def _give_memory_back() -> None:
    """glibc would keep much of what was freed."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
