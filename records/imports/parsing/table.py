"""Reading the rows of one table, once its columns are known."""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, time, tzinfo
from decimal import Decimal

from language.script import fold
from records.imports.parsing.amounts import UnknownUnitError, is_blank, stored_amount, unit_for
from records.imports.parsing.headings import Column, Layout, read_heading
from records.imports.parsing.measures import (
    SLEEP,
    SLEEP_STAGES,
    between,
    for_a_minute,
    minutes_of,
    over_the_day,
    taken_together,
    waking_day,
)
from records.imports.parsing.moments import Moment, parse_clock, parse_moment, parse_zone
from records.imports.parsing.results import Measure, Options, Reason, Skip, Span
from records.imports.parsing.vocabulary import squash, word_list
from records.metrics import Metric
from records.subjects import PRESSURE, contexts_of

PRESSURE_CELL = re.compile(r"(\d{2,3}(?:[.,]\d+)?) ?[/\\-] ?(\d{2,3}(?:[.,]\d+)?)(?: ?/ ?(\d{2,3}))?(\D*)")
DATE_ROLES = ("date", "day", "night_end")

# HealthMate's own sheets put an apostrophe before a note that a spreadsheet would run as a formula.
_GUARD = re.compile(r"^'(?='*\s*[=+\-@＝＋－＠])")


