"""Brings a message to the one spelling that the phrases are written in."""

import re
from functools import cache

from language.script import fold
from safety.phrases import TRIAGE

_HAN = r"[\u3400-\u9fff]"
_SPACED_OUT = re.compile(rf"(?<!{_HAN}){_HAN}(?:[ .*_-]{_HAN}(?!{_HAN}))+")
_SPACE_IN_CHINESE = re.compile(rf"(?<={_HAN}) (?={_HAN})")
_SPACE_BESIDE_CHINESE = re.compile(rf"(?<={_HAN}) | (?={_HAN})")
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")
_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2}
# Only numbers from ten up and decimals: a lone 一 or 两 is usually part of a word.
_CHINESE_NUMBER = re.compile(
    r"(?P<hundreds>[一二两三四五六七八九])百零?(?:(?P<rest>[一二三四五六七八九]?十?[一二三四五六七八九]?))"
    r"|(?P<tens>[二三四五六七八九]?)十(?!分[^钟]|字|二指)(?P<units>[一二三四五六七八九]?)"
)
_CHINESE_DECIMAL = re.compile(r"(\d|[一二两三四五六七八九])[点度](\d|[一二三四五六七八九])(?![\d点直些下阵天个刻])")


def normalise(text: str) -> str:
    """Folded, with typos and dialect respelled, numbers in digits and figures of speech taken out."""
    # JSON can carry half an emoji, which nothing downstream can encode.
    text = re.sub(r"['`´]", "", fold(text.encode(errors="replace").decode()))
    text = _SPACED_OUT.sub(lambda spaced: spaced[0][::2], text)
    text = re.sub(r"(?:[^\S\n]|[-_*\"()\[\]~])+", " ", text)
    text = re.sub(r" ?\n\s*", "\n", text)
    text = _SPACE_BESIDE_CHINESE.sub("", _SPACE_IN_CHINESE.sub(",", text))
    text = _DRAWN_OUT.sub(r"\1", text)
    misspelt, spellings = _respellings()
    text = misspelt.sub(lambda word: spellings[word[0]], text)
    text = _CHINESE_DECIMAL.sub(_decimal, _CHINESE_NUMBER.sub(_whole_number, text))
    return TRIAGE.phrases("context.toml", "figure_of_speech").replace(text, "#").strip()


@cache
def _respellings() -> tuple[re.Pattern[str], dict[str, str]]:
    spellings = {
        variant: word for word, variants in TRIAGE.read("spellings.toml").items() for variant in variants.split("|")
    }
    longest_first = sorted(spellings, key=len, reverse=True)
    english = "|".join(variant for variant in longest_first if variant.isascii())
    chinese = "|".join(variant for variant in longest_first if not variant.isascii())
    return re.compile(rf"\b(?:{english})\b|{chinese}", re.ASCII), spellings


def _whole_number(number: re.Match[str]) -> str:
    if not number["hundreds"]:
        return str(_DIGITS.get(number["tens"], 1) * 10 + _DIGITS.get(number["units"], 0))
    tens, ten, units = number["rest"].partition("十")
    if ten:
        rest = _DIGITS.get(tens, 1) * 10 + _DIGITS.get(units, 0)
    else:  # 一百八 is 180, and 一百零八 is 108.
        rest = _DIGITS.get(tens, 0) * (1 if "零" in number[0] else 10)
    return str(_DIGITS[number["hundreds"]] * 100 + rest)


def _decimal(number: re.Match[str]) -> str:
    whole, tenths = (_DIGITS.get(part, part) for part in number.groups())
    return f"{whole}.{tenths}{'度' if '度' in number[0] else ''}"
