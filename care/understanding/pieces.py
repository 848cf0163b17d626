"""The pieces of a time that lies ahead: "every other day", 每周二四六, "in 20 minutes", 饭前, "for two weeks"."""

import re
from datetime import date, timedelta
from enum import Enum, auto
from typing import Any

from care.recurrence import Repeat
from care.understanding.phrases import source_of
from language.calendar_words import DAYS, DAYS_WITH_PARTS, LENGTHS, PARTS, WEEKDAYS
from language.clock import Clock, DayPart
from language.days import steps_from_now
from language.numbers import WHOLE_NUMBER, parse_number
from language.spans import Grammar, Span
from language.vocabulary import any_of


class Kind(Enum):
    CLOCK = auto()  # A Clock.
    PART = auto()  # DayParts: two for 早晚.
    DAY = auto()  # A date.
    WEEKDAYS = auto()
    MONTHDAYS = auto()
    EXCEPT = auto()  # Weekdays to leave out.
    WEEK = auto()  # How many weeks ahead.
    EVERY = auto()  # A Repeat and its gap.
    TIMES_A_DAY = auto()
    DELAY = auto()  # Minutes from now.
    LEAD = auto()  # Minutes before the time given.
    LASTING = auto()  # Days.
    UNTIL = auto()  # A date.
    ANCHORS = auto()
    RANGE = auto()  # "From 8 to 20", for an interval.
    CORRECTION = auto()


Piece = dict[Kind, Any]

_NAMES = WEEKDAYS | {"sat": 5, "sun": 6}
_NAME = rf"(?:{'|'.join(sorted(_NAMES, key=len, reverse=True))})s?\b"
THROUGH = r"(?: ?[-–~] ?| (?:to|through|thru|till?|until) )"
_NAME_LIST = rf"{_NAME}(?:(?:{THROUGH}|,? (?:and|&) |, ?|/| )(?:on )?{_NAME})*"
_EN_DAYS = rf"(?:weekdays?\b|work(?:ing)? ?days?\b|(?:the )?weekends?\b|{_NAME_LIST})"
HAN_WEEK = "(?:周|星期|礼拜)"
_HAN_DAY = r"(?:[一二三四五六七日天](?![点次])|[1-7](?![\d点:.次]))(?!十[分五]|十[一二]?[天号])"
_AND_ANOTHER_DAY = rf"(?:(?:[、,和与跟及到至~ -]|还有)?(?:每?{HAN_WEEK})?{_HAN_DAY})"
_HAN_DAYS = rf"(?:工作日|周末|双休日|{HAN_WEEK}的?{HAN_WEEK}?{_HAN_DAY}{_AND_ANOTHER_DAY}*)"
_COUNT = rf"(?P<count>{WHOLE_NUMBER}|an?\b|半|a couple of)"
_LENGTH = r"(?P<length>days?\b|weeks?\b|fortnight\b|months?\b|years?\b|天|日|周|星期|礼拜|月|年)"
_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14, "month": 30, "year": 365}
_REPEATS = {"day": Repeat.DAILY, "week": Repeat.WEEKLY, "month": Repeat.MONTHLY}
_HOUR = r"(?P<hour>[01]?\d|2[0-3]|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_MINUTE = r"(?:(?:twenty|thirty|forty|fifty)(?:[ -]five)?|fifteen)"
_PART_AFTER = r"(?: in the (?:morning|afternoon|evening)| at night| tonight| tomorrow| (?:every|each|this) )"
_ORDINAL = r"(?:\d{1,2}(?:st|nd|rd|th)|first|last)"
_ORDINALS = rf"(?P<days>{_ORDINAL}(?:(?:,| and) (?:the )?{_ORDINAL})*)(?: day)?"
_HAN_DATE = r"(?:\d{1,2}|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九])"
_MEALS = {"breakfast": "breakfast|早", "lunch": "lunch|午|中", "dinner": "dinner|supper|evening meal|晚"}
_EN_MEAL = r"(?:breakfast|lunch|dinner|supper|(?:each |every |my )?meals?|food|eating)\b"

_pieces: Grammar[date, Piece] = Grammar()


def phrase_at(text: str, position: int, today: date) -> Span[Piece] | None:
    return _pieces.read(text, position, today)


def weekday_ahead(weekday: int, *, today: date, week: int | None) -> date:
    in_that_week = today + timedelta(days=weekday - today.weekday(), weeks=week or 0)
    return in_that_week if in_that_week >= today else in_that_week + timedelta(weeks=1)


def _count(word: str | None) -> float:
    return {"": 1, "a": 1, "an": 1, "半": 0.5, "other": 2, "second": 2, "third": 3, "a couple of": 2}.get(
        word or ""
    ) or int(parse_number(word or ""))


