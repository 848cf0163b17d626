"""A field's value on its way into a file, and on its way back."""

import json
from datetime import date, datetime, time
from decimal import Decimal
from math import isfinite
from typing import Any
from uuid import UUID

from django.contrib.postgres.fields import ArrayField

from records.services.checks import EARLIEST_YEAR

_LATEST_YEAR = 2999
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def _plain(value: object) -> str | float:
    """Unlike Django's encoder it keeps microseconds, by which a row is recognised again."""
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, Decimal):
        return float(value)  # No field has more digits than a float keeps.
    if isinstance(value, UUID):
        return str(value)
    raise TypeError(type(value))


as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=_plain).encode


def as_cell(value: object) -> object:
    """A spreadsheet would run a text that starts like a formula, so an apostrophe goes before it."""
    if isinstance(value, str):
        return f"'{value}" if value.lstrip().startswith(_FORMULA_STARTS) or value.startswith(("\t", "\r")) else value
    if isinstance(value, list | dict):
        return as_json(value) if value else ""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def read_value(field: Any, given: Any) -> Any:
    """Raises `ValidationError` or `ValueError` for what the field cannot hold."""
    if given is None and field.null:
        return None
    if isinstance(field, ArrayField):
        if not isinstance(given, list):
            raise ValueError
        value = [read_value(field.base_field, item) for item in given]
        field.run_validators(value)
        return value
    if given == "" and field.empty_strings_allowed and (field.blank or not field.choices):
        return ""
    value = field.clean(given, None)
    is_absurd = isinstance(value, date) and not EARLIEST_YEAR <= value.year <= _LATEST_YEAR
    is_naive = isinstance(value, datetime) and value.tzinfo is None
    if value is None or is_absurd or is_naive or (isinstance(value, float) and not isfinite(value)):
        raise ValueError
    return value
