"""How long a second `./run` takes to become healthy, and how much memory the site then holds.

python -m benchmarks.startup [--port P] [--runs N]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from healthmate_site.serving.address import Address

_RUN = Path(__file__).resolve().parent.parent / "run"
_SETTLE_S = 15


@contextmanager
def _healthy_site(data_dir: str, port: int) -> Iterator[psutil.Process]:
    variables = {name: value for name, value in os.environ.items() if name not in {"DATABASE_URL", "REDIS_URL"}}
    variables.update(HEALTHMATE_DATA_DIR=data_dir, HEALTHMATE_ENV_FILE=os.devnull)
    variables.update(HEALTHMATE_LOCAL_MODEL="off", HEALTHMATE_OUTBOUND="off")
    address = Address("127.0.0.1", port)
    address.check_free()
    with subprocess.Popen([_RUN, "--port", str(port)], env=variables, stdout=subprocess.DEVNULL) as site:
        try:
            while not address.is_healthy():
                if site.poll() is not None:
                    sys.exit("The site did not start.")
                time.sleep(0.1)
            yield psutil.Process(site.pid)
        finally:
            site.terminate()


def _seconds_to_healthy(data_dir: str, port: int) -> float:
    started = time.monotonic()
    with _healthy_site(data_dir, port):
        return time.monotonic() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8100)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data_dir:
        with _healthy_site(data_dir, options.port) as site:
            time.sleep(_SETTLE_S)
            sizes = [process.memory_info().rss for process in (site, *site.children(recursive=True))]
        times = [_seconds_to_healthy(data_dir, options.port) for _ in range(options.runs)]
    print(f"Healthy after {statistics.median(times):.1f} s (median of {len(times)}; slowest {max(times):.1f} s)")
    print(f"Idle memory {sum(sizes) / 1e6:.0f} MB (resident sizes of {len(sizes)} processes, summed)")


if __name__ == "__main__":
    main()
