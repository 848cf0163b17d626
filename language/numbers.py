"""Numbers as people write and dictate them: 12,000, 8k, 36,5, 一百四, 1万2, 六点五, "one thirty five"."""

import re
from decimal import Decimal

from language.spans import Grammar, Span
from language.vocabulary import any_of

_HAN_DIGITS = {character: value for value, characters in enumerate(
    ("零〇", "一幺", "二两俩", "三仨", "四", "五", "六", "七", "八", "九")
) for character in characters}  # fmt: skip
_MAGNITUDES = {"十": 10, "百": 100, "千": 1000, "万": 10000}
_ONES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_WORDS = {"zero": 0, "oh": 0, "o": 0, "a": 1}
_WORDS |= {word: value for value, word in enumerate((*_ONES, *_TEENS), start=1)}
_WORDS |= {word: value * 10 for value, word in enumerate(_TENS, start=2)}

_DIGITS = r"(?:\d{1,9}(?:\.\d{1,6})?|\.\d{1,3})(?!\d)"
_HAN = "[一二两三四五六七八九]"
_HAN_SPELLED = "[零〇幺一二三四五六七八九]"
_HAN_TENS = "[一二三四五六七八九]?十(?:[一二三四五六七八九](?![十百千万]))?"
_FACTOR = rf"(?:\d{{1,3}}(?:\.\d{{1,4}})?|{_HAN})"
_HAN_REST = rf"(?:{_HAN_TENS}|(?:\d{{1,4}}(?![\d/:.])|{_HAN})(?![十百千万]))"
_HUNDREDS = rf"{_FACTOR}百(?!分)(?:零?{_HAN_REST})?"
_THOUSANDS = rf"{_FACTOR}千(?![克米卡帕])(?:零?(?:{_HUNDREDS}|{_HAN_REST}))?"
_MYRIADS = (
    rf"(?:{_HAN}?十{_HAN}?|{_FACTOR}|{_HAN}点{_HAN_SPELLED}{{1,2}})万(?:零?(?:{_THOUSANDS}|{_HUNDREDS}|{_HAN_REST}))?"
)
_HAN_WHOLE = rf"(?:{_MYRIADS}|{_THOUSANDS}|{_HUNDREDS}|{_HAN_TENS}|{_HAN_SPELLED}{{3,4}}(?![十百千万])|{_HAN}|[零俩仨])"
_HAN_FRACTION = rf"(?:[点.。·](?:{_HAN_SPELLED}{{1,2}}(?![十百千万])|\d{{1,2}}(?![\d/:.])))"

_ONE = any_of(_ONES)
_TWO_DIGITS = rf"(?:{any_of(_TENS)}(?:[ -]{_ONE})?|{any_of(_TEENS)})"
_SMALL = rf"(?:{_TWO_DIGITS}|{_ONE})"
_EN_HUNDREDS = rf"(?:(?:{_SMALL}|a) )?hundred\b(?: (?:and )?{_SMALL})?"
_EN_THOUSANDS = rf"(?:{_SMALL}|a) thousand\b(?:,? (?:and )?(?:{_EN_HUNDREDS}|{_SMALL}))?"
_EN_CLIPPED = rf"(?:one|two)[ -](?:{_TWO_DIGITS}|oh?[ -]{_ONE})"
_EN_WHOLE = rf"(?:{_EN_THOUSANDS}|{_EN_HUNDREDS}|{_EN_CLIPPED}|{_SMALL}|zero\b)"
_EN_FRACTION = rf"(?: point(?: (?:{_ONE}|zero\b|oh\b|\d{{1,2}}\b)){{1,2}})"

# Patterns for other grammars to embed. `parse_number` gives the value of what they match.
WHOLE_NUMBER = rf"(?:\d{{1,4}}(?!\d)|{_HUNDREDS}|{_HAN_TENS}|{_HAN}|[俩仨]|{_EN_HUNDREDS}|{_SMALL})"
NUMBER = (
    rf"(?:\d{{0,3}} ?[13]⁄[24]|\d{{1,3}} [13]/[24](?!\d)|\d{{1,3}},\d(?!\d)|\d{{1,4}}\.\d{{1,3}}(?!\d)|\.\d{{1,2}}"
    rf"|{WHOLE_NUMBER}(?:{_HAN_FRACTION}|{_EN_FRACTION})?)"
)

_numbers: Grammar[None, Decimal] = Grammar()


def number_at(text: str, position: int) -> Span[Decimal] | None:
    return _numbers.read(text, position, None)


def parse_number(text: str) -> Decimal:
    """The value of folded text that is one number and nothing else."""
    span = number_at(text.strip(), 0)
    if span is None or span.end < len(text.strip()):
        raise ValueError("Not a number.")
    return span.value


