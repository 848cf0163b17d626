"""Settling a table's columns from its headings, its first rows and the person's answers."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from statistics import median

from language.script import fold
from records.imports.parsing.amounts import is_blank, is_unit_of, stored_amount, unit_named
from records.imports.parsing.headings import MEASURES, Column, read_heading
from records.imports.parsing.moments import parse_clock, parse_moment
from records.imports.parsing.results import AmbiguousError, Choice, Doubt, Options
from records.imports.parsing.rows import Row
from records.imports.parsing.table import DATE_ROLES, PRESSURE_CELL
from records.imports.parsing.vocabulary import word_list
from records.metrics import GLUCOSE_CONTEXTS, Metric
from records.subjects import PRESSURE
from records.units import Unit, units_for

UNUSED = "unused"
MEANINGS = (UNUSED, "date", "time", *MEASURES, "note")

_MOST_ASKED = 30
# Under "Sleep time" may stand when someone went to bed.
_BEDTIME = re.compile(r"(?:19|2[0-4]|00?):\d\d|.*\d ?[ap]m", re.IGNORECASE)


def with_upper_row(headings: Row, above: Row) -> list[Column]:
    """Headings may stand in two rows, as "Morning" above "Systolic", or "Weight" above "kg"."""
    columns, group = [], ""
    for place in range(max(len(headings), len(above))):
        lower, upper = _at(headings, place), _at(above, place)
        group = upper or group
        alone, both = read_heading(lower or upper), read_heading(f"{group} {lower}")
        adds_something = not alone.meaning or both.context or both.hour or both.unit
        columns.append(both if lower and both.metric and adds_something else alone)
    return columns


def filled_in(columns: Sequence[Column], sample: Sequence[Row]) -> list[Column]:
    """Adds what the cells make plain: which column has the date, the time, or pressures written as 128/82."""
    columns = _with_date(columns, sample)
    for place, column in enumerate(columns):
        cells, meanings = _cells(sample, place), {one.meaning for one in columns}
        if column.meaning == "date" and _mostly(cells, lambda cell: ":" in cell and parse_clock(cell)):
            columns[place] = replace(column, meaning="time")
        elif column.meaning == Metric.SLEEP and _mostly(cells, _BEDTIME.match):
            columns[place] = replace(column, meaning="")
        elif column.meaning in ("", "value") and "kind" not in meanings:
            columns[place] = replace(column, meaning=_evident(column, cells, meanings) or column.meaning)
    return columns


def _with_date(columns: Sequence[Column], sample: Sequence[Row]) -> list[Column]:
    """If no heading names the date, the first column of dates has it, be it called "Submitted" or "血糖时间"."""
    columns = list(columns)
    if any(column.meaning in DATE_ROLES for column in columns):
        return columns
    for place, column in sorted(enumerate(columns), key=lambda one: one[1].meaning != "time"):
        is_other = any(word in column.name for word in word_list("other_dates"))
        if not is_other and _mostly(_cells(sample, place), parse_moment if column.meaning == "time" else _is_date):
            columns[place] = replace(column, meaning="date")
            break
    return columns


def _evident(column: Column, cells: list[str], meanings: set[str]) -> str:
    if (
        "time" not in meanings
        and not column.name
        and _mostly(cells, lambda cell: not _is_number(cell) and parse_clock(cell))
    ):
        return "time"
    if _mostly(cells, lambda cell: "/" in cell and PRESSURE_CELL.fullmatch(fold(cell))):
        return PRESSURE
    return Metric.GLUCOSE if column.context in GLUCOSE_CONTEXTS and _mostly(cells, _is_number) else ""


def guessed(sample: Sequence[Row]) -> list[Column]:
    """For a table without headings. Only a cuff's and openScale's orders are customary enough to assume."""
    columns = filled_in([Column()] * max(map(len, sample)), sample)
    numeric = [
        place for place, one in enumerate(columns) if not one.meaning and _mostly(_cells(sample, place), _is_number)
    ]
    middles = [_middle(_cells(sample, place)) for place in numeric]
    meanings: list[str] = []
    if any(column.meaning == PRESSURE for column in columns):
        meanings = [Metric.HEART_RATE] if len(numeric) == 1 and 40 <= middles[0] <= 120 else []
    elif len(numeric) in (2, 3) and 90 <= middles[0] <= 200 and 50 <= middles[1] <= min(middles[0], Decimal(140)) - 20:
        is_whole = all(cell.isdigit() for place in numeric for cell in _cells(sample, place) if _is_number(cell))
        meanings = [Metric.BP_SYSTOLIC, Metric.BP_DIASTOLIC, Metric.HEART_RATE] if is_whole else []
    elif len(numeric) >= 6 and re.fullmatch(r"\d\d\.\d\d\.\d{4} \d\d:\d\d", sample[0][0]):
        meanings = [Metric.WEIGHT, Metric.BODY_FAT]
    for place, meaning in zip(numeric, meanings, strict=False):
        columns[place] = Column(meaning=meaning, unit=Metric(meaning).unit)
    if numeric and not columns[-1].meaning and numeric[-1] < len(columns) - 1:
        columns[-1] = Column(meaning="note")
    return columns


def is_readable(columns: Sequence[Column], sample: Sequence[Row]) -> bool:
    meanings = {column.meaning for column in columns}
    if meanings.isdisjoint(DATE_ROLES):
        return False
    if {"kind", "value"} <= meanings:
        kinds = _cells(sample, [column.meaning for column in columns].index("kind"))
        return any(read_heading(kind).metric for kind in kinds)
    has_lone_half = (Metric.BP_SYSTOLIC in meanings) != (Metric.BP_DIASTOLIC in meanings)
    if has_lone_half and unread_headings(columns, sample):
        return False
    return "night_end" in meanings or any(column.metric for column in columns)


def unread_headings(columns: Sequence[Column], sample: Sequence[Row]) -> list[str]:
    """Of the columns of numbers that mean nothing to us."""
    unread = ((place, column) for place, column in enumerate(columns) if not column.meaning and column.name)
    return [column.heading for place, column in unread if _mostly(_cells(sample, place), _is_number)]


def answered(columns: Sequence[Column], sample: Sequence[Row], key: str, options: Options) -> list[Column]:
    """The columns as the person named them. Asks, if they have not."""
    places = [place for place in range(len(columns)) if _cells(sample, place)][:_MOST_ASKED]
    if any(f"{key}.{place}" in options.answers for place in places):
        named = (options.answers.get(f"{key}.{place}", UNUSED) for place in range(len(columns)))
        return [_renamed(column, meaning) for column, meaning in zip(columns, named, strict=True)]
    choices = [
        Choice(f"{key}.{place}", columns[place].heading, MEANINGS, _guess(columns[place], _cells(sample, place)))
        for place in places
    ]
    raise AmbiguousError(Doubt.COLUMNS, choices, [[_at(row, place) for place in places] for row in sample[:5]])


def _renamed(column: Column, meaning: str) -> Column:
    column = replace(column, meaning=meaning)
    return (
        column
        if column.metric and column.unit and is_unit_of(column.unit, column.metric)
        else replace(column, unit=None)
    )


def _guess(column: Column, cells: list[str]) -> str:
    if column.meaning in MEANINGS:
        return column.meaning
    return "date" if _mostly(cells, _is_date) else UNUSED


def with_units(columns: Sequence[Column], sample: Sequence[Row], options: Options, preview: list[Row]) -> list[Column]:
    """A column without a unit is in the person's, unless nobody could have such values."""
    units_row = sample[0] if sample and not any(map(parse_moment, sample[0])) else []
    has_unit_column = any(column.meaning == "unit" for column in columns)
    settled = []
    for place, column in enumerate(columns):
        if (metric := column.metric) and not column.unit and not has_unit_column:
            unit = unit_named(_at(units_row, place).strip("()[]（）"))
            if unit is None or not is_unit_of(unit, metric):
                unit = _unit_by_values(column, metric, _cells(sample, place), options, preview)
            column = replace(column, unit=unit)
        settled.append(column)
    return settled


