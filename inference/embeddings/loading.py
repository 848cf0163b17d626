"""A loaded model takes 200 MB, so a process lets go of it when idle, unless it serves turns."""

import ctypes
import logging
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from inference.embeddings.encoder import Encoder

logger = logging.getLogger(__name__)

IDLE_S = 60.0


class Holder:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._loaded: dict[Path, Encoder | None] = {}
        self._used_at = 0.0

    def encoder(self, folder: Path) -> "Encoder | None":
        with self._lock:
            if not self._loaded:
                threading.Thread(target=self._release_when_idle, name="embeddings-idle", daemon=True).start()
            if folder not in self._loaded:
                self._loaded = {folder: _load(folder)}
                _give_memory_back()
            self._used_at = time.monotonic()
            return self._loaded[folder]

    def has_failed(self, folder: Path) -> bool:
        return self._loaded.get(folder, True) is None

    def _release_when_idle(self) -> None:
        while True:
            time.sleep(IDLE_S / 4)
            with self._lock:
                if time.monotonic() - self._used_at > IDLE_S:
                    self._loaded = {}
                    _give_memory_back()
                    return


def _give_memory_back() -> None:
    """glibc would keep a third of what was freed."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def _load(folder: Path) -> "Encoder | None":
    # Imported late: only a process that embeds should pay for the libraries.
    from inference.embeddings.encoder import Encoder

    try:
        return Encoder(folder)
    except (OSError, RuntimeError):
        logger.exception("The embedding model could not be loaded")
        return None