def _days_in(match: re.Match[str]) -> int:
    return int(_count(match["count"]) * _DAYS_IN[LENGTHS[match["length"]]])


def _weekdays(text: str) -> frozenset[int]:
    if re.search("weekend|周末|双休", text):
        return frozenset((5, 6))
    if re.search("weekday|work|工作", text):
        return frozenset(range(5))
    days: list[int] = []
    is_range = False
    for word in re.findall(rf"{_NAME}|[一二三四五六七日天1-7]|{THROUGH}|[到至]", text):
        if re.fullmatch(rf"{THROUGH}|[到至]", word):
            is_range = True
            continue
        name = word if word in _NAMES else word.removesuffix("s")
        day = _NAMES[name] if name in _NAMES else 6 if word in "日天" else int(parse_number(word)) - 1
        days += [(days[-1] + step) % 7 for step in range((day - days[-1]) % 7 + 1)] if is_range else [day]
        is_range = False
    return frozenset(days)


@_pieces.rule(
    rf"(?:on |at |from )?(?:(?P<every>every|each) (?P<other>other |second )?|(?P<step>this|next|coming) )?"
    rf"(?P<days>{_EN_DAYS})",
    rf"(?:(?P<every>每)(?P<other>隔一?|两)?[个逢]?|(?P<step>这|本|下下|下)个?)?(?P<days>{_HAN_DAYS})",
)
def _on_weekdays(match: re.Match[str], _: date) -> Piece | None:
    if match[0] in ("sat", "sun") and not re.match(r" (?:at )?\d", match.string[match.end() :]):
        return None
    piece: Piece = {Kind.WEEKDAYS: _weekdays(match["days"])}
    if match["every"] or re.search(r"days\b|ends\b", match["days"]):
        piece[Kind.EVERY] = (Repeat.WEEKLY, 2 if match["other"] else 1)
    elif match["step"] and match["step"] != "coming":
        # "Next Friday" is the coming one, unless that is in this very week.
        piece[Kind.WEEK] = steps_from_now(match["step"])
    return piece


@_pieces.rule(
    rf"(?:except|but not|but|apart from|other than|excluding|not)(?: for| on| at)? (?P<days>{_EN_DAYS})",
    rf"除了?(?P<days>{_HAN_DAYS})(?:以外|之外|外)?",
    rf"(?P<days>{_HAN_DAYS})(?:除外|不用|不要|休息)",
)
def _except(match: re.Match[str], _: date) -> Piece:
    return {Kind.EXCEPT: _weekdays(match["days"])}


@_pieces.rule(r"next week\b|下个?(?:周|星期|礼拜)")
def _next_week(match: re.Match[str], _: date) -> Piece:
    return {Kind.WEEK: 1}


@_pieces.rule(
    rf"(?:every|each|once an?|once every) ?(?:single )?(?:(?P<count>{WHOLE_NUMBER}|other|second|third) )?{_LENGTH}",
    rf"每(?:一|(?P<count>{WHOLE_NUMBER}))?个?{_LENGTH}",
    rf"(?P<count>{WHOLE_NUMBER})个?{_LENGTH}一次",
)
def _every(match: re.Match[str], _: date) -> Piece:
    return {Kind.EVERY: _repeat_and_gap(match)}


def _repeat_and_gap(match: re.Match[str]) -> tuple[Repeat, int]:
    length, count = LENGTHS[match["length"]], int(_count(match["count"]))
    length, factor = {"fortnight": ("week", 2), "year": ("month", 12)}.get(length, (length, 1))
    return _REPEATS[length], count * factor


@_pieces.rule(rf"每?隔(?P<count>{WHOLE_NUMBER})?个?{_LENGTH}")
def _skipping(match: re.Match[str], _: date) -> Piece:
    """隔一天 is every second day. From 隔两天 on, people mostly mean the number that they say."""
    repeat, count = _repeat_and_gap(match)
    return {Kind.EVERY: (repeat, max(count, 2))}


@_pieces.rule(r"(?:daily|weekly|fortnightly|monthly|(?:on )?alternate days)\b|天天|日日")
def _every_in_a_word(match: re.Match[str], _: date) -> Piece:
    gaps = {"w": (Repeat.WEEKLY, 1), "f": (Repeat.WEEKLY, 2), "m": (Repeat.MONTHLY, 1)}
    return {Kind.EVERY: gaps.get(match[0][0], (Repeat.DAILY, 2 if "alternate" in match[0] else 1))}


