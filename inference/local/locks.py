"""File locks that HealthMate's processes coordinate by. The system frees them when their holder dies."""

import fcntl
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from django.conf import settings


def state_path(name: str) -> Path:
    return Path(settings.DATA_DIR) / "local-model" / name


@contextmanager
def locked(path: Path, operation: int = fcntl.LOCK_EX) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        fcntl.flock(file, operation)
        yield


def _is_refused(path: Path, operation: int) -> bool:
    try:
        with locked(path, operation | fcntl.LOCK_NB):
            return False
    except BlockingIOError:
        return True


def serving() -> AbstractContextManager[None]:
    return locked(state_path("server.lock"))


def server_is_alive() -> bool:
    return _is_refused(state_path("server.lock"), fcntl.LOCK_SH)


def conversing() -> AbstractContextManager[None]:
    return locked(state_path("conversation.lock"), fcntl.LOCK_SH)


def conversation_is_waiting() -> bool:
    return _is_refused(state_path("conversation.lock"), fcntl.LOCK_EX)
