"""What a report says, in words and with no layout. Rows come most important first, since the last may not fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.utils.dateformat import format as format_date
from django.utils.translation import pgettext

# Two pages hold fewer than this, so no more are worded.
MOST_ROWS = 110


@dataclass(frozen=True)
class Column:
    heading: str
    share: float
    bold: bool = False


@dataclass(frozen=True, kw_only=True)
class Section:
    title: str
    # Its claim on the pages, against the other sections, when not everything fits.
    weight: float
    columns: Sequence[Column] = (Column("", 1),)
    # A line break in a cell starts a new line.
    rows: Sequence[Sequence[str]] = ()
    # One for each row. Those of the rows that do not fit are still given.
    names: Sequence[str] = ()
    # Short texts that stand side by side, in place of rows.
    items: Sequence[str] = ()
    # As `records.charts` gives them.
    charts: Sequence[dict[str, Any]] = ()
    # How many more there are than were worded.
    unworded: int = 0
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Outline:
    name: str
    details: str
    period: str
    allergies: Sequence[str]
    sections: Sequence[Section]
    # Marked on the charts.
    medicine_changes: Sequence[date]
    footer: str


def one_line(text: str) -> str:
    return " ".join(text.split())


def full_date(day: date) -> str:
    """Paper is read in other years, so every date has its own."""
    return format_date(day, pgettext("date in the report", "j M Y"))