@_pieces.rule(
    r"(?:every|each) (?P<part>morning|afternoon|evening|night|lunchtime)\b",
    r"(?P<part>night)ly\b|(?:in the )?(?:morning|afternoon|evening|night)s\b",
    r"每个?(?P<part>[早晚夜])[上晨里]?(?![饭餐])",
)
def _every_part(match: re.Match[str], _: date) -> Piece:
    word = match["part"] or match[0].split()[-1][:-1]
    part = PARTS.get(word) or PARTS[{"早": "早上", "晚": "晚上", "夜": "夜里"}[word]]
    return {Kind.EVERY: (Repeat.DAILY, 1), Kind.PART: (DayPart(part),)}


@_pieces.rule(r"hourly\b|(?:every|each|once an) hour\b|每个?(?:小时|钟头)")
def _hourly(match: re.Match[str], _: date) -> Piece:
    return {Kind.EVERY: (Repeat.INTERVAL, 60)}


@_pieces.rule(
    rf"(?P<count>once|twice|{WHOLE_NUMBER}(?= ?(?:times|x)))(?: ?times| ?x)?"
    r" (?:a day|daily|per day|each day|every day)\b",
    r"[每一][天日][吃服]?(?P<count>[一两二三四1-4])[次遍顿]",
)
def _times_a_day(match: re.Match[str], _: date) -> Piece:
    count = {"once": 1, "twice": 2}.get(match["count"]) or int(_count(match["count"]))
    return {Kind.EVERY: (Repeat.DAILY, 1), Kind.TIMES_A_DAY: count}


@_pieces.rule(
    rf"(?:on )?(?:the )?{_ORDINALS} (?:of )?(?:every|each|the) month\b",
    rf"(?:(?:every|each) month|monthly),? on the {_ORDINALS}",
    rf"每个?月的?(?P<days>{_HAN_DATE}[号日](?:[、,和]?{_HAN_DATE}[号日])*|月?[底末初]|最后一天|第一天)",
)
def _monthly(match: re.Match[str], _: date) -> Piece:
    named = {"first": 1, "初": 1, "第一天": 1, "last": 31, "底": 31, "末": 31, "最后一天": 31}
    words = re.findall(rf"{any_of(named)}|{_HAN_DATE}", match["days"])
    days = frozenset(named.get(word) or int(parse_number(word)) for word in words)
    return {Kind.EVERY: (Repeat.MONTHLY, 1), Kind.MONTHDAYS: days}


@_pieces.rule(
    rf"(?:in|after) {_COUNT} {_LENGTH}(?:'?s?'? time\b)?",
    rf"{_COUNT} {_LENGTH} (?:from (?:now|today)|today|later)\b",
    rf"{_COUNT}个?{_LENGTH}[以之]?后",
    rf"再?过{_COUNT}个?{_LENGTH}",
)
def _days_ahead(match: re.Match[str], today: date) -> Piece:
    return {Kind.DAY: today + timedelta(days=min(_days_in(match), 36500))}


@_pieces.rule(
    rf"(?:for|over) (?:the next |the coming |another )?{_COUNT} {_LENGTH}",
    rf"(?:连续|连着|持续|一?共|为期|接下来的?|未来|今后|这|连吃|(?<=[,吃停])|(?<=提醒)){_COUNT}个?{_LENGTH}(?![一两三\d]次|[以之]?后)[内里]?",
)
def _lasting(match: re.Match[str], _: date) -> Piece:
    return {Kind.LASTING: min(_days_in(match), 36500)}


@_pieces.rule(any_of(word for word, distance in DAYS.items() if distance >= 0) + "个?", "2moro|tomm?orr?ow|明个")
def _nearby_day(match: re.Match[str], today: date) -> Piece:
    return {Kind.DAY: today + timedelta(days=DAYS.get(match[0], DAYS.get(match[0].removesuffix("个"), 1)))}


@_pieces.rule(any_of(word for word, meaning in DAYS_WITH_PARTS.items() if not meaning.startswith("-")))
def _nearby_day_and_part(match: re.Match[str], today: date) -> Piece:
    distance, part = DAYS_WITH_PARTS[match[0]].split()
    return {Kind.DAY: today + timedelta(days=int(distance)), Kind.PART: (DayPart(part),)}


@_pieces.rule(any_of(PARTS), r"[早晚](?=[\d一二两三四五六七八九十]+[点:])")
def _part(match: re.Match[str], _: date) -> Piece:
    return {Kind.PART: (DayPart(PARTS.get(match[0]) or PARTS[f"{match[0]}上"]),)}


