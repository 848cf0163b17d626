"""How many files, saved as apps and people save them, are read right: `python -m benchmarks.import_files`.

A file is right if it gives all its readings and no other, and asks only what it leaves unclear.
"""

import csv
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from openpyxl import Workbook

from records.imports.parsing.files import read_upload
from records.imports.parsing.results import AmbiguousError, Measure, Options, RefusedError
from records.imports.parsing.sources import Source

_CASES = Path(__file__).parent / "cases" / "import_files.toml"


def _saved(text: str, how: str) -> bytes:
    if how != "xlsx":
        return text.encode(how)
    workbook, file = Workbook(), BytesIO()
    for row in csv.reader(StringIO(text)):
        workbook.worksheets[0].append([_typed(cell) for cell in row])
    workbook.save(file)
    return file.getvalue()


def _typed(cell: str) -> float | date | str:
    for kind in (float, date.fromisoformat):
        with suppress(ValueError):
            return kind(cell)
    return cell


def _read(name: str, content: bytes, answers: dict[str, str]) -> list[Measure]:
    options = Options(zone=ZoneInfo("Asia/Shanghai"), today=date(2026, 6, 1), answers=answers)
    return [one for one in read_upload(Source(name, lambda: BytesIO(content), options)) if isinstance(one, Measure)]


def _faults(name: str, case: dict[str, Any]) -> Iterator[str]:
    content, (doubt, answer) = _saved(case["text"], case.get("saved", "utf-8")), case.get("asks", ("", ""))
    try:
        found = _read(name, content, {})
        if doubt:
            yield f"did not ask about {doubt}"
    except AmbiguousError as question:
        if question.doubt != doubt:
            raise
        found = _read(name, content, {choice.key: answer for choice in question.choices})
    wanted = case["gives"].splitlines()
    for one in found:
        value = f"{one.metric} {round(float(one.value), 2):g}" + (f"/{one.diastolic}" if one.diastolic else "")
        lines = [f"{one.at:%Y-%m-%d %H:%M} {value}", f"{one.at:%Y-%m-%d} {value}"]
        if line := next((line for line in lines if line in wanted), None):
            wanted.remove(line)
        else:
            yield f"wrong: {lines[0]}"
    yield from (f"missing: {line}" for line in wanted)


def main() -> None:
    cases, right = tomllib.loads(_CASES.read_text("utf-8")), 0
    for name, case in cases.items():
        try:
            faults = list(_faults(name, case))
        except AmbiguousError as question:
            faults = [f"asked about {question.doubt}"]
        except RefusedError as refused:
            faults = [f"refused as {refused.refusal}"]
        right += not faults
        for fault in faults:
            print(f"{name}: {fault}")
    print(f"{right} of {len(cases)} files right")


if __name__ == "__main__":
    main()
