"""Requests for a new reminder. A sentence that only mentions a time is none."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise

from care.drugs import DRUG_NAME
from care.recurrence import Repeat
from care.understanding.phrases import BLANK, Sentence, phrase, source_of
from care.understanding.pieces import Kind, Piece
from care.understanding.scanning import pieces_in
from care.understanding.timing import Gap, Plan, When, plan_for
from language.clock import Clock, DayPart
from language.script import HAN, fold
from language.spans import Span

LONGEST_REQUEST = 500
_Run = list[Span[Piece]]
_TIMES = {Kind.CLOCK, Kind.DELAY}
_DAYS = {Kind.DAY, Kind.WEEKDAYS, Kind.EVERY, Kind.WEEK}
_HINTS = {"morning_hint": DayPart.MORNING, "noon_hint": DayPart.NOON, "evening_hint": DayPart.EVENING}
_TITLE_EDGES = re.compile(
    rf"^(?:{source_of('title_opening')}|[\s,，:：、.-])+|(?:{source_of('title_closing')}|[\s,，:：、.-])+$",
    re.IGNORECASE,
)
_DESCRIBES_A_THING = re.compile(
    rf"的?{source_of('some_medicine')}|'?s? (?:{source_of('some_medicine')}|walk|snack|routine)"
)


@dataclass(frozen=True, kw_only=True)
class ReminderRequest:
    title: str  # Empty if they did not say what for.
    when: When
    plan: Plan | Gap
    is_dose: bool
    rest: str  # The clauses of the message that are about something else.

    def answered(self, text: str, *, now: datetime) -> "ReminderRequest | None":
        """With a short answer such as "8pm" or 晚上 worked in. None if the text is no such answer."""
        sentence = Sentence(text)
        both = sentence.take("both_halves")
        answer = take_when(sentence, now=now)
        if both:
            answer.said[Kind.PART] = (DayPart.MORNING, DayPart.EVENING)
        sentence.take("asks_for_reminder")
        if not (answer.clocks or answer.said.keys() - {Kind.CORRECTION}) or not sentence.is_used_up:
            return None
        when = self.when.answered_by(answer, self.plan if isinstance(self.plan, Gap) else None)
        when = _as_written(_hinted(when, fold(self.title)), sentence.folded)
        return replace(self, when=when, plan=plan_for(when, now=now, is_dose=self.is_dose), rest="")


def read_requests(text: str, *, now: datetime) -> list[ReminderRequest]:
    """Usually one at most. "Remind me at 8 to walk, and remind me at 9 to rest" makes two."""
    whole = _read(text, now) if len(text) <= LONGEST_REQUEST else None
    if whole is None:
        return []
    parts = [_read(part, now) for part in re.split(r"[,，;；。\n]|\. | and(?= remind)", text)]
    several = [part for part in parts if part and part.title and part.when.clocks]
    if len(several) < 2:
        return [whole]
    days = {kind: value for kind, value in several[0].when.said.items() if kind in _DAYS}
    requests = []
    for part in several:
        when = part.when if _DAYS & part.when.said.keys() else When(part.when.clocks, days | part.when.said)
        requests.append(replace(part, when=when, plan=plan_for(when, now=now, is_dose=part.is_dose)))
    return requests


def read_one_more(text: str, *, after: str, now: datetime) -> ReminderRequest | None:
    """Another dose, on the days of the reminder that the message `after` asked for."""
    sentence = Sentence(text)
    if not sentence.take("one_more") or sentence.has("question"):
        return None
    cue = "提醒我" if HAN.search(text) else "remind me "
    requests = read_requests(f"{after}; {cue}{sentence.as_typed()}", now=now)
    return requests[-1] if len(requests) > 1 and requests[-1].is_dose and isinstance(requests[-1].plan, Plan) else None


def take_when(sentence: Sentence, *, now: datetime) -> When:
    pieces = pieces_in(sentence.rest, today=now.date())
    for piece in pieces:
        sentence.blank(piece.start, piece.end)
    return When.of([piece.value for piece in pieces])


def is_about_a_dose(title: str, *, names_a_medicine: bool = False) -> bool:
    """Unlike "buy aspirin". `names_a_medicine` is for one on record that the table may not know."""
    folded = fold(title)
    names_one = names_a_medicine or phrase("takes_medicine").search(folded) or DRUG_NAME.search(folded)
    return bool(names_one) and not phrase("handles_medicine").search(folded)


def clauses_of(text: str) -> list[tuple[int, int]]:
    ends = [0, *(end.end() for end in phrase("clause_end").finditer(text)), len(text)]
    return [(start, end) for start, end in pairwise(ends) if start < end]


def _read(text: str, now: datetime) -> ReminderRequest | None:
    sentence = Sentence(text)
    folded, clauses = sentence.folded, clauses_of(sentence.folded)
    cues = [
        cue
        for cue in phrase("asks_for_reminder").finditer(folded)
        if not any(start <= cue.start() < end and _only_talks_of_one(folded[start:end]) for start, end in clauses)
    ]
    if not cues:
        return None
    readings = _take_readings(sentence, cues[0], clauses)
    for cue in cues:
        sentence.blank(*cue.span())
    nouns = sentence.take("reminder")
    from_now_on = sentence.take("from_now_on")
    used = _pieces_meant(sentence, [*cues, *nouns], now)
    when = When.of([piece.value for piece in used])
    for piece in used:
        if piece.value.keys() != {Kind.PART} or not _DESCRIBES_A_THING.match(folded, piece.end):
            sentence.blank(piece.start, piece.end)
    if all(phrase("weak_cue").match(cue[0]) for cue in cues) and not (
        (when.clocks or Kind.DELAY in when.said) and any(_is_addressed_to_us(sentence, cue, clauses) for cue in cues)
    ):
        return None
    if from_now_on and not _DAYS & when.said.keys():
        when.said[Kind.EVERY] = (Repeat.DAILY, 1)
    title, rest = _title_and_rest(sentence, cues[0], clauses)
    rest = " ".join([*readings, rest]).strip()
    when, is_dose = _as_written(_hinted(when, folded), folded), is_about_a_dose(title)
    return ReminderRequest(
        title=title, when=when, plan=plan_for(when, now=now, is_dose=is_dose), is_dose=is_dose, rest=rest
    )


def _take_readings(sentence: Sentence, cue: re.Match[str], clauses: Sequence[tuple[int, int]]) -> list[str]:
    """As in "BP 150/95 remind me in an hour". One that follows the asking in its clause is the title's."""
    readings = []
    for start, end in clauses:
        is_own = start <= cue.start() < end
        found = list(phrase("states_a_reading").finditer(sentence.folded, start, cue.start() if is_own else end))
        if found:
            last = found[-1].end() if is_own else end
            readings.append(sentence.folded[start:last].strip())
            sentence.blank(start, last)
    return readings


