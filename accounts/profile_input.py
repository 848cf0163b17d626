"""Turns a profile value, as a person or a model typed it, into what its field stores."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal, InvalidOperation
from typing import Any

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.places import find_country, find_zone

_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
_DECIMAL_COMMA = re.compile(r",(?=\d{1,2}$)")
_DATE_FORMATS = ["%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%d %m %Y", "%m %d %Y"]


def read_value(field: "models.Field[Any, Any]", typed: object) -> Any:
    """The validated value, or a ValidationError with one message. None and "" clear an optional field."""
    value = _parse(field, typed)
    try:
        return field.clean(value, None)
    except ValidationError as error:
        # An absurd height also has too many digits, which helps nobody.
        raise error.error_list[0] from None


def _parse(field: "models.Field[Any, Any]", typed: object) -> object:
    if isinstance(field, ArrayField):
        return _items(typed)
    if isinstance(field, models.DecimalField):
        return _number(typed, places=field.decimal_places)
    if isinstance(field, models.DateField):
        return _date(typed)
    if isinstance(field, models.BooleanField):
        if not isinstance(typed, bool):
            raise ValidationError(_("Give true or false."))
        return typed
    text = _text(typed)
    match field.name:
        case "timezone":
            return find_zone(text) or text
        case "country":
            return find_country(text) or text
        case "language":
            return _choice(field, re.split(r"[-_]", text)[0])
    return _choice(field, text) if field.choices and text else text


def _text(typed: object) -> str:
    if typed is None:
        return ""
    if not isinstance(typed, str):
        raise ValidationError(_("Give text here."))
    if _UNSTORABLE.search(typed):
        raise ValidationError(_("This text holds a character that cannot be stored, such as NUL."))
    return typed.strip()


def _items(typed: object) -> list[str]:
    if typed is None:
        return []
    if not isinstance(typed, list | tuple):
        raise ValidationError(_('Give a list of texts, such as ["peanuts", "pollen"].'))
    first_spellings: dict[str, str] = {}
    for item in typed:
        if text := " ".join(_text(item).split()):
            first_spellings.setdefault(_folded(text), text)
    return list(first_spellings.values())


def _number(typed: object, *, places: int) -> Decimal | None:
    text = _folded(str(typed) if isinstance(typed, int | float | Decimal) else _text(typed))
    if not text:
        return None
    with suppress(InvalidOperation):
        number = Decimal(_DECIMAL_COMMA.sub(".", text))
        if number.is_finite():
            return round(number, places)
    raise ValidationError(_("Give a number, without its unit."))


def _date(typed: object) -> date | None:
    if isinstance(typed, date):
        return typed
    text = _folded(_text(typed))
    if not text:
        return None
    with suppress(ValueError):
        return datetime.fromisoformat(text).date()
    words = " ".join(re.findall(r"\d+|[a-z]{3,}", text))
    possible = set()
    for pattern in _DATE_FORMATS:
        with suppress(ValueError):
            possible.add(datetime.strptime(words, pattern).date())  # noqa: DTZ007
    if len(possible) == 1:  # 02/03/1950 is February in one country and March in the next.
        return possible.pop()
    raise ValidationError(_("Give a real date with the year first, such as 1950-03-28."))


def _choice(field: "models.Field[Any, Any]", text: str) -> str:
    """A choice goes by its value, or by its label in any of the site's languages."""
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            for value, label in field.flatchoices:
                if _folded(text) in {_folded(value), _folded(str(label))}:
                    return str(value)
    choices = ", ".join(value for value, _label in field.flatchoices)
    raise ValidationError(_("Choose one of: %(choices)s.") % {"choices": choices})


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
