"""Starts child processes, restarts those that die, and stops them all."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

_STOP_TIMEOUT_S = 5
_LONGEST_PAUSE_S = 30
_STEADY_AFTER_S = 60


@dataclass(frozen=True)
class Part:
    name: str
    command: tuple[str, ...]  # A module and its arguments.
    may_finish: bool = False
    quiet: bool = False  # Drops banners on standard output. Logs go to standard error.
    niceness: int = 0
    defaults: Mapping[str, str] = field(default_factory=dict)  # For settings that the operator has left unset.


class Child:
    """The process of one part, in a process group of its own."""

    def __init__(self, part: Part) -> None:
        self.part = part
        self.crashes = 0
        self._restart_at: float | None = None
        self._start()

    def _start(self) -> None:
        self._started_at = time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", "healthmate_site.serving.tether", *self.part.command],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL if self.part.quiet else None,
            # Not a session: Linux shares the CPU equally between sessions, whatever their niceness.
            process_group=0,
            # glibc would otherwise keep a heap for each of many threads, and shrink none of them.
            env={"MALLOC_ARENA_MAX": "2", **self.part.defaults, **os.environ},
        )
        if self.part.niceness:
            own = os.getpriority(os.PRIO_PROCESS, 0)
            os.setpriority(os.PRIO_PROCESS, self.process.pid, own + self.part.niceness)

    @property
    def is_finished(self) -> bool:
        return self.part.may_finish and self.process.returncode == 0

    def restart_if_dead(self) -> None:
        now = time.monotonic()
        if self._restart_at is None and self.process.poll() is not None and not self.is_finished:
            self.kill()
            self.crashes = 1 if now - self._started_at > _STEADY_AFTER_S else self.crashes + 1
            self._restart_at = now + min(2 ** (self.crashes - 1) - 1, _LONGEST_PAUSE_S)
            print(f"The {self.part.name} stopped (status {self.process.returncode}); restarting it.", file=sys.stderr)
        if self._restart_at is not None and now >= self._restart_at:
            self._restart_at = None
            self._start()

    def kill(self) -> None:
        """End the process, and any that it started."""
        # macOS answers with PermissionError when only zombies are left.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()


class Supervisor:
    def __init__(self) -> None:
        self.children: list[Child] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        running = [child for child in self.children if child.process.poll() is None]
        deadline = time.monotonic() + _STOP_TIMEOUT_S
        for child in running:
            child.process.terminate()
        for child in running:
            with suppress(subprocess.TimeoutExpired):
                child.process.wait(max(deadline - time.monotonic(), 0))
            child.kill()

    def start(self, part: Part) -> Child:
        self.children.append(child := Child(part))
        return child

    def restart_the_dead(self) -> None:
        for child in self.children:
            child.restart_if_dead()
