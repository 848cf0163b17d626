"""News of a medicine (started, changed, stopped), and questions that its records answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum

from care.understanding.doses import about_the_speaker, take_names
from care.understanding.labels import read_label
from care.understanding.phrases import Sentence, phrase, source_of
from care.understanding.requests import LONGEST_REQUEST, clauses_of
from language.periods import Period, period_at
from language.spans import find_all

_LINE_EDGES = re.compile(
    r"^(?:(?:my|the|some|on|since|from) |[我把的了从]|已经)+|(?: (?:since|from|on|now|too|as well)|[了啦]|已经)+$",
    re.IGNORECASE,
)
_REASON = re.compile(r"(?<=\w) (?=because |but )|(?<=\w)(?=因为|但是)")
_AND = re.compile(r" and |[和、跟]|还有")
_DETAIL = re.compile(rf"{source_of('directions')}|\d ?{source_of('strength_unit')}|{source_of('dose_unit')}|^ ?for ")


class Event(Enum):
    """Each is named for its list of phrases."""

    STOPPED = "stops"
    CHANGED = "changes"
    ADDED = "adds"
    STARTED = "starts"
    TAKING = "takes"


@dataclass(frozen=True)
class News:
    event: Event
    line: str  # The medicine, with its details as they now are.
    day: date | None


class Topic(Enum):
    """Each is named for its list of phrases."""

    EFFECT = "since_starting"
    ADHERENCE = "asks_adherence"
    STOCK = "asks_stock"
    TAKEN = "asks_if_taken"
    LIST = "asks_what_is_taken"


@dataclass(frozen=True, kw_only=True)
class MedicineQuestion:
    topic: Topic
    names: tuple[str, ...]
    period: Period | None
    rest: str  # For an effect, the words that name the measurement.


def read_news(text: str, *, today: date, names: Sequence[str]) -> tuple[list[News], str]:
    """With the clauses that are about something else. `names` are those of the person's medicines."""
    message = Sentence(_REASON.sub(", ", text) if len(text) <= LONGEST_REQUEST else "")
    news: list[News] = []
    rest, follows_news = "", False
    clauses = clauses_of(message.folded)
    own = about_the_speaker([message.folded[start:end] for start, end in clauses])
    for (start, end), is_own in zip(clauses, own, strict=True):
        clause, is_question = message.as_typed(start, end), phrase("question").search(message.folded[start:end])
        if is_own and not is_question and (found := _read_clause(clause, today, names)):
            news, follows_news = news + found, True
        elif (
            follows_news
            and not is_question
            and _DETAIL.search(message.folded[start:end])
            and len(clause) <= 30
            and _is_only_a_label(clause)
        ):
            news[-1] = News(news[-1].event, f"{news[-1].line}, {clause}", news[-1].day)
        else:
            rest, follows_news = rest if Sentence(clause).is_used_up else rest + message.folded[start:end], False
    return news, rest


def read_medicine_question(text: str, *, today: date, names: Sequence[str]) -> MedicineQuestion | None:
    folded = Sentence(text if len(text) <= LONGEST_REQUEST else "").folded
    for topic in Topic:
        if phrase(topic.value).search(folded) and (question := _read_question(Sentence(text), topic, today, names)):
            return question
    return None


def day_said_in(sentence: Sentence, *, today: date) -> date | None:
    """The first day of the time that it names, which is taken out of it. "Lately" names no day."""
    period = _take_period(sentence, today)
    return period.first if period and not re.search("最近|这[几些段阵]|lately|recently", sentence.folded) else None


