"""A small process that waits for one user of the servers to end, and stops them if it was the last.

Its standard input is a pipe from that user, so it notices a `kill -9` just as it does a clean exit.
"""

import sys
from contextlib import suppress
from pathlib import Path

from healthmate_site.embedded.daemon import Daemon
from healthmate_site.embedded.locks import locked


def _tidy_up(data_dir: Path) -> None:
    with suppress(BlockingIOError), locked(data_dir / "run" / "users.lock", wait=False):
        for name in ("valkey", "postgres"):
            Daemon(data_dir, name).stop()


if __name__ == "__main__":
    sys.stdin.read()
    _tidy_up(Path(sys.argv[1]))
