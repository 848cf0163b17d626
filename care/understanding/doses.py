"""What someone says of a dose. A clause counts only if every word of it is understood, so "my mum took her pills",
"I haven't taken it" and "if I took two" are all passed over.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import Enum

from care.drugs import DRUG_NAME
from care.understanding.labels import take_amount
from care.understanding.phrases import Sentence, phrase
from care.understanding.requests import LONGEST_REQUEST, clauses_of
from language.durations import duration_at
from language.moments import Moment, moment_at
from language.script import fold
from language.spans import find_all


class Answer(Enum):
    """Each is named for its list of phrases."""

    FORGOTTEN = "forgot"
    SNOOZED = "snoozes"
    SKIPPED = "skips"
    TAKEN = "took"


@dataclass(frozen=True, kw_only=True)
class DoseReport:
    answer: Answer
    names: tuple[str, ...]
    # "Done" or 吃了 is about a dose only while one is being asked about.
    is_bare: bool
    amount: Decimal | None
    moment: Moment | None
    minutes: int | None
    is_extra: bool
    # "Not taking it" is about a dose to come, unlike "I skipped it".
    is_intention: bool


def read_dose_reports(text: str, *, now: datetime, names: Sequence[str]) -> tuple[list[DoseReport], str]:
    """With the clauses that are about something else. `names` are those of the person's medicines."""
    folded = phrase("run_on").sub(",", fold(text)) if len(text) <= LONGEST_REQUEST else ""
    clauses = [folded[start:end] for start, end in clauses_of(folded)]
    if any(map(phrase("takes_it_back").search, clauses[1:])):
        return [], folded
    if len(clauses) > 1 and (whole := _read(folded, now, names)) and len(whole.names) <= 1:
        return [whole], ""
    own = about_the_speaker(clauses)
    reports = [_read(clause, now, names) if is_own else None for clause, is_own in zip(clauses, own, strict=True)]
    rest = [one for report, one in zip(reports, clauses, strict=True) if not (report or Sentence(one).is_used_up)]
    return [report for report in reports if report], " ".join(rest)


def about_the_speaker(clauses: Sequence[str]) -> list[bool]:
    """For each folded clause. One with no subject has that of the clause before."""
    verdicts = [True]
    for clause in clauses:
        is_own = verdicts[-1] or phrase("of_the_speaker").search(clause) is not None
        verdicts.append(is_own and not phrase("not_of_the_speaker").search(clause))
    return verdicts[1:]


def take_names(sentence: Sentence, names: Sequence[str]) -> tuple[str, ...]:
    """Of the person's own medicines, and of any in the table."""
    found = []
    own = [re.compile(rf"(?<![a-z]){re.escape(fold(name))}(?![a-z])") for name in sorted(names, key=len, reverse=True)]
    for pattern in (*own, DRUG_NAME):
        for said in pattern.finditer(sentence.rest):
            found.append(sentence.as_typed(*said.span()))
            sentence.blank(*said.span())
    return tuple(found)


def take_moment(sentence: Sentence, *, now: datetime) -> Moment | None:
    found = next(find_all(lambda text, position: moment_at(text, position, now=now), sentence.rest), None)
    if found:
        sentence.blank(found.start, found.end)
    return found.value if found else None


def _read(clause: str, now: datetime, names: Sequence[str]) -> DoseReport | None:
    sentence = Sentence(clause)
    answer = next((answer for answer in Answer if sentence.has(answer.value)), None)
    if answer is None or (answer is not Answer.SNOOZED and sentence.has("question")):
        return None
    named = take_names(sentence, names)
    if named and answer is Answer.SKIPPED and not sentence.has("just_this_once"):
        return None  # 不吃阿司匹林了 is about stopping it.
    is_plain = bool(named) or sentence.has("some_medicine") or (answer is Answer.TAKEN and sentence.has("took_it"))
    is_intention = answer is Answer.SKIPPED and not sentence.has("already_skipped")
    may_have_run_out = sentence.has("finished")
    sentence.take(answer.value)
    minutes = None
    if answer is Answer.SNOOZED and (length := next(find_all(duration_at, sentence.rest), None)):
        minutes = round(length.value)
        sentence.blank(length.start, length.end + len(re.findall("^[以之]?后|$", sentence.rest[length.end :])[0]))
    moment = take_moment(sentence, now=now)
    is_extra = answer is Answer.TAKEN and bool(sentence.take("another_dose"))
    amount = take_amount(sentence)
    for name in ("some_medicine", "about_a_dose"):
        sentence.take(name)
    is_ahead = moment is not None and moment.day is not None and moment.day > now.date()
    if not sentence.is_used_up or is_ahead or (answer is Answer.SNOOZED and moment):
        return None
    is_counted = amount is not None and phrase("dose_unit").search(sentence.folded) is not None
    return DoseReport(
        answer=answer,
        names=named,
        is_bare=(may_have_run_out and not moment) or not (is_plain or is_counted),
        amount=amount,
        moment=moment,
        minutes=minutes,
        is_extra=is_extra,
        is_intention=is_intention,
    )
