"""Finds the signs that a message mentions, and how each stands: present, denied, long past and so on."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from safety.phrases import TRIAGE, Phrases
from safety.triage.clauses import Clause, Standing, clauses_of

Kind = Literal["symptom", "circumstance", "history"]

_CUE_REACH = 90


@dataclass(frozen=True)
class Finding:
    sign: str
    kind: Kind
    start: int
    end: int
    standing: Standing


@dataclass(frozen=True)
class Account:
    """A normalised text, and what was read from it."""

    text: str
    clauses: list[Clause]
    findings: list[Finding]


def read_account(text: str) -> Account:
    clauses = clauses_of(text)
    starts = [clause.start for clause in clauses]
    findings = []
    denied_lists = [match.span() for match in TRIAGE.phrases("context.toml", "denied_list").find(text)]
    denied_until = None
    for start, end, sign, kind in sorted([*_worded_signs(text), *_measured_signs(text)]):
        standing = clauses[max(bisect_right(starts, end - 1) - 1, 0)].standing
        is_listed = any(first < start < last for first, last in denied_lists)
        if is_listed or _is_denied(text, start, end) or _continues_denial(text, denied_until, start, end):
            standing, denied_until = Standing.DENIED, end
        elif _holds_regardless(kind, standing):
            standing = Standing.PRESENT
        findings.append(Finding(sign, kind, start, end, standing))
    return Account(text, clauses, findings)


def _holds_regardless(kind: Kind, standing: Standing) -> bool:
    if standing is Standing.PAST:
        return kind == "history"
    return kind != "symptom" and standing in (Standing.LONGSTANDING, Standing.RESOLVED)


def _is_denied(text: str, start: int, end: int) -> bool:
    return _surrounds("denial", text, start, end) and not _surrounds("no_denial", text, start, end)


def _surrounds(cue: str, text: str, start: int, end: int) -> bool:
    """The cue sees the sign as SIGN, with what stands on either side of it."""
    before, after = text[max(start - _CUE_REACH, 0) : start], text[end : end + _CUE_REACH]
    return TRIAGE.phrases("context.toml", cue).occur_in(f"{before}SIGN{after}")


def _continues_denial(text: str, denied_until: int | None, start: int, end: int) -> bool:
    """Chinese often lists without any mark: 没有胸痛气短."""
    return start == denied_until and not TRIAGE.phrases("context.toml", "inability").occur_in(text[start:end])


def _worded_signs(text: str) -> Iterator[tuple[int, int, str, Kind]]:
    for sign, (kind, wordings) in signs().items():
        for match in wordings.find(text):
            yield match.start(), match.end(), sign, kind


def _measured_signs(text: str) -> Iterator[tuple[int, int, str, Kind]]:
    for measure, table in TRIAGE.read("vitals.toml").items():
        for match in TRIAGE.phrases("vitals.toml", measure).find(text):
            if _surrounds("not_a_reading", text, *match.span()):
                continue
            value = float(re.findall(r"\d+(?:\.\d+)?", match[0])[-1])
            for sign, ranges in table["signs"].items():
                if any(low <= value <= high for low, high in ranges):
                    yield match.start(), match.end(), sign, "symptom"


@cache
def signs() -> dict[str, tuple[Kind, Phrases]]:
    return {
        sign: (table.get("kind", "symptom"), TRIAGE.phrases_of(table))
        for file in sorted((TRIAGE.folder / "signs").glob("*.toml"))
        for sign, table in TRIAGE.read(f"signs/{file.name}").items()
    }
