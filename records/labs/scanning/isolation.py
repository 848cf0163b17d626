"""Reads a file in a child process. OCR's memory goes with it, pdfium has one thread, and a bomb can be ended."""

import subprocess
import sys
import threading
from pathlib import Path

from pydantic import TypeAdapter

from records.labs.limits import READING_SECONDS
from records.labs.reading.reports import Report

# A report, or the name of what went wrong.
OUTCOME: TypeAdapter[Report | str] = TypeAdapter(Report | str)
_ONE_AT_A_TIME = threading.Lock()


class UnreadableError(Exception):
    def __init__(self, problem: str) -> None:
        self.problem = problem


def scan(file: Path, *, pages_into: Path) -> Report:
    """Also draws each page into the folder, as 01.jpg and so on."""
    command = [sys.executable, "-m", "records.labs.scanning", str(file), str(pages_into)]
    try:
        with _ONE_AT_A_TIME:
            done = subprocess.run(
                command, capture_output=True, timeout=READING_SECONDS, check=True, cwd=Path(__file__).parents[3]
            )
    except subprocess.SubprocessError:
        raise UnreadableError("too_hard") from None
    outcome = OUTCOME.validate_json(done.stdout)
    if isinstance(outcome, str):
        raise UnreadableError(outcome)
    return outcome