@_pieces.rule(
    r"每?早中?晚(?![饭餐])|(?:in the |every |each )?mornings? and (?:in the |at |every |each )?(?:evening|night)s?\b"
)
def _both_ends(match: re.Match[str], _: date) -> Piece:
    middle = (DayPart.NOON,) if "中" in match[0] else ()
    every = {Kind.EVERY: (Repeat.DAILY, 1)} if re.match("每|every|each|mornings", match[0]) else {}
    return every | {Kind.PART: (DayPart.MORNING, *middle, DayPart.EVENING)}


@_pieces.rule(r"(?P<part>[早晚])(?P<hour>十[一二]?|[五六七八九]|\d\d?)(?=[早晚各\x00, ]|$)")
def _clipped_hour(match: re.Match[str], _: date) -> Piece:
    part = DayPart.MORNING if match["part"] == "早" else DayPart.EVENING
    return {Kind.CLOCK: Clock(int(parse_number(match["hour"])) % 12, sure=False).during(part)}


@_pieces.rule(r"^(?:the )?(?P<half>[ap])\.?m\b\.?")
def _half_alone(match: re.Match[str], _: date) -> Piece:
    return {Kind.PART: (DayPart.MORNING if match["half"] == "a" else DayPart.AFTERNOON,)}


@_pieces.rule(
    rf"(?P<when>before|after|with|at) (?P<meals>{_EN_MEAL}(?:(?:,| and|, and) {_EN_MEAL})*)",
    r"(?P<meals>(?:[早午中晚][饭餐]?[、和]?){1,3}[饭餐]|(?:一日)?三餐饭?|三顿饭|每[顿餐]饭?|吃?饭|餐)[之以]?(?P<when>[前后时])",
    r"(?P<when>随)(?P<meals>[早午晚三]?餐)",
)
def _around_meals(match: re.Match[str], _: date) -> Piece:
    relation = {"before": "before", "前": "before", "after": "after", "后": "after"}.get(match["when"], "with")
    meals = [meal for meal, words in _MEALS.items() if re.search(words, match["meals"])]
    piece: Piece = {Kind.ANCHORS: tuple(f"{relation}_{meal}" for meal in meals or _MEALS)}
    return piece if meals else piece | {Kind.EVERY: (Repeat.DAILY, 1)}


@_pieces.rule(r"(?:at|before) bed(?:time)?\b|临?睡觉?之?前")
def _at_bedtime(match: re.Match[str], _: date) -> Piece:
    return {Kind.ANCHORS: ("at_bedtime",)}


@_pieces.rule(source_of("correction"))
def _correction(match: re.Match[str], _: date) -> Piece:
    return {Kind.CORRECTION: True}


# Hours that only their neighbours show to be times: "9 at night", "8, 12 and 6pm", or the whole of a short answer.
@_pieces.rule(
    rf"(?<![\d.:/]){_HOUR}(?:[.](?P<minute>[0-5]\d))?(?={_PART_AFTER}|(?:, ?\d\d?)*,? (?:and|&) \d[\d:.]* ?[ap]\.?m\b)",
    rf"(?:^|(?<=[\dm] and )|(?<=\d, )|(?<=morning )|(?<=evening )|(?<=night )|(?<=that )|(?<=make it ))"
    rf"{_HOUR}(?:[.](?P<minute>[0-5]\d))?(?=$|[,!?]|\.(?!\d)| (?:and|to|please|instead|daily)\b)",
    rf"at {_HOUR}[ -](?P<minute>{_MINUTE}|[0-5]\d)\b(?! ?(?:min|mg|[ap]\.?m\b))",
    r"at (?P<hour>[01]\d|2[0-3]|\d)h?(?P<minute>[0-5]\d)\b(?: ?(?:hrs|hours)\b)?(?! ?(?:mg|ml|[ap]\.?m\b))",
)
def _bare_hour(match: re.Match[str], _: date) -> Piece:
    hour, minute = int(parse_number(match["hour"])), int(parse_number(match["minute"] or "0"))
    return {Kind.CLOCK: Clock(hour, minute, sure=not 1 <= hour <= 12 or match["hour"].startswith("0"))}


@_pieces.rule(r"at (?P<minute>5|10|20|25) to (?P<hour>1[0-2]|[1-9])\b(?! ?[ap]\.?m\b|[:.]\d)")
def _minutes_to(match: re.Match[str], _: date) -> Piece:
    return {Kind.CLOCK: Clock(int(match["hour"]) - 1 or 12, 60 - int(match["minute"]), sure=False)}


@_pieces.rule(r"(?:(?<=[天日早晚、和])|^)一点(?![儿点也\d一二三四五六七八九十半])")
def _one_o_clock(match: re.Match[str], _: date) -> Piece:
    return {Kind.CLOCK: Clock(1, sure=False)}
