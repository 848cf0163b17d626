"""Splits a message into clauses and decides which of them tell of something that is happening now."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise

from safety.triage.phrases import phrases

_CLAUSE = re.compile(r"(?:[^,.。;!?\n]|(?<=\d)\.(?=\d))+")
_TURN = re.compile(
    r"\b(?:but|however|and now|and today|and then)\b|但是?|可是|不过|(?<![到至])(?=现在|今天|刚才|刚刚|这次)", re.ASCII
)
# Unpunctuated dictation is cut up too, so that one "last year" cannot silence all that follows.
_LONGEST_CLAUSE_BYTES = 150
_LONGEST_REACH_BYTES = 360
_BARE_DURATION_BYTES = 21


class Standing(StrEnum):
    PRESENT = "present"
    LONGSTANDING = "longstanding"
    RESOLVED = "resolved"
    PAST = "past"
    HYPOTHETICAL = "hypothetical"
    STORY = "story"
    DENIED = "denied"


@dataclass(frozen=True)
class Clause:
    start: int
    text: str
    ends_sentence: bool
    standing: Standing = Standing.PRESENT


def clauses_of(text: str) -> list[Clause]:
    clauses: list[Clause] = []
    carried, reach = Standing.PRESENT, 0
    for clause in _split(text):
        if reach <= 0 or _has("now", clause) or (carried is Standing.STORY and _has("own_account", clause)):
            carried = Standing.PRESENT
        if carried is Standing.LONGSTANDING and _has("abrupt", clause):
            carried = Standing.PRESENT
        own = _own_standing(clause)
        standing = carried if own is Standing.PRESENT or carried is Standing.STORY else own
        if own is Standing.LONGSTANDING and _is_bare_duration(clause) and clauses and not _has("now", clauses[-1]):
            clauses[-1] = replace(clauses[-1], standing=own)
        clauses.append(replace(clause, standing=standing))
        if own is not Standing.PRESENT and standing is own:
            # "Diabetic for years, chest pain": the years belong to the diabetes alone.
            dates_history = own in (Standing.PAST, Standing.LONGSTANDING) and _has("history", clause)
            carried, reach = Standing.PRESENT if dates_history else own, _LONGEST_REACH_BYTES
        reach -= len(clause.text.encode())
        if clause.ends_sentence and (carried is not Standing.STORY or text.startswith("\n", _end(clause))):
            carried = Standing.PRESENT
    return _with_resolution(clauses)


def _own_standing(clause: Clause) -> Standing:
    if _has("story", clause) and not _has("own_account", clause):
        return Standing.STORY
    if _has("hypothetical", clause):
        return Standing.HYPOTHETICAL
    if _has("now", clause):
        return Standing.PRESENT
    if _has("past", clause):
        return Standing.PAST
    return Standing.LONGSTANDING if _has("longstanding", clause) else Standing.PRESENT


def _with_resolution(clauses: list[Clause]) -> list[Clause]:
    """An "it has all cleared up" settles what was told before it, unless the trouble then came back."""
    settled = False
    relapsed = False
    result = []
    for clause in reversed(clauses):
        relapsed = relapsed or _has("relapse", clause)
        settled = not relapsed and (settled or _has("resolved", clause))
        is_over = settled and clause.standing is Standing.PRESENT
        result.append(replace(clause, standing=Standing.RESOLVED) if is_over else clause)
    return result[::-1]


def _split(text: str) -> list[Clause]:
    clauses = []
    for run in _CLAUSE.finditer(text):
        step = _LONGEST_CLAUSE_BYTES * len(run[0]) // len(run[0].encode())
        cuts = sorted({turn.start() for turn in _TURN.finditer(run[0])} | {*range(0, len(run[0]), step), len(run[0])})
        for start, end in pairwise(cuts):
            ends_sentence = end == len(run[0]) and not text.startswith(",", run.end())
            clauses.append(Clause(run.start() + start, run[0][start:end], ends_sentence))
    return clauses


def _is_bare_duration(clause: Clause) -> bool:
    return len(clause.text.encode()) <= _BARE_DURATION_BYTES and phrases("context.toml", "bare_duration").occur_in(
        clause.text
    )


def _has(cue: str, clause: Clause) -> bool:
    return phrases("context.toml", cue).occur_in(clause.text)


def _end(clause: Clause) -> int:
    return clause.start + len(clause.text)
