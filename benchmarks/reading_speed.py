"""How long a direct turn, a statistic and a chart's data take over HTTP, for a person with a million readings.

python -m benchmarks.reading_speed [--port P] [--readings N]

The readings are the hard case: all of one metric, over ten years, with hardly two values alike.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial

import httpx2

from benchmarks.running import CHECKOUT, healthy_site, sign_up

_INSERT = """
    INSERT INTO records_reading (id, person_id, metric, value, context, note, at, date, time, recorded_at)
    SELECT gen_random_uuid(), %s, 'heart_rate', 50 + 60 * random(), '', '',
        at, at::date, date_trunc('second', at)::time, now()
    FROM (SELECT now() - interval '87600 hours' / %s * place AS at FROM generate_series(1, %s) place) instants
"""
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


def _fill(data_dir: str, count: int) -> None:
    """Straight into the running site's database, which is many times quicker than posting them."""
    variables = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
    variables.update(HEALTHMATE_DATA_DIR=data_dir, HEALTHMATE_ENV_FILE=os.devnull)
    script = f"from benchmarks.reading_speed import insert_readings; insert_readings({count})"
    command = [sys.executable, "manage.py", "shell", "--no-imports", "--command", script]
    subprocess.run(command, cwd=CHECKOUT, env=variables, check=True)


def insert_readings(count: int) -> None:
    from django.db import connection

    from accounts.models import Person
    from records.series import repack_days

    person = Person.objects.get()
    with connection.cursor() as cursor:
        cursor.execute(_INSERT, [person.pk, count, count])
        cursor.execute("ANALYZE records_reading")
    repack_days(person=person, days=set(person.readings.values_list("metric", "date").distinct()))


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
        _fill(data_dir, options.readings)
        for route in _ROUTES:
            _measure(route, partial(api.get, route))
        for message in (*_MESSAGES, "What is my median heart rate of all time?"):
            _measure(message, partial(api.post, "/chat", json={"message": message}))


if __name__ == "__main__":
    main()