def _read_question(sentence: Sentence, topic: Topic, today: date, names: Sequence[str]) -> MedicineQuestion | None:
    is_about_medicine = sentence.has("some_medicine")
    if topic is Topic.EFFECT:
        named = take_names(sentence, names)
        is_about_medicine |= (
            bool(named) or re.search(r"(?:started|stopped|taking|starting) (?:it|them)\b|它", sentence.rest) is not None
        )
        is_asked = sentence.has("asks_change") and sentence.has("question") and not sentence.has("asks_advice")
        return (
            MedicineQuestion(topic=topic, names=named, period=None, rest=sentence.rest)
            if is_about_medicine and is_asked
            else None
        )
    sentence.take(topic.value)
    named, period = take_names(sentence, names), _take_period(sentence, today)
    for name in ("some_medicine", "about_a_question"):
        sentence.take(name)
    if topic is Topic.TAKEN:
        sentence.take("part_of_day")
    needs_a_medicine = topic is Topic.STOCK or (topic is Topic.TAKEN and not re.search("due|to take", sentence.folded))
    if not sentence.is_used_up or (needs_a_medicine and not (named or is_about_medicine)):
        return None
    return MedicineQuestion(topic=topic, names=named, period=period, rest="")


def _take_period(sentence: Sentence, today: date) -> Period | None:
    found = next(find_all(lambda text, position: period_at(text, position, today=today), sentence.rest), None)
    if found:
        sentence.blank(found.start, found.end - 2 * sentence.rest.endswith("开始", 0, found.end))
    return found.value if found else None


def _read_clause(clause: str, today: date, names: Sequence[str]) -> list[News]:
    dated = Sentence(clause)
    day = day_said_in(dated, today=today)
    if day and day > today:
        return []
    sentence = Sentence(dated.as_typed())
    event = next((event for event in Event if sentence.has(event.value)), None)
    if event is None:
        return []
    sentence.take(event.value)
    if event is Event.CHANGED:
        return _read_change(sentence, day, names)
    line = _LINE_EDGES.sub("", sentence.as_typed())
    if event is Event.TAKING:
        line = re.sub(r"^(每天.{0,6}?)(?:吃|服用|打)([\d一两二三四半]+[片粒颗袋]半?)?(.+)", r"\3，\1\2", line)
    parts = _AND.split(line)
    lines = parts if all(_names_one(part, names) for part in parts) else [line]
    is_known = all(
        _names_one(part, names) or (event is not Event.STOPPED and read_label(part).strength) for part in lines
    )
    if not line or not (is_known or event is Event.ADDED) or not all(map(_is_only_a_label, lines)):
        return []
    return [News(event, part.strip(), day) for part in lines]


def _read_change(sentence: Sentence, day: date | None, names: Sequence[str]) -> list[News]:
    named = take_names(sentence, names)
    sentence.take("about_a_change")
    label = read_label("medicine " + re.sub(r"^.*\bto |^.*\x00(?=[^\x00]*\w)", "", sentence.rest).replace("\x00", ""))
    before = Sentence(re.sub(r"(?:from )?\d.*|[一两二三半].*|(?:once|twice|half|one|two)\b.*|每.*", "", sentence.rest))
    if (
        len(named) != 1
        or not before.is_used_up
        or not (label.strength or label.amount or _DETAIL.search(label.directions))
    ):
        return []
    amount = f"{label.amount.normalize():f} {label.unit}" if label.amount else ""
    return [News(Event.CHANGED, " ".join(filter(None, [named[0], label.strength, amount, label.directions])), day)]


def _names_one(line: str, names: Sequence[str]) -> bool:
    """The name is a medicine's and little else, unlike "a break from metformin"."""
    name = Sentence(read_label(line.strip()).name)
    found = take_names(name, names)
    return (
        len(found) == 1
        and re.fullmatch(
            r"(?:\W|\b(?:er|xr|sr|hcl|tablets?|sodium|low|dose)\b|[缓控释肠溶分散片胶囊颗粒钙钠盐苯磺酸注射液])*",
            name.rest,
        )
        is not None
    )


def _is_only_a_label(line: str) -> bool:
    return not re.search(
        r"\b(?:but|because|and (?:i|it|now)|which)\b|但|因为|[以之]后|就|感觉|觉得", line, re.IGNORECASE
    )
