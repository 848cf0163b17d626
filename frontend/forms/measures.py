"""Heights and weights, typed in the person's own units and stored in metric ones."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, cast

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

_NUMBER = re.compile(r"\d{1,4}([.,]\d{1,2}|\.\d{1,6})?")


@dataclass(frozen=True)
class Unit:
    name: str
    symbol: StrOrPromise
    metric_size: Decimal


_POUND = Unit("lb", _("lb"), Decimal("0.45359237"))
# One box to type in, or a large unit and a small one.
UNITS = {
    "cm": [Unit("cm", _("cm"), Decimal(1))],
    "in": [Unit("ft", _("ft"), Decimal("30.48")), Unit("in", _("in"), Decimal("2.54"))],
    "kg": [Unit("kg", _("kg"), Decimal(1))],
    "jin": [Unit("jin", _("jin"), Decimal("0.5"))],
    "lb": [_POUND],
    "st": [Unit("st", _("st"), 14 * _POUND.metric_size), Unit("st_lb", _POUND.symbol, _POUND.metric_size)],
}


class MeasureWidget(forms.MultiWidget):
    """Each box is named for its unit, so a form filled in before the units changed is never misread."""

    template_name = "ui/measure.html"

    def __init__(self, units: list[Unit]) -> None:
        self.units = units
        super().__init__({unit.name: forms.TextInput({"inputmode": "decimal"}) for unit in units})

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        return context | {"boxes": zip(context["widget"]["subwidgets"], self.units, strict=True)}

    def decompress(self, value: Decimal | str | None) -> list[str]:
        if not value:
            return [""] * len(self.units)
        small = self.units[-1].metric_size
        amount = round(Decimal(value) / small, 2)
        parts = divmod(amount, self.units[0].metric_size / small) if len(self.units) > 1 else [amount]
        return [f"{part.normalize():f}" for part in parts]


class MeasureField(forms.MultiValueField):
    default_error_messages = {"invalid": _("Type just the number, such as 65.5.")}

    def __init__(self, *, unit: str, **kwargs: Any) -> None:
        self.units = UNITS[unit]
        boxes = [forms.CharField(required=False) for _unit in self.units]
        super().__init__(boxes, widget=MeasureWidget(self.units), require_all_fields=False, **kwargs)

    def to_python(self, value: Any) -> Decimal | None:
        """Django calls this for the hidden initial value alone."""
        return cast(Decimal | None, forms.DecimalField(min_value=0, max_digits=7, required=False).clean(value))

    def compress(self, data_list: list[str]) -> Decimal | None:
        amounts = [self._number(typed) * unit.metric_size for typed, unit in zip(data_list, self.units, strict=False)]
        return sum(amounts, Decimal(0)) if any(data_list) else None

    def _number(self, typed: str) -> Decimal:
        text = unicodedata.normalize("NFKC", typed or "0").replace("。", ".")
        if not _NUMBER.fullmatch(text):
            raise ValidationError(self.error_messages["invalid"], code="invalid")
        return Decimal(text.replace(",", "."))