class Table:
    def __init__(
        self, columns: Sequence[Column], layout: Layout, options: Options, day_order: Callable[[], str], name: str
    ) -> None:
        self._columns, self._layout, self._options, self._day_order = columns, layout, options, day_order
        self._roles = {column.meaning: place for place, column in reversed([*enumerate(columns)])}
        self._date = next(self._roles[role] for role in DATE_ROLES if role in self._roles)
        self._only = [(place, layout.only[one.name]) for place, one in enumerate(columns) if one.name in layout.only]
        self._notes = [place for place, column in enumerate(columns) if column.meaning == "note"]
        clocks = [place for place, column in enumerate(columns) if column.meaning == "time"]
        # A sheet with a morning and an evening on one row has a time before each.
        self._measures = [
            (place, column, max((one for one in clocks if one < place), default=self._roles.get("time")))
            for place, column in enumerate(columns)
            if column.metric
        ]
        self._is_a_list = {"kind", "value"} <= self._roles.keys()
        self._name = name
        self._previous: Moment | None = None

    def read(self, row: Sequence[str], line: int) -> list[Measure | Skip] | None:
        """None if the row has no date, and so may be a title or the headings of another table."""
        cells = self._aligned(row)
        if any(cells[place] != wanted and squash(cells[place]) != wanted.lower() for place, wanted in self._only):
            return [Skip(Reason.NO_READING)]
        moment = parse_moment(cells[self._date], self._day_order) or self._day_above(cells)
        if moment is None:
            return None
        if split := self._split_decimal(cells):
            return [Skip(Reason.BAD_NUMBER, split, line)]
        self._previous = moment._replace(clock=parse_clock(self._cell(cells, "time")))
        found = self._listed(cells, moment) if self._is_a_list else self._side_by_side(cells, moment)
        measures = [one for one in found if isinstance(one, Measure)]
        skips = [one._replace(line=line) for one in found if isinstance(one, Skip)]
        # In a list of readings, two glasses of water at one time are two glasses.
        return [*taken_together(measures, may_repeat=self._is_a_list), *skips] or [Skip(Reason.NO_READING)]

    def undated(self, row: Sequence[str], line: int) -> list[Skip]:
        cells = self._aligned(row)
        places = [self._roles["value"]] if self._is_a_list else [place for place, _, _ in self._measures]
        is_total = squash(next(filter(None, row))) in word_list("totals")
        has_numbers = any(re.match(r"\d", cells[place]) for place in places)
        return [Skip(Reason.BAD_DATE, cells[self._date], line)] if has_numbers and not is_total else []

    def _aligned(self, row: Sequence[str]) -> list[str]:
        cells, after = list(row), self._date + 1
        # Where spaces separate the cells, they also part a date from its time.
        is_long = len(cells) > max(after, len(self._columns))
        if is_long and "time" not in self._roles and ":" in cells[after] and parse_clock(cells[after]):
            cells[self._date : after + 1] = [f"{cells[self._date]} {cells[after]}"]
        return cells + [""] * (len(self._columns) - len(cells))

    def _split_decimal(self, cells: list[str]) -> str:
        """Without quotes, 70,5 takes two cells and pushes the rest of its row along."""
        if not any(cells[len(self._columns) :]):
            return ""
        pairs = (",".join(cells[place : place + 2]) for place, _column, _clock in self._measures)
        return next((pair for pair in pairs if re.fullmatch(r"\d+,\d", pair)), "")

    def _cell(self, cells: list[str], role: str) -> str:
        return cells[self._roles[role]] if role in self._roles else ""

    def _source(self, cells: list[str]) -> str:
        """An export may hold the same steps by the day in one file and by the minute in another."""
        return self._name + self._cell(cells, "source")

    def _day_above(self, cells: list[str]) -> Moment | None:
        """People write the date once, or merge its cells, for the readings of one day."""
        clock, above = parse_clock(self._cell(cells, "time")), self._previous
        if cells[self._date] or not (clock and above and above.clock) or clock.hour < above.clock.hour:
            return None
        return Moment(above.day)

    def _side_by_side(self, cells: list[str], moment: Moment) -> list[Measure | Skip]:
        found: list[Measure | Skip] = []
        for place, column, clock in self._measures:
            if not is_blank(cells[place]):
                found += self._measured(cells, cells[place], column, moment, "" if clock is None else cells[clock])
        counted = [one for one in found if isinstance(one, Measure)]
        stages = [one for one in counted if one.metric in SLEEP_STAGES]
        if Metric.SLEEP not in self._roles and Metric.SLEEP_LIGHT in self._roles and stages:
            found.append(stages[0]._replace(metric=Metric.SLEEP, value=sum((one.value for one in stages), Decimal())))
        if "night_end" in self._roles:
            end = self._instant(cells, moment)
            if night := self._night(cells, end):
                found.append(Measure(Metric.SLEEP, minutes_of(night), waking_day(end), span=night))
        return found

    def _listed(self, cells: list[str], moment: Moment) -> list[Measure | Skip]:
        column, value = read_heading(self._cell(cells, "kind")), self._cell(cells, "value")
        if column.metric is None:
            return [Skip(Reason.OTHER_KIND, column.heading)]
        if is_blank(value):
            return []
        if column.meaning == PRESSURE and (lower := self._cell(cells, Metric.BP_DIASTOLIC)):
            value = f"{value}/{lower}"
        return self._measured(cells, value, column, moment, self._cell(cells, "time"))

    def _measured(
        self, cells: list[str], cell: str, column: Column, moment: Moment, clock: str
    ) -> list[Measure | Skip]:
        if not is_blank(clock):
            timed = parse_clock(clock) or (whole.clock if (whole := parse_moment(clock)) else None)
            if timed is None and re.search(r"\d", clock) and not read_heading(clock).context:
                return [Skip(Reason.BAD_DATE, clock)]
            moment = moment._replace(clock=timed or moment.clock)
        circumstance = self._cell(cells, "context")
        if moment.clock is None:
            moment = moment._replace(clock=parse_clock(circumstance) if column.hour is None else time(column.hour))
        try:
            amounts = self._amounts(cell, column, self._cell(cells, "unit"))
        except UnknownUnitError:
            return [Skip(Reason.BAD_UNIT, f"{cell} {self._cell(cells, 'unit')}".strip())]
        except ValueError:
            is_beyond = column.metric is Metric.GLUCOSE and squash(cell) in word_list("beyond_sensor")
            return [Skip(Reason.BEYOND_SENSOR if is_beyond else Reason.BAD_NUMBER, cell)]
        at = self._instant(cells, moment)
        note = _GUARD.sub("", " ".join(cells[place] for place in self._notes if cells[place].strip("-")))
        said = column.context or next(
            (read_heading(one).context for one in (circumstance, clock) if one[:1].isalpha()), ""
        )
        return [
            Measure(
                metric,
                value,
                at,
                context=said if said in contexts_of(metric) else "",
                note=note,
                span=self._span(cells, metric, at, is_timed=moment.clock is not None),
            )
            for metric, value in amounts
            # Devices write a zero for what they did not measure.
            if value or metric is Metric.PAIN or (self._is_a_list and metric.adds_up)
        ]

    def _amounts(self, cell: str, column: Column, spelled_unit: str) -> list[tuple[Metric, Decimal]]:
        metric = column.metric
        assert metric is not None
        unit = column.unit or self._options.units.shown_for(metric.unit)
        if spelled_unit and (self._is_a_list or len(self._measures) == 1):
            unit = unit_for(metric, spelled_unit)
        if metric is not Metric.BP_SYSTOLIC or not (halves := PRESSURE_CELL.fullmatch(fold(cell))):
            return [(metric, stored_amount(cell, metric, unit))]
        return [
            (metric, stored_amount(halves[1] + halves[4], metric, unit)),
            (Metric.BP_DIASTOLIC, stored_amount(halves[2] + halves[4], metric, unit)),
            (Metric.HEART_RATE, Decimal(halves[3] or 0)),
        ]

    def _instant(self, cells: list[str], moment: Moment) -> datetime:
        zone: tzinfo = ("zone" in self._roles and parse_zone(self._cell(cells, "zone"))) or self._options.zone
        if "day" in self._roles:
            return Moment(moment.day).instant(zone)
        return moment.instant(zone, written_in=UTC if self._layout.utc else None)

    def _span(self, cells: list[str], metric: Metric, at: datetime, *, is_timed: bool) -> Span | None:
        if self._is_a_list or not (metric is Metric.STEPS or metric in SLEEP):
            return None
        source = self._source(cells)
        if metric in SLEEP:
            return self._night(cells, at) or over_the_day(at, source)
        is_minute = is_timed and "day" not in self._roles and len(self._measures) == 1
        return for_a_minute(at, source) if is_minute else over_the_day(at, source)

    def _night(self, cells: list[str], at: datetime) -> Span | None:
        start, end = (parse_moment(self._cell(cells, role), self._day_order) for role in ("start", "end"))
        if start is None:
            return None
        return between(self._instant(cells, start), self._instant(cells, end) if end else at, self._source(cells))