def _unit_by_values(column: Column, metric: Metric, cells: list[str], options: Options, preview: list[Row]) -> str:
    usual, key = options.units.shown_for(metric.unit), f"unit.{metric}"
    numbers = [cell for cell in cells if _is_number(cell) and _middle([cell])]
    if not numbers:
        return usual
    middle = _middle(numbers)
    if metric.unit is Unit.MINUTE:
        if middle > metric.highest:
            return "seconds"
        return Unit.HOUR if middle <= (24 if metric is Metric.SLEEP else 5) else usual
    if metric is Metric.WATER and middle < 20:
        fitting = [Unit.LITRE, Unit.FL_OZ, Unit.ML]
    else:
        fitting = [one for one in units_for(metric.unit) if metric.is_possible(stored_amount(str(middle), metric, one))]
        # Both units of glucose allow a 45, which is what a sensor shows in mg/dL and almost nobody has in mmol/L.
        is_odd = metric is Metric.GLUCOSE and (middle > 30) != (usual is Unit.MG_DL)
        if not fitting or (usual in fitting and not is_odd and (not column.remark or usual is Unit.MMHG)):
            return usual
    if len(fitting) > 1 and key not in options.answers:
        raise AmbiguousError(Doubt.UNIT, [Choice(key, column.heading or metric, fitting)], preview)
    return options.answers.get(key, fitting[0])


def _at(row: Row, place: int) -> str:
    return row[place] if place < len(row) else ""


def _cells(sample: Sequence[Row], place: int) -> list[str]:
    return [cell for row in sample if not is_blank(cell := _at(row, place))]


def _mostly(cells: list[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells[:40]) > len(cells[:40])


def _is_number(cell: str) -> bool:
    return re.fullmatch(r"\d{1,9}(?:[.,]\d+)?", cell) is not None


def _is_date(cell: str) -> bool:
    return not cell.isdigit() and not _is_number(cell) and parse_moment(cell) is not None


def _middle(cells: list[str]) -> Decimal:
    return median(Decimal(cell.replace(",", ".")) for cell in cells if _is_number(cell))
