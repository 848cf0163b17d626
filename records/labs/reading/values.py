"""What a printed value and range mean."""

import re
from dataclasses import dataclass

from records.labs.reading.units import plain
from records.labs.reading.words import WORDS, any_of, compiled

NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{1,7}(?:[.,]\d{1,4})?)"
TO = r"\s*(?:--?|[~–—−一]+|to|至)\s*"
_BELOW, _ABOVE = any_of(["<(?: or )?=?", "[≤≦]", *WORDS["below"]]), any_of([">(?: or )?=?", "[≥≧]", *WORDS["above"]])
BOUND = rf"(?:{_BELOW}|{_ABOVE})\s*{NUMBER}"

_INTERVAL = re.compile(rf"(-?{NUMBER}){TO}([-+]?{NUMBER})|({_BELOW}|{_ABOVE})\s*({NUMBER})", re.IGNORECASE)
_NEGATIVE = compiled([*WORDS["results"]["negative"], r"\(?-\)?$"])
_POSITIVE = compiled([*WORDS["results"]["positive"], r"\(?[1-4]?[+±]"])
_PHASE = compiled(WORDS["phases"])
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!\d)")


@dataclass(frozen=True)
class Limits:
    low: float | None = None
    high: float | None = None


def with_points(text: str, *, comma_is_decimal: bool) -> str:
    """Only the rest of the report can tell whether 1,025 is about one or about a thousand."""
    if not comma_is_decimal:
        text = _GROUPED.sub(lambda found: found[0].replace(",", ""), text)
    return re.sub(r"(?<=\d),(?=\d)", ".", text)


def has_unclear_comma(text: str) -> bool:
    return bool(_GROUPED.search(text))


def number_in(value: str) -> float | None:
    """None for a word, and for a bound such as <0.5."""
    return float(value) if re.fullmatch(r"[-+]?\d+(?:\.\d+)?", value) else None


def limits_of(text: str) -> Limits:
    """None of them if the text gives several ranges, such as one for each sex, or that of one phase of the cycle."""
    found = _INTERVAL.findall(with_points(plain(text), comma_is_decimal=False))
    if len(found) != 1 or _PHASE.match(text):
        return Limits()
    low, high, side, bound = found[0]
    if not side:
        return Limits(float(low), float(high))
    return Limits(high=float(bound)) if re.match(_BELOW, side, re.IGNORECASE) else Limits(low=float(bound))


def flag_for(value: str, range_text: str) -> str:
    """Where a value lies against the report's own range. "" if it is inside, or if that cannot be told."""
    if _POSITIVE.match(value) and number_in(value) is None:
        return "abnormal" if _NEGATIVE.match(range_text) else ""
    limits, number = limits_of(range_text), number_in(value)
    if number is not None:
        is_high = limits.high is not None and number > limits.high
        is_low = limits.low is not None and number < limits.low
    else:
        span = limits_of(value)
        is_high = limits.high is not None and span.low is not None and span.low >= limits.high
        is_low = limits.low is not None and span.high is not None and span.high <= limits.low
    return "high" if is_high else "low" if is_low else ""
