"""File locks. The kernel releases them however their holder dies, so none is ever stale."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO


@contextmanager
def locked(path: Path, *, shared: bool = False, wait: bool = True) -> Iterator[TextIO]:
    """Hold the lock, or raise BlockingIOError if it is taken and `wait` is false.

    A child process that inherits the file goes on holding the lock after the block ends.
    """
    with path.open("a+") as file:
        fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | (0 if wait else fcntl.LOCK_NB))
        yield file


def is_locked(path: Path) -> bool:
    try:
        with locked(path, shared=True, wait=False):
            return False
    except BlockingIOError:
        return True
