import threading
import time
from collections.abc import Callable


class Debounced:
    """Calls `action` on a timer thread once calls have paused, or have gone on for too long."""

    def __init__(self, action: Callable[[], None], *, pause_s: float, longest_s: float) -> None:
        self._action, self._pause_s, self._longest_s = action, pause_s, longest_s
        self._lock = threading.Lock()
        self._due_at: float | None = None

    def __call__(self) -> None:
        with self._lock:
            if self._due_at is None:
                threading.Thread(target=self._wait, name="debounce", daemon=True).start()
            self._due_at = time.monotonic() + self._pause_s

    def _wait(self) -> None:
        latest = time.monotonic() + self._longest_s
        while True:
            with self._lock:
                assert self._due_at is not None
                if (left_s := min(self._due_at, latest) - time.monotonic()) <= 0:
                    self._due_at = None
                    break
            time.sleep(left_s)
        self._action()
