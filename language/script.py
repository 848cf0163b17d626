"""Which language a text is in, and one spelling of it for rules to match."""

import re
import unicodedata
from functools import cache
from typing import Literal

from opencc import OpenCC

Language = Literal["en", "zh"]

HAN = re.compile(r"[\u3400-\u9fff]")
_LATIN_WORD = re.compile(r"[A-Za-z]{2,}")
_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


def detect_language(text: str, *, default: Language) -> Language:
    """The language to answer in. A bare number, a unit or an "ok" keeps the default."""
    characters, words = len(HAN.findall(text)), len(_LATIN_WORD.findall(text))
    if characters and characters * 2 >= words:
        return "zh"
    return "en" if words >= 3 else default


def fold(text: str) -> str:
    """Lower case, half width and Simplified. Chinese commas and colons become ASCII ones; 。 and 、 stay."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).translate(_PLAIN_QUOTES).lower()
    return simplify(text)


def simplify(text: str) -> str:
    return str(_simplifier().convert(text)) if HAN.search(text) else text


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")
