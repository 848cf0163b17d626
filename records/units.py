"""Units of measure: how people spell them, and conversion to and from the unit that is stored."""

import tomllib
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from importlib.resources import files

from language.script import fold
from language.vocabulary import split_words

# With four places stored, a value typed with up to two comes back unchanged in every unit.
STORED_PLACES = 4
_TYPED_PLACES = 2


class Unit(StrEnum):
    MMHG = "mmHg"
    KPA = "kPa"
    BPM = "bpm"
    MS = "ms"
    KG = "kg"
    LB = "lb"
    JIN = "jin"
    STONE = "st"
    CM = "cm"
    METRE = "m"
    INCH = "in"
    FOOT = "ft"
    PERCENT = "%"
    CELSIUS = "°C"
    FAHRENHEIT = "°F"
    MMOL_L = "mmol/L"
    MG_DL = "mg/dL"
    MINUTE = "min"
    HOUR = "h"
    COUNT = "count"
    ML = "mL"
    LITRE = "L"
    FL_OZ = "floz"
    SCALE = "scale"

    @property
    def stored_as(self) -> "Unit":
        return _CONVERSIONS[self].stored_as if self in _CONVERSIONS else self


@dataclass(frozen=True)
class _Conversion:
    stored_as: Unit
    factor: Decimal
    zero: int = 0


_CONVERSIONS = {
    Unit.KPA: _Conversion(Unit.MMHG, Decimal("7.50062")),
    Unit.LB: _Conversion(Unit.KG, Decimal("0.45359237")),
    Unit.JIN: _Conversion(Unit.KG, Decimal("0.5")),
    Unit.STONE: _Conversion(Unit.KG, Decimal("6.35029318")),
    Unit.METRE: _Conversion(Unit.CM, Decimal(100)),
    Unit.INCH: _Conversion(Unit.CM, Decimal("2.54")),
    Unit.FOOT: _Conversion(Unit.CM, Decimal("30.48")),
    Unit.FAHRENHEIT: _Conversion(Unit.CELSIUS, Decimal(5) / 9, zero=32),
    Unit.MG_DL: _Conversion(Unit.MMOL_L, 1 / Decimal("18.016")),
    Unit.HOUR: _Conversion(Unit.MINUTE, Decimal(60)),
    Unit.LITRE: _Conversion(Unit.ML, Decimal(1000)),
    Unit.FL_OZ: _Conversion(Unit.ML, Decimal("29.5735295625")),
}
_WHOLE_UNITS = {Unit.MMHG, Unit.BPM, Unit.MS, Unit.MG_DL, Unit.MINUTE, Unit.COUNT, Unit.ML}

SPELLINGS: dict[str, Unit] = {
    spelling: Unit(name)
    for name, words in tomllib.loads(files("records").joinpath("data/units.toml").read_text("utf-8")).items()
    for spelling in split_words(words)
}
_BY_SPELLING = {spelling.replace(" ", ""): unit for spelling, unit in SPELLINGS.items()} | {
    unit.lower(): unit for unit in Unit
}


class UnknownUnitError(ValueError):
    """The text names no unit, or one that measures something else."""


def parse_unit(spelling: str, *, stored_as: Unit) -> Unit:
    """The unit that a spelling such as "Lbs.", "斤" or "mg/dl" names, among those that convert to `stored_as`."""
    unit = _BY_SPELLING.get("".join(fold(spelling).split()).rstrip("."))
    if unit is None or unit.stored_as is not stored_as:
        raise UnknownUnitError(spelling)
    return unit


def units_for(stored_as: Unit) -> tuple[Unit, ...]:
    """Every unit that converts to this stored unit, itself first."""
    return tuple(unit for unit in Unit if unit.stored_as is stored_as)


@dataclass(frozen=True)
class UnitChoices:
    """The units that a person chose, spelled as in their profile."""

    weight_unit: str = "kg"
    height_unit: str = "cm"
    glucose_unit: str = "mmol/L"
    temperature_unit: str = "C"
    water_unit: str = "ml"

    def shown_for(self, stored_as: Unit) -> Unit:
        """The unit in which this person reads and types values that are stored in `stored_as`."""
        chosen = {
            Unit.KG: self.weight_unit,
            Unit.CM: self.height_unit,
            Unit.MMOL_L: self.glucose_unit,
            Unit.CELSIUS: self.temperature_unit,
            Unit.ML: self.water_unit,
        }.get(stored_as)
        return parse_unit(chosen, stored_as=stored_as) if chosen else stored_as


def to_stored(value: Decimal, unit: Unit) -> Decimal:
    conversion = _conversion(unit)
    return _rounded((value - conversion.zero) * conversion.factor, STORED_PLACES)


def from_stored(value: Decimal, unit: Unit, *, difference: bool = False) -> Decimal:
    """A stored value in `unit`, as exactly as it can be typed: what an edit form or an export should hold.

    A `difference`, such as a slope or a standard deviation, leaves out Fahrenheit's offset.
    """
    return _rounded(_in_unit(value, unit, difference), _TYPED_PLACES)


def for_display(value: Decimal, unit: Unit, *, difference: bool = False) -> Decimal:
    """A stored value in `unit`, rounded as a meter would show it."""
    places = 0 if unit in _WHOLE_UNITS else 2 if unit in {Unit.METRE, Unit.LITRE} else 1
    return _rounded(_in_unit(value, unit, difference), places)


def _conversion(unit: Unit) -> _Conversion:
    return _CONVERSIONS.get(unit) or _Conversion(unit, Decimal(1))


def _in_unit(value: Decimal, unit: Unit, difference: bool) -> Decimal:
    conversion = _conversion(unit)
    return value / conversion.factor + (0 if difference else conversion.zero)


def _rounded(value: Decimal, places: int) -> Decimal:
    """Without trailing zeros, so that 180.00 prints as 180."""
    return Decimal(int(value.scaleb(places).to_integral_value(ROUND_HALF_UP))) / int(10**places)