@_numbers.rule(rf"(?<![a-z\u3400-\u9fff.])(?=\.){_DIGITS}", rf"(?=\d){_DIGITS}")
def _digits(match: re.Match[str], _: None) -> Decimal:
    return Decimal(match[0])


# Next to a slash, as in "135/85,120/80", a comma only separates.
@_numbers.rule(r"(?<!/)(?:\d{1,2}(?:,\d{3}){1,3}|\d{3},000|\d{1,2} 0\d\d|[12]?\d \d00)(?![\d/])")
def _grouped(match: re.Match[str], _: None) -> Decimal:
    return Decimal(re.sub("[, ]", "", match[0]))


@_numbers.rule(r"(?<!/)(?:\d{1,3},\d|\d,\d\d|\d\d,\d\d(?= ?k))(?![\d/:]|[.,]\d)")
def _decimal_comma(match: re.Match[str], _: None) -> Decimal:
    return Decimal(match[0].replace(",", "."))


@_numbers.rule(r"(?P<count>\d{1,3}(?:[.,]\d{1,2})?)(?P<size> ?k| thousand|w)(?![a-z])")
def _abbreviated(match: re.Match[str], _: None) -> Decimal:
    return _plain(Decimal(match["count"].replace(",", ".")) * (10000 if match["size"] == "w" else 1000))


# Folding turns "7½" into "71⁄2".
@_numbers.rule(
    r"(?P<whole>\d{0,3}) ?(?P<above>[13])⁄(?P<below>[24])", r"(?P<whole>\d{1,3}) (?P<above>[13])/(?P<below>[24])(?!\d)"
)
def _with_fraction(match: re.Match[str], _: None) -> Decimal:
    return int(match["whole"] or 0) + Decimal(match["above"]) / Decimal(match["below"])


@_numbers.rule(r"(?<=[过破上])[百千万](?!分)")
def _round_figure(match: re.Match[str], _: None) -> Decimal:
    return Decimal(_MAGNITUDES[match[0]])


@_numbers.rule(r"半|half(?: an?)?\b")
def _half(match: re.Match[str], _: None) -> Decimal:
    return Decimal("0.5")


@_numbers.rule(
    rf"(?P<whole>{_HAN_WHOLE})(?P<fraction>{_HAN_FRACTION})?", rf"(?P<whole>\d{{1,4}})(?P<fraction>{_HAN_FRACTION})"
)
def _chinese(match: re.Match[str], _: None) -> Decimal:
    fraction = _spelled(match["fraction"][1:]) if match["fraction"] else 0
    return _chinese_whole(match["whole"]) + (Decimal(f"0.{fraction}") if fraction else 0)


@_numbers.rule(rf"(?P<whole>{_EN_WHOLE}|\d{{1,4}}(?= point | and a half))(?P<fraction>{_EN_FRACTION}| and a half\b)?")
def _english(match: re.Match[str], _: None) -> Decimal:
    whole, fraction = _english_whole(match["whole"]), match["fraction"]
    if not fraction:
        return Decimal(whole)
    digits = "5" if "half" in fraction else "".join(str(_WORDS.get(word, word)) for word in fraction.split()[1:])
    return Decimal(f"{whole}.{digits}")


def _spelled(digits: str) -> str:
    return "".join("." if digit == "点" else str(_HAN_DIGITS.get(digit, digit)) for digit in digits)


def _chinese_whole(text: str) -> Decimal:
    size = max((character for character in text if character in _MAGNITUDES), key=_MAGNITUDES.__getitem__, default="")
    if not size:
        return Decimal(_spelled(text))
    count, _, rest = text.partition(size)
    # A lone last digit counts in the next place down: 一百四 is 140, and 1万2 is 12,000.
    place = _MAGNITUDES[size] // 10 if len(rest) == 1 and rest not in _MAGNITUDES else 1
    total = _chinese_whole(count or "一") * _MAGNITUDES[size] + _chinese_whole(rest.lstrip("零") or "零") * place
    return _plain(total)


def _english_whole(text: str) -> int:
    if text.isdigit():
        return int(text)
    words = [word for word in re.split("[ ,-]+", text) if word != "and"]
    if re.fullmatch(_EN_CLIPPED, text):
        words.insert(1, "hundred")
    total = group = 0
    for word in words:
        if word == "thousand":
            total, group = group * 1000, 0
        else:
            group = (group or 1) * 100 if word == "hundred" else group + _WORDS[word]
    return total + group


def _plain(value: Decimal) -> Decimal:
    return Decimal(int(value)) if value == int(value) else value
