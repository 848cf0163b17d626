"""Whether real exports, and the same files saved in other ways, import with the right counts, ranges and totals.

python -m benchmarks.import_samples [--port P] [--samples FOLDER]

The folder holds the files and an `expected.json`. Each original is also imported twice, and every import is undone.
"""

import argparse
import csv
import json
import re
import tempfile
import time
from collections.abc import Iterator
from io import BytesIO, StringIO
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import httpx2

from benchmarks.running import CHECKOUT, healthy_site, sign_up

_STATS = {"count": "count", "min": "min", "max": "max", "total": "sum"}


def import_file(api: httpx2.Client, name: str, content: bytes | IO[bytes]) -> dict[str, Any]:
    job: dict[str, Any] = api.post("/imports", files={"file": (name, content)}).raise_for_status().json()
    pause_s = 0.05
    while job["status"] in ("queued", "running"):
        time.sleep(pause_s := min(pause_s * 1.5, 0.5))
        job = api.get(f"/imports/{job['id']}").raise_for_status().json()
    return job


def _variants(path: Path) -> Iterator[tuple[str, bytes]]:
    yield "original", path.read_bytes()
    if path.suffix == ".zip":
        return
    packed, text = BytesIO(), path.read_text("utf-8-sig")
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"导出/{path.name}", text)
    yield "zipped", packed.getvalue()
    yield "UTF-16 with CRLF", text.replace("\n", "\r\n").encode("utf-16")
    if path.suffix == ".csv":
        rows = list(csv.reader(StringIO(text), delimiter=max(",;", key=text.count)))
        with_commas = [[re.sub(r"^(\d+)\.(\d+)$", r"\1,\2", cell) for cell in row] for row in rows]
        yield "semicolons and decimal commas", _written(with_commas, ";").encode()
        yield "tabs and empty rows", _written([one for row in rows for one in (row, [""] * len(row))], "\t").encode()
        yield "GB18030 with a title", _written([["我的健康记录"], [], *rows], ",").encode("gb18030")
        yield "dates with slashes", re.sub(r"\b(\d{4})-0?(\d\d?)-0?(\d\d?)T?", r"\1/\2/\3 ", text).encode()


def _written(rows: list[list[str]], separator: str) -> str:
    sheet = StringIO()
    csv.writer(sheet, delimiter=separator).writerows(rows)
    return sheet.getvalue()


def _faults(api: httpx2.Client, expected: dict[str, dict[str, float]]) -> Iterator[str]:
    for metric, figures in expected.items():
        for name, right in figures.items():
            found = (
                api.get("/stats", params={"metric": metric, "stat": _STATS[name]}).raise_for_status().json()["value"]
            )
            if found is None or abs(found - right) > 0.0051:
                yield f"{metric} {name} is {found}, not {right}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8100)
    parser.add_argument("--samples", type=Path, default=CHECKOUT.parent / "shared/data/imports")
    options = parser.parse_args()
    outcomes = []
    with tempfile.TemporaryDirectory() as data_dir, healthy_site(data_dir, options.port), sign_up(options.port) as api:
        for name, expected in json.loads((options.samples / "expected.json").read_text()).items():
            path = options.samples / name
            for variant, content in _variants(path):
                jobs = [import_file(api, path.name, content) for _ in range(2 if variant == "original" else 1)]
                faults = [job["detail"] for job in jobs if job["status"] != "done"] or [*_faults(api, expected)]
                faults += ["a second import added more" for job in jobs[1:] if job["added"]]
                for job in jobs:
                    api.post(f"/imports/{job['id']}/undo")
                faults += ["undoing left readings" for _ in api.get("/readings?limit=1").json()["results"]]
                outcomes.append(not faults)
                for fault in faults:
                    print(f"{name}, {variant}: {fault}")
    print(f"{sum(outcomes)} of {len(outcomes)} files right")


if __name__ == "__main__":
    main()
