"""Requests to list, move, pause, resume or cancel reminders that exist."""

import re
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import Enum

from care.understanding.phrases import Sentence, phrase, source_of
from care.understanding.pieces import Kind
from care.understanding.requests import LONGEST_REQUEST, clauses_of, take_when
from care.understanding.timing import When
from language.durations import duration_at
from language.numbers import parse_number
from language.spans import find_all

_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_PLACE = re.compile(
    rf"(?:the |number |第)?(\d\d?|[一二三四五六七八九十]|{'|'.join(_ORDINALS)})(?:st|nd|rd|th)?(?: one|[个条])?\W*"
)


class Action(Enum):
    """Each is named for its list of phrases. The first that fits is the one meant."""

    PAUSE = "pauses"
    RESUME = "resumes"
    CANCEL = "cancels"
    MOVE = "moves"
    LIST = "lists_reminders"


@dataclass(frozen=True, kw_only=True)
class Adjustment:
    action: Action
    # False for "move it to 5pm", which can only mean a reminder that was just spoken of.
    names_a_reminder: bool = True
    words: str = ""
    when: When = field(default_factory=When)
    everything: bool = False
    new_when: When = field(default_factory=When)
    shift_minutes: int = 0
    rest: str = ""  # The clauses of the message that are about something else.


def read_adjustment(text: str, *, now: datetime) -> Adjustment | None:
    if len(text) > LONGEST_REQUEST:
        return None
    has_a_condition = Sentence(text).has("condition")
    text, rest = _without_other_talk(Sentence(text), now)
    sentence = Sentence(text)
    # In "remind me to cancel the dentist" and 提醒我停药, the verb belongs to a new reminder's title.
    head = re.split(r"(?<=remind me)|(?<=提醒我)|\breminder (?:to|for) (?=[a-z])", sentence.folded)[0]
    action = next((action for action in Action if phrase(action.value).search(head)), None)
    if action is None or re.search(
        r"^\W*(?:how|why)\b(?! many)|怎么|如何|为什么|\b(?:set|add|create) an?\b|[设定加]一?个", head
    ):
        return None
    if action is Action.LIST:
        return Adjustment(action=action, rest=rest)
    if action is Action.CANCEL and phrase("moves_instead").search(head):
        action = Action.MOVE
        sentence.take("cancels")
    if phrase("not_an_adjustment").search(head) or (action is not Action.MOVE and has_a_condition):
        return None
    if action is Action.MOVE and re.search("remind me|提醒我", head) and not phrase("moves_to").search(head):
        return None
    names_a_reminder = sentence.has("reminder") or "remind" in sentence.folded
    new_when, shift = _take_destination(sentence, now) if action is Action.MOVE else (When(), 0)
    if action is Action.MOVE and not (shift or new_when.clocks or new_when.said or names_a_reminder):
        return None
    if verb := phrase(action.value).search(sentence.rest):
        sentence.blank(*verb.span())
    adjustment = Adjustment(action=action, names_a_reminder=names_a_reminder, new_when=new_when, shift_minutes=shift)
    return _described(sentence, replace(adjustment, rest=rest), now)


def read_choice(text: str, action: Action, *, now: datetime) -> Adjustment | int:
    """The answer to "which one?": a place in the list, from 1, or words that describe it."""
    sentence = Sentence(text[:LONGEST_REQUEST])
    if place := _PLACE.fullmatch(sentence.folded):
        return _ORDINALS.index(place[1]) + 1 if place[1] in _ORDINALS else int(parse_number(place[1]))
    return _described(sentence, Adjustment(action=action), now)


def _without_other_talk(message: Sentence, now: datetime) -> tuple[str, str]:
    """The clauses about a reminder, and the others: "pause the walk reminder, my knee hurts"."""
    clauses = clauses_of(message.folded)
    naming = [span for span in clauses if re.search(f"{source_of('reminder')}|remind", message.folded[slice(*span)])]
    others = [
        span for span in clauses if naming and span not in naming and _says_more(message.folded[slice(*span)], now)
    ]
    for span in others:
        message.blank(*span)
    return message.as_typed(), " ".join(message.folded[slice(*span)].strip() for span in others)


def _says_more(clause: str, now: datetime) -> bool:
    """Than what to do, when, or with which one."""
    sentence = Sentence(clause)
    if sentence.has("picks_one") or (sentence.has("moves") and sentence.has("moves_to")):
        return False
    for action in Action:
        sentence.take(action.value)
    is_a_reading = sentence.has("states_a_reading")
    # "I am away tomorrow, no reminders" is for that day only.
    if take_when(sentence, now=now).said.keys() - {Kind.CORRECTION} and not is_a_reading:
        return False
    for name in ("everything", "about_a_reminder"):
        sentence.take(name)
    return not sentence.is_used_up


def _described(sentence: Sentence, adjustment: Adjustment, now: datetime) -> Adjustment:
    when = take_when(sentence, now=now)
    everything = bool(sentence.take("everything")) or "reminders" in sentence.folded
    sentence.take("about_a_reminder")
    sentence.take("filler")
    return replace(adjustment, words=sentence.as_typed(), when=when, everything=everything)


def _take_destination(sentence: Sentence, now: datetime) -> tuple[When, int]:
    if markers := list(phrase("moves_to").finditer(sentence.rest)):
        destination = Sentence(sentence.rest[markers[-1].end() :])
        sentence.blank(markers[-1].start(), len(sentence.rest))
        when = take_when(destination, now=now)
        when.said.pop(Kind.CORRECTION, None)
        return when, 0
    if length := next(find_all(duration_at, sentence.rest), None):
        sentence.blank(length.start, length.end)
        is_earlier = bool(sentence.take("earlier"))
        return When(), round(length.value) * (-1 if is_earlier else 1)
    return When(), 0
