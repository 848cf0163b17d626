"""Numbers and units as files write them."""

import re
from decimal import Decimal
from functools import lru_cache

from language.script import fold
from language.vocabulary import meanings
from records.imports.parsing.vocabulary import load, squash, word_list
from records.metrics import Metric
from records.units import SPELLINGS, Unit, to_stored

# Units that nobody types, each as a share of one that is stored.
_SMALL_UNITS = {"seconds": (Unit.MINUTE, 60), "grams": (Unit.KG, 1000)}
_UNITS = {
    spelling.replace(" ", ""): str(unit)
    for spelling, unit in (
        SPELLINGS | {unit.lower(): unit for unit in Unit} | meanings(load("headings")["units"])
    ).items()
}
_COUNTED_IN_THOUSANDS = (Unit.COUNT, Unit.ML, Unit.MINUTE, "seconds", "grams")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. '])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_AMOUNT = re.compile(r"\+?(-?(?:\d[\d,. ']{0,30}\d|[.,]?\d+)(?:e[+-]?\d\d?)?)\.?\s*(\D*)")
_DURATION = re.compile(r"(\d{1,2}) ?(?::|h[a-z]*|个?小时) ?(\d{1,2})(?::\d\d| ?m[a-z]*|分钟?)?")
_FEET = re.compile(r"(\d) ?(?:'|ft) ?(\d{1,2}(?:\.\d+)?) ?(?:\"|''|in)?")
_STONES = re.compile(r"(\d{1,2}) ?st ?(\d{1,2}(?:\.\d+)?) ?(?:lbs?)?")
_TWO_PARTS = {
    Unit.MINUTE: (_DURATION, 60, Unit.MINUTE),
    Unit.CM: (_FEET, 12, Unit.INCH),
    Unit.KG: (_STONES, 14, Unit.LB),
}
_LARGEST = 10**12


class UnknownUnitError(ValueError):
    pass


def unit_named(spelling: str) -> str | None:
    """A `Unit`, or one of the small units."""
    # Apple writes a molar mass into the unit: mmol<180.1558800000541>/L.
    return _UNITS.get(re.sub(r"<[\d.]+>|\s", "", fold(spelling)).rstrip("."))


def is_unit_of(unit: str, metric: Metric) -> bool:
    return (_SMALL_UNITS[unit][0] if unit in _SMALL_UNITS else Unit(unit).stored_as) is metric.unit


def unit_for(metric: Metric, spelling: str) -> str:
    unit = unit_named(spelling)
    if unit is None or not is_unit_of(unit, metric):
        raise UnknownUnitError
    return unit


@lru_cache(maxsize=4096)
def is_blank(cell: str) -> bool:
    word = squash(cell)
    return not word or word in word_list("blanks")


@lru_cache(maxsize=20_000)
def stored_amount(cell: str, metric: Metric, unit: str) -> Decimal:
    """A cell in the stored unit. A unit written in the cell wins over `unit`. Raises ValueError."""
    text = fold(cell).strip().replace("−", "-")
    if metric.unit in _TWO_PARTS:
        pattern, size, small_unit = _TWO_PARTS[metric.unit]
        if parts := pattern.fullmatch(text):
            return to_stored(Decimal(parts[1]) * size + Decimal(parts[2]), small_unit)
    match = _AMOUNT.fullmatch(text)
    if match is None:
        raise ValueError
    is_myriads = match[2].startswith("万")
    if spelled := match[2].removeprefix("万").strip("↑↓* "):
        unit = unit_for(metric, spelled)
    number = _number(match[1], is_large=unit in _COUNTED_IN_THOUSANDS and not is_myriads)
    if is_myriads:
        number *= 10_000
    # Nobody has 1% of oxygen or of fat, so that is a fraction.
    if unit == Unit.PERCENT and number <= 1:
        number *= 100
    if unit in _SMALL_UNITS:
        return to_stored(number / _SMALL_UNITS[unit][1], _SMALL_UNITS[unit][0])
    return to_stored(number, Unit(unit))


def _number(text: str, *, is_large: bool) -> Decimal:
    """1.234 and 1,234 are over a thousand if they count steps, and just over one if they are litres."""
    if is_large and (grouped := _GROUPED.fullmatch(text)):
        text = text.replace(grouped[1], "")
    try:
        number = Decimal(text.replace(",", "."))
    except ArithmeticError:
        raise ValueError from None
    if abs(number) > _LARGEST:
        raise ValueError
    return number
