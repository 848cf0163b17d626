"""Starts the embedded servers for their first user, and has them stopped after their last."""

import os
import stat
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from healthmate_site.embedded import postgres, valkey
from healthmate_site.embedded.daemon import Daemon
from healthmate_site.embedded.locks import locked
from healthmate_site.environment import SetupError, data_dir, run_dir, socket_root

_SERVERS = {"postgres": ("DATABASE_URL", postgres), "valkey": ("REDIS_URL", valkey)}


@contextmanager
def embedded_servers(*, durable: bool = True) -> Iterator[None]:
    """Within the block, `database_url()` and `redis_url()` answer. Tests trade `durable` for speed."""
    if not _needed():
        yield
        return
    janitor = [sys.executable, "-P", "-m", "healthmate_site.embedded.janitor", str(data_dir())]
    with (
        subprocess.Popen(janitor, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, start_new_session=True),
        locked(run_dir() / "users.lock", shared=True),
    ):
        start_missing_servers(durable=durable)
        yield


def start_missing_servers(*, durable: bool = True) -> list[str]:
    """Start whichever servers are needed and not running, and name them. Call it within `embedded_servers`."""
    started = []
    for name in _needed():
        daemon, server = Daemon(data_dir(), name), _SERVERS[name][1]
        with locked(run_dir() / "start.lock"):
            _link_socket_root()
            if not daemon.is_running():
                server.start(daemon, durable=durable)
                started.append(name)
            if not daemon.wait_until(partial(server.is_ready, daemon)):
                raise SetupError(f"The embedded {name} server did not start: {daemon.log} says why.")
    return started


def _needed() -> list[str]:
    return [name for name, (variable, _) in _SERVERS.items() if not os.environ.get(variable)]


def _link_socket_root() -> None:
    link = socket_root()
    if link == data_dir():
        return
    link.parent.mkdir(mode=0o700, exist_ok=True)
    parent = link.parent.lstat()
    # Whoever could write there could put their own server in place of ours.
    if parent.st_uid != os.geteuid() or parent.st_mode & (stat.S_IWGRP | stat.S_IWOTH):
        raise SetupError(f"{link.parent} is not private to this user: remove it and run this again.")
    if not link.is_symlink():
        link.symlink_to(data_dir())