def _is_addressed_to_us(sentence: Sentence, cue: re.Match[str], clauses: Sequence[tuple[int, int]]) -> bool:
    """Unlike "headaches wake me at 3am". After a time, other words are more likely what it is for."""
    before = sentence.rest[max(start for start, _end in clauses if start <= cue.start()) : cue.start()]
    return BLANK in before or phrase("leads_to_asking").search(before) is not None


def _only_talks_of_one(clause: str) -> bool:
    """What follows "remind me to" is the title, and may say anything."""
    asking = re.split(r"(?<=remind me) (?:to|not to|that) ", clause)[0]
    return (
        phrase("not_a_request").search(re.sub(r"(?:can|could|would|will|like|want|need) you|forget to", "", asking))
        is not None
    )


def _pieces_meant(sentence: Sentence, cues: Sequence[re.Match[str]], now: datetime) -> _Run:
    """In "remind me at 9 about my 3pm scan" one time is the reminder's: the one nearest to the asking."""
    text = sentence.rest
    runs = _runs(text, pieces_in(text, today=now.date()))

    def distance(run: _Run) -> tuple[bool, int]:
        gaps = [text[min(run[-1].end, cue.end()) : max(run[0].start, cue.start())] for cue in cues]
        return min(
            (bool(phrase("clause_end").search(gap)), 0 if phrase("joint").fullmatch(gap) else len(gap)) for gap in gaps
        )

    def holds(run: _Run, kinds: set[Kind]) -> bool:
        return any(kinds & piece.value.keys() for piece in run)

    timed = [run for run in runs if holds(run, _TIMES)]
    chosen = sorted(timed, key=distance)[:1]
    for before, run in pairwise(timed):
        is_listed = before[0].start >= cues[0].start() and phrase("another_time").search(
            text[before[-1].end : run[0].start]
        )
        is_asked_again = distance(run) == (False, 0) and any(cue.start() >= run[-1].end for cue in cues[1:])
        if before in chosen and (is_listed or is_asked_again or Kind.CORRECTION in run[0].value):
            chosen.append(run)
    for run in sorted((run for run in runs if run not in timed), key=distance):
        has_days = any(holds(one, _DAYS) for one in chosen)
        adds_to_them = holds(run, {Kind.LASTING, Kind.UNTIL, Kind.EXCEPT, Kind.LEAD, Kind.EVERY, Kind.CORRECTION})
        if adds_to_them or (not has_days and holds(run, _DAYS)) or not timed or distance(run)[1] == 0:
            chosen.append(run)
    used = [piece for run in chosen for piece in run]
    if not holds(used, _DAYS | {Kind.DELAY}):
        used += [piece for run in timed for piece in run if _DAYS & piece.value.keys()]
    return sorted(used, key=lambda piece: piece.start)


