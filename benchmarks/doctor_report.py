"""How long the doctor's report takes over HTTP, for a person with ten years of everything.

python -m benchmarks.doctor_report [--port P] [--readings N] [--export]

With --export it also times that person's export, and its import into a new account.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from io import BytesIO
from threading import Event, Thread
from typing import IO

import httpx2
import psutil
from pypdf import PdfReader

from benchmarks.running import CHECKOUT, cpu_s, healthy_site, sign_up, wait_until_idle

_DAYS = 3650
_RUNS = 5
_MEDICINES = 8
_DAILY = """
    INSERT INTO records_reading (id, person_id, metric, value, context, note, at, date, time, recorded_at)
    SELECT gen_random_uuid(), %s, metric, usual * (0.9 + 0.2 * random()), '', '', at, at::date, at::time(0), now()
    FROM (SELECT date_trunc('day', now()) - interval '16 hours' - place * interval '1 day' AS at
        FROM generate_series(1, %s) place) days,
    (VALUES ('bp_systolic', 132), ('bp_diastolic', 82), ('glucose', 6.4), ('weight', 71), ('sleep', 410),
        ('steps', 6000)) usuals (metric, usual)
"""


def fill_record(pulses: int) -> None:
    """Runs in the site's Django shell."""
    from django.db import connection

    from accounts.models import Person
    from benchmarks.reading_speed import insert_readings
    from care.models import Dose
    from care.services.medicines import add_medicine

    person = Person.objects.get()
    assert person.user is not None
    with connection.cursor() as cursor:
        cursor.execute(_DAILY, [person.pk, _DAYS])
    insert_readings(pulses)
    moments = [person.now() - timedelta(days=days) for days in range(1, _DAYS)]
    for number in range(_MEDICINES):
        medicine = add_medicine(actor=person.user, person=person, name=f"Medicine {number}")
        Dose.objects.bulk_create(
            Dose(person=person, medicine=medicine, due_at=at, date=at.date(), time=at.time(), state="taken")
            for at in moments
        )
    for at in moments[::30]:
        report = person.lab_reports.create(state="confirmed", date=at.date())
        for place in range(10):
            report.results.create(person=person, position=place, name=f"Test {place}", value="9", flag="high")
        person.user.memories.create(kind="symptom", text="膝盖疼", date=at.date(), said_at=at)


def _fill(data_dir: str, pulses: int) -> None:
    variables = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
    variables.update(HEALTHMATE_DATA_DIR=data_dir, HEALTHMATE_ENV_FILE=os.devnull)
    script = f"from benchmarks.doctor_report import fill_record; fill_record({pulses})"
    command = [sys.executable, "manage.py", "shell", "--no-imports", "--command", script]
    subprocess.run(command, cwd=CHECKOUT, env=variables, check=True)


def _time_reports(site: psutil.Process, api: httpx2.Client) -> None:
    for language in ("en", "zh"):
        api.patch("/profile", json={"language": language}).raise_for_status()
        before = cpu_s(site)
        answers = [api.get("/report").raise_for_status() for _ in range(_RUNS)]
        spent, times = (cpu_s(site) - before) / _RUNS, [answer.elapsed.total_seconds() for answer in answers]
        pdf = answers[0].content
        print(
            f"report in {language}: first {times[0]:.2f} s, median {statistics.median(times):.2f} s, {spent:.2f} s of "
            f"CPU each; {len(PdfReader(BytesIO(pdf)).pages)} pages, {len(pdf) // 1000} kB"
        )


def _watch(name: str, site: psutil.Process, work: Callable[[], str]) -> None:
    """Prints its time, and the most that any of the site's Python processes grew by."""
    start = {one: one.memory_info().rss for one in site.children(recursive=True) if "python" in one.exe()}
    growth, done = [0], Event()

    def sample() -> None:
        while not done.wait(0.2):
            growth.extend(one.memory_info().rss - rss for one, rss in start.items())

    Thread(target=sample, daemon=True).start()
    began, before = time.monotonic(), cpu_s(site)
    outcome = work()
    done.set()
    seconds, spent = time.monotonic() - began, cpu_s(site) - before
    print(f"{name}: {seconds:.0f} s, {spent:.0f} s of CPU, +{max(growth) / 1e6:.0f} MB; {outcome}")


def _export(api: httpx2.Client, file: IO[bytes]) -> str:
    with api.stream("GET", "/export") as response:
        file.writelines(response.raise_for_status().iter_bytes())
    return f"a zip of {file.tell() / 1e6:.0f} MB"


def _restore(api: httpx2.Client, file: IO[bytes]) -> str:
    job = api.post("/imports", files={"file": ("export.zip", file)}).raise_for_status().json()
    while job["status"] in ("queued", "running"):
        time.sleep(1)
        job = api.get(f"/imports/{job['id']}").json()
    return str(job["detail"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8100)
    parser.add_argument("--readings", type=int, default=1_000_000, help="Of pulse, beside six daily ones.")
    parser.add_argument("--export", action="store_true")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as data_dir,
        healthy_site(data_dir, options.port) as site,
        sign_up(options.port) as api,
    ):
        _fill(data_dir, options.readings)
        wait_until_idle(site)
        _time_reports(site, api)
        if options.export:
            with tempfile.TemporaryFile() as file, sign_up(options.port) as newcomer:
                _watch("export", site, partial(_export, api, file))
                _watch("import", site, partial(_restore, newcomer, file))


if __name__ == "__main__":
    main()
