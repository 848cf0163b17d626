"""Rows of text cells, from delimited text or from a workbook."""

import csv
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import partial
from itertools import chain, islice
from typing import IO, Any
from zipfile import BadZipFile

from records.imports.parsing.moments import parse_moment
from records.imports.parsing.results import Refusal, RefusedError
from records.imports.parsing.sources import MAX_ITEM_CHARS, Source

Row = list[str]

_SEPARATORS = (",", ";", "\t", "|", "，", "；", " ")
_NUMBER = re.compile(r"\d[\d.,/ ]*\D{0,8}")
_DIGITS = re.compile(r"[\d.,/: -]*\d")
# A last row of our own. It goes missing if a quote that is never closed has swallowed the rest of the file.
_END = "\uffff"
_WIDEST = 500
_LONGEST_SHEET = 2**20


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: Callable[[], Iterator[Row]]
    tab: str = ""  # Its name in a workbook.


def has_number(row: Row) -> bool:
    return any(map(_DIGITS.fullmatch, row))


def text_sheet(source: Source) -> Sheet:
    lines = source.opening.splitlines()
    sample = [line[:2000] for line in lines[:40] + lines[40:][-10:]]
    separator = max(_SEPARATORS, key=partial(_fitness, sample))

    def rows() -> Iterator[Row]:
        with source.text() as text:
            try:
                for row in _split(chain(lines_of(text), [_END]), separator):
                    if row == [_END]:
                        return
                    yield row
                raise RefusedError(Refusal.OPEN_QUOTE)
            except csv.Error:
                raise RefusedError(Refusal.DAMAGED) from None

    return Sheet(source.name, rows)


def other_splits(row: Row) -> Iterator[Row]:
    """For headings that someone typed with another separator than the rows have."""
    for separator in _SEPARATORS:
        if separator in row[0] and not any(row[1:]):
            yield [cell.strip(' "') for cell in row[0].split(separator if separator != " " else None)][:_WIDEST]


def _fitness(lines: list[str], separator: str) -> tuple[int, int]:
    """The right separator sets dates and numbers apart. If there are none, it is the most common."""
    try:
        rows = list(_split(lines, separator))
    except csv.Error:
        return 0, 0
    dated = sum(
        len(row) > 1 and any(map(parse_moment, row)) and any(_NUMBER.fullmatch(cell) for cell in row[1:])
        for row in rows
    )
    return (dated, 0) if separator == " " else (dated, sum(len(row) > 1 for row in rows))


def lines_of(text: IO[str]) -> Iterator[str]:
    while line := text.readline(MAX_ITEM_CHARS):
        if len(line) == MAX_ITEM_CHARS:
            raise RefusedError(Refusal.BOMB)
        yield line


def _split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == " ":
        # A unit in brackets belongs to the heading before it.
        lines = (re.sub(r" (?=\(|[AaPp][Mm]\b)", "\xa0", " ".join(line.split())) for line in lines)
    for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
        yield [cell.strip() for cell in row[:_WIDEST]]


def workbook_sheets(stream: IO[bytes], name: str) -> Iterator[Sheet]:
    from openpyxl import load_workbook

    # openpyxl has no error of its own for a workbook that is broken.
    broken = (BadZipFile, LookupError, OSError, SyntaxError, TypeError, ValueError)

    def rows(sheet: Any) -> Iterator[Row]:
        sheet.reset_dimensions()
        try:
            for row in islice(sheet.iter_rows(values_only=True), _LONGEST_SHEET):
                yield [_as_text(cell) for cell in row[:_WIDEST]]
        except broken:
            raise RefusedError(Refusal.DAMAGED) from None

    try:
        with warnings.catch_warnings(action="ignore"):
            workbook = load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    except broken:
        raise RefusedError(Refusal.DAMAGED) from None
    for sheet in workbook.worksheets:
        yield Sheet(f"{name} {sheet.title}", partial(rows, sheet), sheet.title)


def _as_text(cell: object) -> str:
    if isinstance(cell, datetime):
        # A time that was typed alone can come back on the first day of Excel's calendar.
        return str(cell.time() if cell.year < 1905 else cell.date() if cell.time() == time.min else cell)
    if isinstance(cell, timedelta):
        return "{}:{:02}".format(*divmod(round(cell.total_seconds() / 60), 60))
    if isinstance(cell, float):
        # Padded, so that 420.125 minutes cannot pass for a number with its thousands set apart.
        return str(int(cell)) if cell.is_integer() else f"{cell:.8f}"
    return "" if cell is None else str(cell).strip()
