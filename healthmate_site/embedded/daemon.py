"""A server process that may outlive the command that started it."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from healthmate_site.embedded.locks import is_locked, locked

_START_TIMEOUT_S = 300  # Recovery after a power cut can be slow.
_STOP_TIMEOUT_S = 30
_POLL_S = 0.02


@dataclass(frozen=True)
class Daemon:
    """The process inherits a locked file that holds its id, so the lock tells whether it lives."""

    data_dir: Path
    name: str

    @property
    def folder(self) -> Path:
        return self.data_dir / self.name

    @property
    def log(self) -> Path:
        return self.data_dir / "run" / f"{self.name}.log"

    @property
    def _pid_file(self) -> Path:
        return self.data_dir / "run" / f"{self.name}.pid"

    def is_running(self) -> bool:
        return is_locked(self._pid_file)

    def start(self, command: Sequence[str | Path], **popen_options: Any) -> None:
        with locked(self._pid_file) as pid_file, self.log.open("w") as log:
            process = subprocess.Popen(
                command,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[pid_file.fileno()],
                start_new_session=True,  # Ctrl-C in one terminal must not stop what another still uses.
                **popen_options,
            )
            pid_file.truncate(0)
            pid_file.write(str(process.pid))
        threading.Thread(target=process.wait, name=f"{self.name}-reaper", daemon=True).start()

    def wait_until(self, is_ready: Callable[[], bool]) -> bool:
        """False if the process died or took too long."""
        _wait_for(lambda: is_ready() or not self.is_running(), timeout_s=_START_TIMEOUT_S)
        return is_ready()

    def stop(self) -> None:
        # Both servers take SIGINT to mean "drop the clients, save and exit".
        for signal_number in (signal.SIGINT, signal.SIGKILL):
            if self.is_running():
                with suppress(ProcessLookupError):
                    os.killpg(int(self._pid_file.read_text()), signal_number)
                _wait_for(lambda: not self.is_running(), timeout_s=_STOP_TIMEOUT_S)


def _wait_for(condition: Callable[[], bool], *, timeout_s: float) -> None:
    deadline = time.monotonic() + timeout_s
    while not condition() and time.monotonic() < deadline:
        time.sleep(_POLL_S)