def _runs(text: str, pieces: _Run) -> list[_Run]:
    """Pieces that stand together. A word such as "no" corrects a time only if another follows it."""
    runs: list[_Run] = []
    for piece in pieces:
        if (
            runs
            and phrase("joint").fullmatch(text[runs[-1][-1].end : piece.start])
            and not _starts_the_title(text, runs[-1], piece)
        ):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    runs = [run[:-1] if Kind.CORRECTION in run[-1].value else run for run in runs]
    return [run for run in runs if run]


def _starts_the_title(text: str, run: _Run, piece: Span[Piece]) -> bool:
    """In 八点提醒我下午三点去医院, what follows the asking is the title, as a time has been given."""
    return BLANK in text[run[-1].end : piece.start] and any(_TIMES & one.value.keys() for one in run)


def _hinted(when: When, text: str) -> When:
    parts = {part for name, part in _HINTS.items() if phrase(name).search(text)}
    named = {DayPart(part) for part in re.findall("morning|afternoon|evening|night", text)}
    named |= {DayPart.MORNING if word == "早上" else DayPart.EVENING for word in re.findall("早上|晚上", text)}
    hints = named or parts
    return when.during(min(hints)) if len(hints) == 1 and len(when.clocks) == 1 else when


def _as_written(when: When, text: str) -> When:
    """A lone 7:30 with no other clue is read off a 24-hour clock."""
    if len(when.clocks) == 1 and (clock := when.clocks[0]).hour >= 6 and f"{clock.hour}:{clock.minute:02}" in text:
        return When([Clock(clock.hour, clock.minute)], when.said)
    return when


def _title_and_rest(sentence: Sentence, cue: re.Match[str], clauses: Sequence[tuple[int, int]]) -> tuple[str, str]:
    own = next((clause for clause in clauses if cue.start() < clause[1]), clauses[-1])
    later, earlier = [one for one in clauses if one > own], [one for one in reversed(clauses) if one < own]
    said = {
        span: _TITLE_EDGES.sub("", sentence.as_typed(*span)) for span in [(cue.end(), own[1]), own, *later, *earlier]
    }
    said = {span: words for span, words in said.items() if not Sentence(words).is_used_up}
    source = next(iter(said), None)
    others = [span for span in clauses if span in said and span not in (own, source)]
    # A later clause with a time of this reminder in it carries the title on: "at 8 to take A, at 9 to take B".
    carried = [span for span in others if span > own and BLANK in sentence.rest[slice(*span)]]
    rest = [
        span for span in others if span not in carried and not phrase("reason").search(sentence.folded[slice(*span)])
    ]
    title = ", ".join(said[span] for span in [source, *carried] if span)
    return title[:1].upper() + title[1:200], " ".join(sentence.folded[slice(*span)] for span in rest)
