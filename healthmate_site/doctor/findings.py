from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    OK = "ok"
    WARN = "warn"
    FAIL = "FAIL"


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    text: str  # Unless all is well, it also says what to do.


def ok(text: str) -> Finding:
    return Finding(Verdict.OK, text)


def warn(text: str) -> Finding:
    return Finding(Verdict.WARN, text)


def fail(text: str) -> Finding:
    return Finding(Verdict.FAIL, text)
