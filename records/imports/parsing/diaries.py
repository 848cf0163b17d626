"""Rewriting a sheet that is kept like a paper diary, so that each row has its whole date."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import chain, islice, zip_longest

from language.script import fold
from records.imports.parsing.headings import read_heading
from records.imports.parsing.moments import month_named, parse_clock, parse_moment, plain
from records.imports.parsing.results import AmbiguousError, Choice, Doubt, Options
from records.imports.parsing.rows import Row, Sheet, has_number
from records.imports.parsing.vocabulary import heading_words, squash

_TITLE_ROWS, _MOST_TURNED_ROWS = 10, 200
_YEARS_OFFERED = 10

_YEAR = re.compile(r"(?<![\d.])20\d\d(?!\d)")
_MONTH = re.compile(r"(?<!\d)(\d\d?) ?月|20\d\d[-/.](\d\d?)(?!\d)")
_DAY, _REST = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.| ?[日号])?", r"(?:[ ,]*(?<=\D)(?P<rest>\D*\d\d?[:点时].*|\D{2}))?"
_SPELLED = [
    re.compile(pattern + _REST)
    for pattern in (
        rf"(?P<month>\d\d?) ?月 ?{_DAY}",
        rf"(?P<name>[a-z]{{3,9}})\.?[ -]?{_DAY}",
        rf"{_DAY}[ -]?(?P<name>[a-z]{{3,9}})\.?",
    )
]
# These are dates only under a heading that says so.
_BARE = [re.compile(pattern + _REST) for pattern in (rf"(?P<month>\d\d?)(?P<mark>[-/.]){_DAY}", _DAY)]


def in_full(sheet: Sheet, options: Options) -> Sheet:
    return Sheet(sheet.name, lambda: _Diary(sheet.tab, options).completed(_upright(sheet.rows())))


def _upright(rows: Iterator[Row]) -> Iterator[Row]:
    """Turns a sheet whose dates run along the top and whose measures run down the side."""
    for row in islice(rows, _TITLE_ROWS):
        days = list(filter(None, row[1:]))
        if (
            len(days) > 1
            and read_heading(row[0] or "date").meaning in ("date", "kind")
            and all(map(_looks_like_a_day, days))
        ):
            below = list(islice(rows, _MOST_TURNED_ROWS))
            is_turned = any(one and read_heading(one[0]).metric for one in below)
            turned = zip_longest(["date", *row[1:]], *filter(any, below), fillvalue="")
            yield from map(list, turned) if is_turned else [row, *below]
            break
        yield row
    yield from rows


def _looks_like_a_day(cell: str) -> bool:
    return bool(parse_moment(cell) or any(pattern.fullmatch(plain(cell)) for pattern in _SPELLED))


class _Diary:
    """Remembers the year, month and day that a title or an earlier row gave."""

    def __init__(self, tab: str, options: Options) -> None:
        self._options = options
        self._year = self._month = 0
        self._headings: Row = []
        self._dated: list[int] = []  # The columns that are headed as dates.
        self._parts: dict[str, int] = {}  # The columns of a date that is spread over several.
        self._lone_day = ""
        self._whole = ""  # The last date that had its year.
        self._above: dict[int, tuple[int, int, int]] = {}  # Each column's last date: its year and its two numbers.
        self._month_place = 0  # In a date such as 5/6: 1 or 2, once a day past the 12th has shown it.
        self._note_period(tab)

    def completed(self, rows: Iterator[Row]) -> Iterator[Row]:
        for row in rows:
            filled = len(row) - row.count("")
            if filled == 1 and not row[0].isdigit() and parse_moment(row[0]) and self._headings:
                self._lone_day = self._whole = row[0]
                yield []
            elif has_number(row) or any(map(_looks_like_a_day, row[:1])):
                yield self._with_whole_dates(row)
            else:
                yield self._title_or_headings(row) if filled else row

    def _title_or_headings(self, row: Row) -> Row:
        parts = {part: place for place, cell in enumerate(row) if (part := heading_words("parts").get(squash(cell)))}
        dated = [place for place, cell in enumerate(row) if read_heading(cell).meaning in ("date", "time")]
        if {"month", "day"} <= parts.keys():
            self._headings, self._parts, self._dated = row, parts, [parts["day"]]
            return self._joined(row, "date")
        if dated and sum(map(bool, row)) > 1 and not _YEAR.search(" ".join(row)):
            self._headings, self._parts, self._lone_day = row, {}, ""
            self._dated = [place for place in dated if read_heading(row[place]).meaning == "date"] or dated[:1]
        elif not self._headings or sum(map(bool, row)) == 1:
            self._note_period(" ".join(row))
        return row

    def _note_period(self, title: str) -> None:
        text = fold(title[:200])
        if year := _YEAR.search(text):
            self._year, self._month, self._whole = int(year[0]), 0, ""
            self._above.clear()
        if month := _MONTH.search(text):
            self._month = int(month[1] or month[2])
        elif named := re.search(r"([a-z]{3,9}),? 20\d\d", text):
            self._month = month_named(named[1])

    def _joined(self, row: Row, day: str) -> Row:
        cells = ["" if place in self._parts.values() else cell for place, cell in enumerate(row)]
        cells[self._parts["day"]] = day
        return cells

    def _with_whole_dates(self, row: Row) -> Row:
        if self._parts and len(row) > max(self._parts.values()):
            year, month, day = (
                row[self._parts[part]].rstrip("年月日号") if part in self._parts else ""
                for part in ("year", "month", "day")
            )
            self._note_period(f"{year} {month}月" if year else "")
            row = self._joined(row, f"{month}月{day}" if month and day else day)
        for place in self._dated or [0]:
            if place < len(row) and row[place]:
                row[place] = self._whole_date(row, place)
        return row

    def _whole_date(self, row: Row, place: int) -> str:
        cell = row[place]
        if _YEAR.search(cell):
            self._whole, self._lone_day = cell, ""
            return cell
        if self._lone_day and parse_clock(cell):
            return f"{self._lone_day} {cell}"
        text, patterns = plain(cell), chain(_SPELLED, _BARE if self._dated else ())
        match = next(filter(None, (pattern.fullmatch(text) for pattern in patterns)), None)
        if match is None or (match["rest"] and not parse_clock(match["rest"])):
            return cell
        if whole := parse_moment(self._whole):
            self._note_period(self._whole)
            self._year, self._whole = whole.day.year, ""
            if self._month:
                self._above[place] = (self._year, self._month, whole.day.day)
        found, day, rest = match.groupdict(), int(match["day"]), match["rest"] or ""
        month = month_named(found["name"]) if "name" in found else int(found.get("month", self._month))
        if (mark := found.get("mark")) and self._headings[place].isascii():
            # The whole sheet has to tell whether 5/6 is in May or in June.
            self._month_place = 1 if day > 12 else 2 if month > 12 else self._month_place
            return f"{month}{mark}{day}{mark}{self._year_of(row, place, month, day, self._month_place)} {rest}".strip()
        with suppress(ValueError):
            date(2000, month, day)
            self._month = month
            return f"{self._year_of(row, place, month, day, 1)}-{month:02}-{day:02} {rest}".strip()
        return cell

    def _year_of(self, row: Row, place: int, first: int, second: int, month_place: int) -> int:
        """That of the date above, unless the diary has run over New Year, forwards or backwards."""
        above = self._above.get(place) or (self._known_year(row), first, second)
        year, month = above[0], (0, first, second)[month_place]
        if month_place:
            before = above[month_place]
            year += 1 if before - month > 6 else -1 if (before, month) == (1, 12) else 0
        self._above[place] = (year, first, second)
        return year

    def _known_year(self, row: Row) -> int:
        if year := self._year or int(self._options.answers.get("year", 0)):
            return year
        years = [str(self._options.today.year - back) for back in range(_YEARS_OFFERED)]
        raise AmbiguousError(Doubt.YEAR, [Choice("year", "", years)], [one for one in (self._headings, row) if one])
