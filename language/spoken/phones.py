"""Numbers that are dialled are read digit by digit."""

import re

from language.script import Language
from language.spoken.words import END, START, UNIT, WORDS, listed
from language.vocabulary import split_words

_PHONES = WORDS["phones"]
_DIGITS = {
    "en": split_words("zero, one, two, three, four, five, six, seven, eight, nine"),
    "zh": "零幺二三四五六七八九",
}

_CANDIDATE = re.compile(
    rf"{START}(?<!\d[-–~,/])\+?\d+(?:[ -]\d{{2,}})*{END}(?![-–~,/]\d)"
    rf"(?! ?(?:{UNIT}|{listed(_PHONES['counted'])}|{listed(WORDS['measure_words'])}))"
)
_UNMISTAKABLE = re.compile(r"\+?\d+(?:-\d{3,}){2,}|\+?1\d{10}|0\d{2,3}-\d{7,8}")
_LINK = r"(?: is| on| at|[是为])?[ :：(（]*$"
_BEFORE = re.compile(rf"(?<![A-Za-z]){listed(_PHONES['before'])}{_LINK}")
_BEFORE_EMERGENCY = re.compile(rf"{listed(_PHONES['before_emergency'])}{_LINK}")
_AFTER_EMERGENCY = re.compile(rf" ?{listed(_PHONES['after_emergency'])}")
_TOPIC = re.compile(rf"(?<![A-Za-z])(?:{listed(_PHONES['before'])}|{listed(_PHONES['topic'])})")
_ALTERNATIVE = re.compile(r",? ?(?:or|或者?|、) ?")


def say_phone_numbers(text: str, language: Language) -> str:
    last_end = None

    def say(found: re.Match[str]) -> str:
        nonlocal last_end
        is_alternative = last_end is not None and _ALTERNATIVE.fullmatch(text, last_end, found.start())
        if len(found[0]) < 3 or not (is_alternative or _is_dialled(found)):
            return found[0]
        last_end = found.end()
        groups = re.findall(r"\d+", found[0])
        return ", ".join(" ".join(_DIGITS[language][int(digit)] for digit in group) for group in groups)

    return _CANDIDATE.sub(say, text)


def _is_dialled(found: re.Match[str]) -> bool:
    number, text = found[0], found.string
    before = text[max(0, found.start() - 30) : found.start()]
    if _UNMISTAKABLE.fullmatch(number) or _BEFORE.search(before):
        return True
    if number in split_words(_PHONES["emergency"]):
        return bool(_BEFORE_EMERGENCY.search(before) or _AFTER_EMERGENCY.match(text, found.end()))
    is_long = len(number) >= 5 and number.count("-") != 1  # One dash makes a range.
    is_listed = number in split_words(_PHONES["elsewhere"])
    return (is_long or is_listed) and bool(_TOPIC.search(text) or _BEFORE_EMERGENCY.search(before))
