"""How long a zipped Apple export takes from upload to `done`, and the most memory that its worker holds meanwhile.

python -m benchmarks.import_speed [--port P] [RECORDS ...]

The export is the hard case: ten years in which every record is of a kind that HealthMate keeps.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import UTC, datetime, timedelta
from io import TextIOWrapper
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import httpx2
import psutil

from benchmarks.import_samples import import_file
from benchmarks.running import cpu_s, healthy_site, sign_up, wait_until_idle

# Type, unit, source, lowest, highest and share of the records.
_KINDS = (
    ("HeartRate", "count/min", "Watch", 50, 150, 0.66),
    ("StepCount", "count", "Watch", 1, 300, 0.12),
    ("StepCount", "count", "iPhone", 1, 300, 0.12),
    ("BloodGlucose", "mg/dL", "Sensor", 70, 220, 0.07),
    ("BloodPressureSystolic", "mmHg", "Cuff", 110, 160, 0.01),
    ("BloodPressureDiastolic", "mmHg", "Cuff", 60, 100, 0.01),
    ("BodyMass", "lb", "Scale", 150, 170, 0.01),
)
_YEARS = timedelta(days=3650)


def _records(count: int) -> Iterator[str]:
    chance, first = random.Random(1), datetime.now(UTC) - _YEARS - timedelta(days=2)
    for kind, unit, source, lowest, highest, share in _KINDS:
        for place in range(total := round(count * share)):
            at = first + _YEARS * (place / total)
            start, end = (f"{one:%Y-%m-%d %H:%M:%S} +0800" for one in (at, at + timedelta(minutes=5)))
            yield (
                f' <Record type="HKQuantityTypeIdentifier{kind}" sourceName="{source}" sourceVersion="10.2" '
                f'device="&lt;&lt;HKDevice: {chance.getrandbits(36):#x}&gt;, name:{source}, software:10.2&gt;" '
                f'unit="{unit}" creationDate="{end}" startDate="{start}" endDate="{end}" '
                f'value="{chance.randint(lowest, highest)}">\n'
                '  <MetadataEntry key="HKMetadataKeySyncVersion" value="1"/>\n </Record>\n'
            )


def _write_export(path: Path, count: int) -> None:
    with (
        ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        TextIOWrapper(archive.open("apple_health_export/export.xml", "w", force_zip64=True), "utf-8") as export,
    ):
        export.write('<?xml version="1.0" encoding="UTF-8"?>\n<HealthData locale="en_US">\n')
        export.writelines(_records(count))
        export.write("</HealthData>\n")


def _measure(site: psutil.Process, api: httpx2.Client, path: Path) -> str:
    worker = next(one for one in site.children(recursive=True) if "--queues=background" in one.cmdline())
    memory, waits = [worker.memory_info().rss], []
    started, cpu_before = time.monotonic(), cpu_s(site)
    with path.open("rb") as export, ThreadPoolExecutor() as pool:
        running = pool.submit(import_file, api, path.name, export)
        while wait([running], timeout=0.1).not_done:
            memory.append(worker.memory_info().rss)
            if len(memory) % 10 == 2:
                logged = api.post("/readings", json={"metric": "mood", "value": 3}).raise_for_status()
                waits.append(logged.elapsed.total_seconds())
    return (
        f"{time.monotonic() - started:.0f} s ({cpu_s(site) - cpu_before:.0f} s of CPU in all processes); "
        f"the worker went from {memory[0] / 2**20:.0f} to at most {max(memory) / 2**20:.0f} MB; "
        f"logging a reading meanwhile took at most {max(waits):.1f} s. {running.result()['detail']}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8100)
    parser.add_argument("records", type=int, nargs="*", default=[100_000, 1_000_000])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, healthy_site(folder, options.port) as site:
        for count in options.records:
            _write_export(path := Path(folder, "export.zip"), count)
            wait_until_idle(site)
            with sign_up(options.port) as api:
                print(f"{count:,} records: {_measure(site, api, path)}", flush=True)


if __name__ == "__main__":
    main()
