"""The real site, started as a user would start it, for benchmarks to measure."""

import os
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
import psutil

from healthmate_site.serving.address import Address

CHECKOUT = Path(__file__).resolve().parent.parent


@contextmanager
def healthy_site(data_dir: str, port: int, **settings: str) -> Iterator[psutil.Process]:
    ours = ("DATABASE_URL", "REDIS_URL", "HEALTHMATE_LLM_")
    variables = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    variables.update(HEALTHMATE_DATA_DIR=data_dir, HEALTHMATE_ENV_FILE=os.devnull, HEALTHMATE_RATE_LIMITS="off")
    variables.update(HEALTHMATE_LOCAL_MODEL="off", HEALTHMATE_OUTBOUND="off")
    variables.update(settings)
    address = Address("127.0.0.1", port)
    address.check_free()
    with subprocess.Popen([CHECKOUT / "run", "--port", str(port)], env=variables, stdout=subprocess.DEVNULL) as site:
        try:
            while not address.is_healthy():
                if site.poll() is not None:
                    sys.exit("The site did not start.")
                time.sleep(0.1)
            yield psutil.Process(site.pid)
        finally:
            site.terminate()


def cpu_s(site: psutil.Process) -> float:
    times = [process.cpu_times() for process in (site, *site.children(recursive=True))]
    # A process that has ended is counted among its parent's children.
    return sum(spent.user + spent.system + spent.children_user + spent.children_system for spent in times)


def wait_until_idle(site: psutil.Process, *, quiet_s: int = 6) -> None:
    """A new site first compiles its rules and indexes its library, which would slow what is measured."""
    quiet_seconds, before = 0, 0.0
    while quiet_seconds < quiet_s:
        time.sleep(1)
        with suppress(psutil.NoSuchProcess):
            now = cpu_s(site)
            quiet_seconds, before = quiet_seconds + 1 if now - before < 0.3 else 0, now


@contextmanager
def sign_up(port: int, *, language: str = "en") -> Iterator[httpx2.Client]:
    """A client for the API of a new account."""
    account = {"email": f"{secrets.token_hex(4)}@example.com", "password": secrets.token_hex(), "language": language}
    with httpx2.Client(base_url=f"http://127.0.0.1:{port}/api/v1", timeout=600, trust_env=False) as api:
        token = api.post("/auth/signup", json=account | {"timezone": "UTC"}).raise_for_status().json()["token"]
        api.headers["Authorization"] = f"Bearer {token}"
        yield api
