"""Finds the signs that a message mentions, and how each stands: present, denied, long past and so on."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from safety.triage.clauses import Clause, Standing, clauses_of
from safety.triage.phrases import DATA, Phrases, phrases, read

Kind = Literal["symptom", "circumstance", "history"]

_DENIAL_REACH = 90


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
    denied_lists = [match.span() for match in phrases("context.toml", "denied_list").find(text)]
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
    # The cues see the sign as SIGN, with what stands on either side of it.
    before, after = text[max(start - _DENIAL_REACH, 0) : start], text[end : end + _DENIAL_REACH]
    around = f"{before}SIGN{after}"
    return phrases("context.toml", "denial").occur_in(around) and not phrases("context.toml", "no_denial").occur_in(
        around
    )


def _continues_denial(text: str, denied_until: int | None, start: int, end: int) -> bool:
    """Chinese often lists without any mark: 没有胸痛气短."""
    return start == denied_until and not phrases("context.toml", "inability").occur_in(text[start:end])


def _worded_signs(text: str) -> Iterator[tuple[int, int, str, Kind]]:
    for sign, (kind, wordings) in signs().items():
        for match in wordings.find(text):
            yield match.start(), match.end(), sign, kind


def _measured_signs(text: str) -> Iterator[tuple[int, int, str, Kind]]:
    for measure, table in read("vitals.toml").items():
        for match in phrases("vitals.toml", measure).find(text):
            value = float(re.findall(r"\d+(?:\.\d+)?", match[0])[-1])
            for sign, ranges in table["signs"].items():
                if any(low <= value <= high for low, high in ranges):
                    yield match.start(), match.end(), sign, "symptom"


@cache
def signs() -> dict[str, tuple[Kind, Phrases]]:
    return {
        sign: (table.get("kind", "symptom"), Phrases.of(table))
        for file in sorted((DATA / "signs").glob("*.toml"))
        for sign, table in read(f"signs/{file.name}").items()
    }
