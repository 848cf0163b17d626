"""Written text as a person would read it aloud."""

import re
from dataclasses import dataclass

from language.script import HAN, Language, detect_language
from language.spoken.calendar import say_dates, say_times
from language.spoken.markup import plain_text
from language.spoken.phones import say_phone_numbers
from language.spoken.quantities import say_quantities
from language.spoken.words import UNIT

__all__ = ["Utterance", "spoken_form"]

_UNIT_OR_WORD = re.compile(rf"{UNIT}|([A-Za-z]+)")
_CHINESE = r"[\u3400-\u9fff，。；：！？、（）]"


@dataclass(frozen=True)
class Utterance:
    spoken: str
    language: Language


def spoken_form(markdown: str, *, default: Language) -> Utterance:
    """`spoken` is empty if there is nothing to say. Bare figures are read in the `default` language."""
    text = plain_text(markdown)
    language = _language_of(text, default)
    for say in (say_dates, say_times, say_phone_numbers, say_quantities):
        text = say(text, language)
    text = re.sub(r" (?=[.,;:!?](?!\d))", "", " ".join(text.split())).strip(", ")
    if language == "zh":
        text = re.sub(rf"(?<={_CHINESE}) | (?={_CHINESE})", "", text)
    return Utterance(text if any(character.isalnum() for character in text) else "", language)


def _language_of(text: str, default: Language) -> Language:
    if HAN.search(text):
        return detect_language(text, default="zh")
    return "en" if any(len(word) > 1 for word in _UNIT_OR_WORD.findall(text)) else default
