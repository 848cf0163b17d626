"""Splits a message into clauses and decides which of them tell of something that is happening now."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise

from safety.phrases import TRIAGE

_CLAUSE = re.compile(r"(?:[^,.。;!?\n]|(?<=\d)\.(?=\d))+")
# Unpunctuated dictation is cut up too, so that one "last year" cannot silence all that follows.
_LONGEST_CLAUSE_BYTES = 150
_LONGEST_REACH_BYTES = 360
_BARE_DATE_BYTES = 21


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
    ends_line: bool
    standing: Standing = Standing.PRESENT

    @property
    def size(self) -> int:
        """In UTF-8 bytes, which measure Chinese and English about alike."""
        return len(self.text.encode())


def clauses_of(text: str) -> list[Clause]:
    clauses: list[Clause] = []
    carried, reach = Standing.PRESENT, 0
    for clause in _split(text):
        if reach <= 0 or _breaks_off(carried, clause):
            carried = Standing.PRESENT
        own = Standing.PRESENT if carried is Standing.STORY else _own_standing(clause)
        if own is Standing.LONGSTANDING and clauses and _is_bare_duration(clause) and not _has("now", clauses[-1]):
            clauses[-1] = replace(clauses[-1], standing=own)
        clauses.append(replace(clause, standing=carried if own is Standing.PRESENT else own))
        if own is not Standing.PRESENT:
            carried, reach = own if _reaches_on(own, clause) else Standing.PRESENT, _LONGEST_REACH_BYTES
        reach -= clause.size
        if clause.ends_line or (clause.ends_sentence and carried is not Standing.STORY):
            carried = Standing.PRESENT
    return _with_resolution(_with_closed_tales(clauses))


def _own_standing(clause: Clause) -> Standing:
    if _has("story", clause) and not _has("own_account", clause):
        return Standing.STORY
    if _has("condition", clause) or (_has("general_question", clause) and not _has("own_account", clause)):
        return Standing.HYPOTHETICAL
    if _has("now", clause):
        return Standing.PRESENT
    if _has("past", clause):
        return Standing.PAST
    return Standing.LONGSTANDING if _has("longstanding", clause) else Standing.PRESENT


def _reaches_on(standing: Standing, clause: Clause) -> bool:
    """In "diabetic for years, chest pain" the years belong to the diabetes alone."""
    if standing not in (Standing.PAST, Standing.LONGSTANDING):
        return True
    dates_a_symptom = clause.size <= _BARE_DATE_BYTES or TRIAGE.phrases("medical.toml", "symptom").occur_in(clause.text)
    return dates_a_symptom and not _has("history", clause)


def _breaks_off(carried: Standing, clause: Clause) -> bool:
    if carried in (Standing.STORY, Standing.HYPOTHETICAL):
        return _has("now", clause) or _has("own_account", clause)
    if carried is Standing.LONGSTANDING:
        return _has("now", clause) or _has("abrupt", clause)
    return carried is Standing.PAST and _has("now", clause)


def _with_closed_tales(clauses: list[Clause]) -> list[Clause]:
    """In "A stroke in 2019. Her face dropped. She has been well ever since", the middle is past too."""
    result = list(clauses)
    opening = None
    for index, clause in enumerate(clauses):
        if opening is not None and _has("well_since", clause):
            for inner in range(opening, index):
                if clauses[inner].standing is Standing.PRESENT and not _has("present_tense", clauses[inner]):
                    result[inner] = replace(clauses[inner], standing=Standing.PAST)
            opening = None
        elif clause.standing in (Standing.PAST, Standing.STORY):
            opening = index if opening is None else opening
        elif _has("now", clause):
            opening = None
    return result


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


def _split(text: str) -> Iterator[Clause]:
    for run in _CLAUSE.finditer(text):
        words, mark = run[0], text[run.end() : run.end() + 1]
        step = _LONGEST_CLAUSE_BYTES * len(words) // len(words.encode())
        turns = {turn.start() for turn in TRIAGE.phrases("context.toml", "turn").find(words)}
        for start, end in pairwise(sorted({*turns, *range(0, len(words), step), len(words)})):
            is_last = end == len(words)
            ends_line = is_last and "\n" in text[run.end() : run.end() + 2]
            yield Clause(run.start() + start, words[start:end], is_last and mark != ",", ends_line)


def _is_bare_duration(clause: Clause) -> bool:
    return clause.size <= _BARE_DATE_BYTES and _has("bare_duration", clause)


def _has(cue: str, clause: Clause) -> bool:
    return TRIAGE.phrases("context.toml", cue).occur_in(clause.text)
