"""How long a direct turn, a statistic and a chart's data take over HTTP, for a person with a million readings.

python -m benchmarks.reading_speed [--port P] [--readings N]

The readings are the hard case: all of one metric, over ten years, with hardly two values alike.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random

import httpx2

from benchmarks.running import healthy_site, sign_up

_SPAN = timedelta(days=3650)
_LIST_ROWS = 10_000
_RUNS = 20
_MESSAGES = (
    "bp 128/82 pulse 72",
    "空腹血糖5.8",
    "What was my average pulse in the last 7 days?",
    "我最近一次血压是多少？",
)
_ROUTES = (
    *(f"/stats?metric=heart_rate&stat={stat}" for stat in ("mean", "median", "std")),
    "/chart?metric=heart_rate",
    "/readings?metric=heart_rate",
    "/readings/latest",
)


def _fill(api: httpx2.Client, count: int) -> None:
    chance, now, started = Random(0), datetime.now(UTC), time.monotonic()
    for first in range(0, count, _LIST_ROWS):
        rows = [
            {"metric": "heart_rate", "value": chance.uniform(50, 110), "at": str(now - _SPAN * (1 - place / count))}
            for place in range(first, min(first + _LIST_ROWS, count))
        ]
        api.post("/readings", json=rows).raise_for_status()
    print(f"Stored {count:,} readings in {time.monotonic() - started:.0f} s")


def _measure(name: str, request: Callable[[], httpx2.Response]) -> None:
    request().raise_for_status()
    times = [request().raise_for_status().elapsed.total_seconds() * 1000 for _ in range(_RUNS)]
    print(f"{statistics.median(times):4.0f} ms (slowest of {_RUNS}: {max(times):4.0f})  {name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8100)
    parser.add_argument("--readings", type=int, default=1_000_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data_dir, healthy_site(data_dir, options.port), sign_up(options.port) as api:
        _fill(api, options.readings)
        for route in _ROUTES:
            _measure(route, partial(api.get, route))
        for message in (*_MESSAGES, "What is my median heart rate of all time?"):
            _measure(message, partial(api.post, "/chat", json={"message": message}))


if __name__ == "__main__":
    main()
