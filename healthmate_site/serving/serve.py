import os
import signal
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NoReturn

from healthmate_site.embedded.locks import locked
from healthmate_site.embedded.servers import embedded_servers, start_missing_servers
from healthmate_site.environment import SetupError, data_dir, remember_address, run_dir, site_url
from healthmate_site.serving import parts
from healthmate_site.serving.address import Address
from healthmate_site.serving.https import Https
from healthmate_site.serving.supervisor import Supervisor

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_TRIES_AT_START = 3


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--host", help="0.0.0.0 lets other devices in (default: 127.0.0.1; with --https, every address)"
    )
    parser.add_argument("--port", type=int, help="(default: 8000; with --https, 443 for a public name and else 8443)")
    parser.add_argument(
        "--https", nargs="?", const="", metavar="NAME", help="serve HTTPS at this name (default: the LAN address)"
    )


def serve(*, host: str | None, port: int | None, https: str | None) -> None:
    """Run the whole site until Ctrl-C or SIGTERM."""
    for signal_number in _STOP_SIGNALS:
        signal.signal(signal_number, _stop)
    front = None if https is None else Https.chosen(https, host=host, port=port)
    address = Address.unused() if front else Address(host or "127.0.0.1", 8000 if port is None else port)
    with _only_copy():
        address.check_free()
        if front:
            front.prepare(upstream=address)
        remember_address((front or address).url)
        os.environ.update(HEALTHMATE_BIND_HOST=address.host, HEALTHMATE_SITE_URL=site_url())
        print(f"Starting HealthMate, with its data in {data_dir()}...", flush=True)
        with embedded_servers(), Supervisor() as supervisor:
            if failure := supervisor.start(parts.PREPARE).process.wait():
                sys.exit(failure)  # It has said why.
            for part in parts.site_parts(host=address.host, port=address.port):
                supervisor.start(part)
            _wait_until(address.is_healthy, supervisor)
            if front:
                supervisor.start(front.part)
                _wait_until(front.is_ready, supervisor)
                print(front.advice(), flush=True)
            print(f"HealthMate is running at {site_url()} (Ctrl-C stops it).", flush=True)
            # Last, because loading a model would slow everything else down.
            supervisor.start(parts.EMBEDDING_MODEL)
            supervisor.start(parts.LOCAL_MODEL)
            while True:
                _revive(supervisor)
                time.sleep(1)


def _stop(*_: object) -> NoReturn:
    # A second Ctrl-C must not cut the clean-up short.
    for signal_number in _STOP_SIGNALS:
        signal.signal(signal_number, signal.SIG_IGN)
    print("\nStopping HealthMate...", file=sys.stderr)
    sys.exit(0)


@contextmanager
def _only_copy() -> Iterator[None]:
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(run_dir() / "serve.lock", wait=False))
        except BlockingIOError:
            raise SetupError(
                f"HealthMate is already running on the data folder {data_dir()}, at {site_url()}: "
                "stop it, or set HEALTHMATE_DATA_DIR to another folder."
            ) from None
        yield


def _wait_until(is_ready: Callable[[], bool], supervisor: Supervisor) -> None:
    while not is_ready():
        _revive(supervisor)
        for child in supervisor.children:
            if child.crashes >= _TRIES_AT_START:
                raise SetupError(f"The {child.part.name} does not start; its messages above say why.")
        time.sleep(0.2)


def _revive(supervisor: Supervisor) -> None:
    supervisor.restart_the_dead()
    try:
        for name in start_missing_servers():
            print(f"The embedded {name} server stopped, and has been restarted.", file=sys.stderr)
    except SetupError as error:
        # The web server stays up, since it can give emergency advice by itself.
        print(error, file=sys.stderr)
        time.sleep(5)
