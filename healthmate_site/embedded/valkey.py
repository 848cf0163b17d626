"""The embedded Valkey. It has no TCP port; its socket lies in a folder that only its owner can enter."""

import socket

from healthmate_site.embedded.daemon import Daemon
from healthmate_site.embedded.programs import program
from healthmate_site.environment import socket_root

_SOCKET = "valkey.sock"


def start(daemon: Daemon, *, durable: bool) -> None:
    daemon.folder.mkdir(mode=0o700, exist_ok=True)
    daemon.start(
        [
            program("valkey-server"),
            *("--port", "0", "--unixsocket", _SOCKET, "--unixsocketperm", "700"),
            *("--save", "60 1" if durable else "", "--stop-writes-on-bgsave-error", "no"),
            *("--loglevel", "warning"),
        ],
        env={"LC_ALL": "C"},
    )


def is_ready(daemon: Daemon) -> bool:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(1)
        try:
            connection.connect(str(socket_root() / daemon.name / _SOCKET))
            connection.sendall(b"PING\r\n")
            return connection.recv(16).startswith(b"+PONG")
        except OSError:
            return False
