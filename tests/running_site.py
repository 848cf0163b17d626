"""The real `healthmate serve` in a process of its own, for tests of the whole system."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import httpx2
import psutil

HEALTHMATE = [sys.executable, "-P", "-m", "healthmate_site"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, *, timeout_s=120):
    deadline = time.monotonic() + timeout_s
    while not (result := condition()):
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.1)
    return result


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class RunningSite:
    """Keyword arguments become environment variables."""

    def __init__(self, folder, **variables):
        self.data_dir = folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._log = folder / "output.log"
        self._environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "healthmate_site.settings",
            "HEALTHMATE_DATA_DIR": str(self.data_dir),
            **variables,
        }

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *exception):
        self.stop()

    @property
    def output(self):
        """All that the site has printed since it last started."""
        return self._log.read_text()

    def start(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*HEALTHMATE, "serve", "--port", str(self.port)], env=self._environment, stdout=log, stderr=log
            )
        wait_for(lambda: "HealthMate is running" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output

    def stop(self):
        self.process.terminate()
        return self.process.wait(timeout=60)

    def run(self, *arguments):
        """Run another `healthmate` command on the same data folder."""
        return subprocess.run(
            [*HEALTHMATE, *arguments], env=self._environment, capture_output=True, text=True, timeout=120
        )

    def health(self):
        """The body of `/health`, or {} while nothing answers."""
        with suppress(httpx2.TransportError):
            return httpx2.get(f"{self.url}/health", timeout=30, trust_env=False).json()
        return {}

    def wait_until_healthy(self):
        wait_for(lambda: self.health().get("status") == "ok")

    @contextmanager
    def beside(self, *command):
        """One more process on the same servers."""
        with subprocess.Popen([sys.executable, "-P", "-m", *command], env=self._environment) as process:
            try:
                yield process
            finally:
                process.kill()

    def child(self, word):
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                if word in " ".join(child.cmdline()):
                    return child
        raise LookupError(f"No child process has {word} in its command.")

    def processes(self):
        return psutil.Process(self.process.pid).children(recursive=True)
