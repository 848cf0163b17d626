"""Figures in Chinese characters, for a voice that cannot be trusted with digits."""

import re

_DIGITS = str.maketrans("0123456789", "零一二三四五六七八九")
_PLACES = ((10_000, "万"), (1000, "千"), (100, "百"), (10, "十"))
_LONGEST_AMOUNT = 8
_FIGURE = re.compile(r"([0-9]+)(?:\.([0-9]+))?")


def with_chinese_numerals(text: str) -> str:
    return _FIGURE.sub(_figure, text)


def _figure(found: re.Match[str]) -> str:
    whole, fraction = found.groups()
    is_amount = len(whole) <= _LONGEST_AMOUNT and not whole.startswith("0")
    said = re.sub("^一(?=十)|(?<![十零])二(?=[千万])", _as_spoken, _amount(int(whole))) if is_amount else whole
    return (f"{said}点{fraction}" if fraction else said).translate(_DIGITS)


def _as_spoken(digit: re.Match[str]) -> str:
    """十二 for 一十二, and 两千 for 二千."""
    return "两" if digit[0] == "二" else ""


def _amount(number: int) -> str:
    for size, name in _PLACES:
        if number >= size:
            count, rest = divmod(number, size)
            gap = "零" if rest < size // 10 else ""
            return _amount(count) + name + (gap + _amount(rest) if rest else "")
    return str(number).translate(_DIGITS)
