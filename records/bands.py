"""The range that a reading is held against: the doctor's target if there is one, or else a guideline's."""

import tomllib
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from django.utils.translation import gettext as _

from accounts.languages import active_language
from accounts.models import Person
from records.metrics import BLOOD_PRESSURE, Metric

Standing = Literal["below", "within", "above"]

_ADULT_AGE = 18


@dataclass(frozen=True, kw_only=True)
class Band:
    low: Decimal | None
    high: Decimal | None
    includes_high: bool
    source: str
    is_target: bool = False

    def standing_of(self, value: Decimal) -> Standing:
        if self.high is not None and (value > self.high or (value == self.high and not self.includes_high)):
            return "above"
        return "below" if self.low is not None and value < self.low else "within"


class Bands:
    """One person's bands, for one query however many readings are judged."""

    def __init__(self, person: Person) -> None:
        self._person = person
        self._targets = {(target.metric, target.context): target for target in person.targets.all()}
        self._guideline = cache(self._find_guideline)

    def of(self, metric: Metric, context: str | None = "") -> Band | None:
        context = (context or "") if metric is Metric.GLUCOSE else ""
        if target := self._targets.get((metric, context)) or self._targets.get((metric, "")):
            return Band(
                low=target.low,
                high=target.high,
                includes_high=metric not in BLOOD_PRESSURE,  # Doctors say "below 130/80".
                source=_("Your doctor's target"),
                is_target=True,
            )
        age = self._person.age
        return None if age is not None and age < _ADULT_AGE else self._guideline(metric, context)

    def standing_of(self, values: dict[Metric, Decimal], context: str | None = "") -> Standing | None:
        """A blood pressure is outside its band if either half is."""
        found = {band.standing_of(value) for metric, value in values.items() if (band := self.of(metric, context))}
        order: tuple[Standing, ...] = ("above", "below", "within")
        return next((standing for standing in order if standing in found), None)

    def remark(self, name: str, values: dict[Metric, Decimal], context: str | None = "") -> str:
        """A sentence on where values stand, naming whose range it is. Empty if there is no band."""
        bands = [band for metric in values if (band := self.of(metric, context))]
        standing = self.standing_of(values, context)
        if standing is None:
            return ""
        if any(band.is_target for band in bands):
            sentences = {
                "above": _("%(name)s is above your doctor's target."),
                "below": _("%(name)s is below your doctor's target."),
                "within": _("%(name)s is within your doctor's target."),
            }
        else:
            sentences = {
                "above": _("%(name)s is above the reference range (%(source)s)."),
                "below": _("%(name)s is below the reference range (%(source)s)."),
                "within": _("%(name)s is within the reference range (%(source)s)."),
            }
        return sentences[standing] % {"name": name, "source": bands[0].source}

    def _find_guideline(self, metric: Metric, context: str) -> Band | None:
        person = self._person
        for row in _guidelines():
            is_for_here = row.get("country", person.country) == person.country
            if not is_for_here or (row["metric"], row.get("context", "")) != (metric, context):
                continue
            scale = ((person.height_cm or Decimal(0)) / 100) ** 2 if row.get("bmi") else Decimal(1)
            if not scale:
                return None
            return Band(
                low=row["low"] * scale,
                high=row["high" if "high" in row else "below"] * scale,
                includes_high="high" in row,
                source=row["guideline"][active_language()],
            )
        return None


@cache
def _guidelines() -> list[dict[str, Any]]:
    return list(
        tomllib.loads(files("records").joinpath("data/bands.toml").read_text("utf-8"), parse_float=Decimal)["bands"]
    )
