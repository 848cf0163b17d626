"""Finding the tables in a sheet, among titles, empty rows and totals."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice, pairwise, takewhile
from zlib import crc32

from records.imports.parsing import columns as settle
from records.imports.parsing import mi_fitness
from records.imports.parsing.diaries import in_full
from records.imports.parsing.headings import Column, Layout, layout_for, read_heading
from records.imports.parsing.moments import DAY_FIRST, MONTH_FIRST, day_orders_that_fit, parse_moment
from records.imports.parsing.results import (
    AmbiguousError,
    Choice,
    Doubt,
    Found,
    Measure,
    Options,
    Reason,
    Refusal,
    RefusedError,
    Skip,
)
from records.imports.parsing.rows import Row, Sheet, has_number, other_splits
from records.imports.parsing.table import DATE_ROLES, Table

_SAMPLE_ROWS = 100
_MOST_TITLE_ROWS = 50
_MOST_UNDATED_ROWS = 5000


class _Blocks:
    """A table, or several that stand side by side, each starting with the same date heading."""

    def __init__(self, columns: list[Column], new_table: Callable[[list[Column]], Table]) -> None:
        dated = [place for place, column in enumerate(columns) if column.meaning == "date"]
        starts = [place for place in dated[1:] if columns[place].name == columns[dated[0]].name]
        blocks = [slice(*ends) for ends in pairwise([None, *starts, None])]
        if not all(any(column.metric for column in columns[block]) for block in blocks):
            blocks = [slice(None)]
        self._tables = [(block, new_table(columns[block])) for block in blocks]

    def read(self, row: Row, line: int) -> list[Measure | Skip] | None:
        read = [(table, row[block], table.read(row[block], line)) for block, table in self._tables if any(row[block])]
        if all(found is None for _table, _cells, found in read):
            return None
        return [one for table, cells, found in read for one in found or table.undated(cells, line)]

    def undated(self, row: Row, line: int) -> list[Skip]:
        return [skip for block, table in self._tables if any(row[block]) for skip in table.undated(row[block], line)]


class SheetReader:
    def __init__(self, sheet: Sheet, options: Options) -> None:
        self._sheet, self._options = in_full(sheet, options), options
        self._rows = ((line, row) for line, row in enumerate(self._sheet.rows(), start=1) if any(row))
        self._ahead: deque[tuple[int, Row]] = deque()
        self._titles: list[Row] = []
        self._layout = Layout()
        self._preview: list[Row] = []
        self._table: _Blocks | mi_fitness.MiFitnessTable | None = None

    def read(self) -> Found:
        yield from self._first_table()
        undated, above = 0, Row()
        for line, row in self._remaining():
            found = self._table.read(row, line) if self._table else None
            if found is not None:
                undated, above = 0, []
                yield from found
            elif (undated := undated + 1) < _MOST_UNDATED_ROWS and (columns := self._headings(row, above)):
                above = [] if any(column.metric for column in columns) else row
                yield from self._begin(columns, row, is_first=False)
            else:
                above = row
                yield from (
                    self._table.undated(row, line) if isinstance(self._table, _Blocks) else [Skip(Reason.OTHER_KIND)]
                )

    def _remaining(self) -> Iterator[tuple[int, Row]]:
        while numbered := self._ahead.popleft() if self._ahead else next(self._rows, None):
            yield numbered

    def _peek(self) -> list[Row]:
        self._ahead += islice(self._rows, _SAMPLE_ROWS - len(self._ahead))
        return [row for _line, row in self._ahead]

    def _first_table(self) -> Found:
        rows = self._peek()[:_MOST_TITLE_ROWS]
        for place, row in enumerate(rows):
            self._titles = rows[:place]
            columns = self._headings(row, rows[place - 1] if place else [])
            if columns and not self._gives_way(rows[place:]):
                for _ in range(place + 1):
                    self._ahead.popleft()
                yield from self._begin(columns, row, is_first=True)
                return
        first = next((place for place, row in enumerate(rows) if _is_data(row)), None)
        if first is None:
            raise RefusedError(Refusal.UNKNOWN if rows else Refusal.EMPTY)
        for _ in range(first):
            self._ahead.popleft()
        sample = self._peek()
        headings = rows[first - 1] if first and len(rows[first - 1]) > 1 and all(rows[first - 1][1:2]) else []
        if len(headings) >= len(list(filter(None, sample[0]))):
            yield from self._begin([*map(read_heading, headings)], headings, is_first=True)
        else:
            yield from self._begin(settle.guessed(sample), [], is_first=True)

    def _headings(self, row: Row, above: Row) -> list[Column] | None:
        if has_number(row):
            return None
        for cells in (row, *other_splits(row)):
            is_grouped = sum(map(bool, above)) > 1 and len(above) <= len(cells) and not has_number(above)
            columns = settle.with_upper_row(cells, above) if is_grouped else [*map(read_heading, cells)]
            layout = layout_for(columns, self._title)
            meanings = [layout.apply(column).meaning for column in columns]
            is_dated = any(meaning in (*DATE_ROLES, "time") for meaning in meanings)
            if len(cells) > 1 and (layout.has or is_dated or sum(bool(column.metric) for column in columns) > 1):
                return columns
        return None

    def _gives_way(self, rows: list[Row]) -> bool:
        """Whether headings that name a measure follow the first row before any data does."""
        pairs = takewhile(lambda pair: not _is_data(pair[1]), pairwise(rows))
        return any(column.metric for above, row in pairs for column in self._headings(row, above) or ())

    @property
    def _title(self) -> str:
        return " ".join([self._sheet.name, *(row[0] for row in self._titles)])

    def _begin(self, columns: list[Column], headings: Row, *, is_first: bool) -> Found:
        self._layout, names = layout_for(columns, self._title), [column.name for column in columns]
        if self._layout.ignore:
            raise RefusedError(Refusal.UNKNOWN)
        if set(mi_fitness.HEADINGS) <= set(names):
            self._table = mi_fitness.MiFitnessTable(names, self._options)
            return
        rows = self._peek()
        if rows and self._gives_way([[], rows[0]]):  # This table is empty.
            rows = []
        sample = [*rows[:1], *takewhile(lambda row: any(re.match(r"\d", cell) for cell in row), rows[1:])]
        self._preview = [row for row in (headings, *sample[:5]) if row]
        columns = settle.filled_in([*map(self._layout.apply, columns)], sample)
        if is_first and any(map(_is_data, sample)) and not settle.is_readable(columns, sample):
            columns = settle.answered(columns, sample, f"column.{crc32(self._sheet.name.encode())}", self._options)
        elif is_first and all(column.meaning not in (*DATE_ROLES, "time") for column in columns):
            raise RefusedError(Refusal.UNKNOWN)
        self._table = None
        if settle.is_readable(columns, sample):
            columns = settle.with_units(columns, sample, self._options, self._preview)
            self._table = _Blocks(columns, self._new_table)
            if self._layout == Layout():
                yield from (Skip(Reason.OTHER_COLUMN, heading) for heading in settle.unread_headings(columns, sample))

    def _new_table(self, columns: list[Column]) -> Table:
        return Table(columns, self._layout, self._options, lambda: self._day_order, self._sheet.name)

    @cached_property
    def _day_order(self) -> str:
        """From the whole sheet, which is read once more for it."""
        cells = (cell for row in self._sheet.rows() for cell in row if re.search(r"\d[-/.] ?\d\d?[-/.] ?\d\d", cell))
        fitting = day_orders_that_fit(cells, today=self._options.today)
        if len(fitting) == 1:
            return fitting.pop()
        if order := self._options.answers.get("day_order") or self._layout.day_order:
            return order
        raise AmbiguousError(Doubt.DAY_ORDER, [Choice("day_order", "", (DAY_FIRST, MONTH_FIRST))], self._preview)


def _is_data(row: Row) -> bool:
    """A date, however it is written, and a number beside it."""
    numeric = [cell for cell in row if re.search(r"\d", cell)]
    return len(numeric) > 1 and any(re.match(r"\d", cell) for cell in numeric[1:]) and any(map(parse_moment, row))
