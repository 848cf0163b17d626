from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from records.metrics import Metric
from records.units import Unit, UnitChoices, UnknownUnitError, for_display, from_stored, parse_unit, to_stored


@pytest.mark.parametrize(
    ("value", "unit", "stored"),
    [
        ("154.3", Unit.LB, "70"),
        ("136", Unit.JIN, "68"),
        ("98.6", Unit.FAHRENHEIT, "37"),
        ("126", Unit.MG_DL, "7"),
        ("7.5", Unit.HOUR, "450"),
        ("8", Unit.FL_OZ, "237"),
    ],
)
def test_it_converts_to_the_stored_unit(value, unit, stored):
    assert str(for_display(to_stored(Decimal(value), unit), unit.stored_as)) == stored


@settings(derandomize=True, deadline=None)
@given(st.decimals(0, 20000, places=2), st.sampled_from(Unit))
def test_it_gives_back_what_was_typed_in_any_unit(value, unit):
    assert from_stored(to_stored(value, unit), unit) == value


def test_it_converts_a_difference_without_the_offset():
    assert from_stored(Decimal(1), Unit.FAHRENHEIT, difference=True) == Decimal("1.8")


@pytest.mark.parametrize(
    ("spelling", "unit"),
    [("Lbs.", Unit.LB), ("ＫＧ", Unit.KG), ("mg / dl", Unit.MG_DL), ("℉", Unit.FAHRENHEIT), ("in", Unit.INCH)],
)
def test_it_reads_a_unit_however_it_is_spelled(spelling, unit):
    assert parse_unit(spelling, stored_as=unit.stored_as) is unit


@pytest.mark.parametrize("spelling", ["bananas", "cm", ""])
def test_it_refuses_a_unit_that_is_unknown_or_measures_something_else(spelling):
    with pytest.raises(UnknownUnitError):
        parse_unit(spelling, stored_as=Unit.KG)


def test_it_shows_each_metric_in_the_chosen_unit():
    choices = UnitChoices(weight_unit="st", temperature_unit="F", water_unit="floz")
    metrics = (Metric.WEIGHT, Metric.TEMPERATURE, Metric.WATER, Metric.HEIGHT, Metric.STEPS)
    assert [choices.shown_for(metric.unit) for metric in metrics] == ["st", "°F", "floz", "cm", "count"]


def test_it_allows_a_dangerous_value_and_refuses_an_impossible_one():
    assert Metric.BP_SYSTOLIC.is_possible(Decimal(260))
    assert not Metric.TEMPERATURE.is_possible(Decimal(370))
