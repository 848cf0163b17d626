"""How long a second `./run` takes to become healthy.

python -m benchmarks.startup [--port P] [--runs N]
"""

import argparse
import statistics
import tempfile
import time

from benchmarks.running import healthy_site

_SETTLE_S = 15


def _seconds_to_healthy(data_dir: str, port: int) -> float:
    started = time.monotonic()
    with healthy_site(data_dir, port):
        return time.monotonic() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8100)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data_dir:
        with healthy_site(data_dir, options.port):
            time.sleep(_SETTLE_S)
        times = [_seconds_to_healthy(data_dir, options.port) for _ in range(options.runs)]
    print(f"Healthy after {statistics.median(times):.1f} s (median of {len(times)}; slowest {max(times):.1f} s)")


if __name__ == "__main__":
    main()
