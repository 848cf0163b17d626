"""Readings as CSV, in the person's language and units."""

import codecs
import csv
from decimal import Decimal
from functools import cache
from io import StringIO

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Person
from records.display import name_of, shown_unit, unit_name
from records.metrics import Metric
from records.models import Reading
from records.subjects import PRESSURE
from records.units import from_stored

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def readings_as_csv(readings: QuerySet[Reading], *, person: Person) -> bytes:
    """With a byte-order mark, without which Excel misreads Chinese."""

    @cache
    def cells(metric: str, value: Decimal, partner: Decimal | None, context: str) -> tuple[object, ...]:
        unit = shown_unit(Metric(metric), person)
        is_pair = partner is not None and metric == Metric.BP_SYSTOLIC
        return (
            name_of(PRESSURE if is_pair else metric),
            from_stored(value, unit),
            from_stored(partner, unit) if partner and is_pair else "",
            unit_name(unit),
            context and name_of(context),
        )

    sheet = StringIO()
    writer = csv.writer(sheet)
    writer.writerow(
        [
            _("Date"),
            _("Time"),
            _("Measurement"),
            _("Value"),
            _("Diastolic pressure"),
            _("Unit"),
            _("Context"),
            _("Note"),
        ]
    )
    rows = readings.values_list("date", "time", "metric", "value", "partner__value", "context", "note")
    for day, time, metric, value, partner, context, note in rows.iterator(chunk_size=5000):
        writer.writerow([day, time, *cells(metric, value, partner, context), _as_text(note)])
    return codecs.BOM_UTF8 + sheet.getvalue().encode()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. An import takes the apostrophe off again."""
    return f"'{cell}" if cell.lstrip("'").lstrip().startswith(_FORMULA_STARTS) else cell
