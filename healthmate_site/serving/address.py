import errno
import socket
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from typing import Self

from healthmate_site.environment import SetupError

_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # noqa: S104


@dataclass(frozen=True)
class Address:
    """Where the web server listens."""

    host: str
    port: int

    @classmethod
    def unused(cls) -> Self:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            return cls(*probe.getsockname())

    @property
    def _reachable_host(self) -> str:
        return _LOOPBACK_OF.get(self.host, self.host)

    @property
    def url(self) -> str:
        host = self._reachable_host
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    def check_free(self) -> None:
        if not 0 < self.port < 2**16:
            raise SetupError(f"There is no port {self.port}: give --port a number from 1 to 65535.")
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            with socket.socket(family) as probe:
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind((self.host, self.port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise SetupError(
                    f"Port {self.port} is already in use: stop the program that has it, or choose another with --port."
                ) from error
            if error.errno == errno.EACCES:
                raise SetupError(
                    f"This user may not listen on port {self.port}: choose one above 1023 with --port, "
                    "or allow it as docs/hosting.md describes."
                ) from error
            raise SetupError(
                f"HealthMate cannot listen on {self.host} port {self.port} ({error.strerror}): check --host and --port."
            ) from error

    def is_listening(self) -> bool:
        try:
            with socket.create_connection((self._reachable_host, self.port), timeout=5):
                return True
        except OSError:
            return False

    def is_healthy(self) -> bool:
        try:
            with closing(HTTPConnection(self._reachable_host, self.port, timeout=5)) as connection:
                connection.request("GET", "/health", headers={"Host": "localhost"})
                return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False
