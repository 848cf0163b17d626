"""Each test's results over time."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from accounts.languages import active_language
from accounts.models import Person
from records.labs.reading.catalogue import catalogue, name_key
from records.labs.reading.units import unit_key
from records.labs.reading.values import limits_of, number_in
from records.labs.selectors import Result, results_of


@dataclass(frozen=True)
class History:
    key: str
    # Oldest first.
    results: list[Result]

    @property
    def latest(self) -> Result:
        return self.results[-1]

    @property
    def about(self) -> str:
        test = catalogue().get(self.latest.test)
        return test.about[active_language()] if test else ""

    @property
    def chart(self) -> dict[str, Any] | None:
        """In the unit and with the range of the latest report. Words and bounds such as <0.5 are not drawn."""
        points = [point for result in self.results if (point := self._point(result))]
        if len(points) < 2:
            return None
        latest, limits = self.latest, limits_of(self.latest.range)
        band = None if limits.low is None and limits.high is None else {"low": limits.low, "high": limits.high}
        return {
            "label": latest.name,
            "kind": "line",
            "unit_label": latest.unit,
            "from": points[0]["date"],
            "to": points[-1]["date"],
            "bucket": "reading",
            "series": [{"label": latest.name, "band": band, "points": points}],
        }

    def _point(self, result: Result) -> dict[str, Any] | None:
        if (number := number_in(result.value)) is None:
            return None
        text, unit = f"{result.value} {result.unit}".strip(), self.latest.unit
        if unit_key(result.unit) != unit_key(unit):
            number = float(f"{catalogue()[result.test].convert(number, unit=result.unit, to=unit):.3g}")
            text = _("%(converted)s (reported as %(printed)s)") % {"converted": f"{number:g} {unit}", "printed": text}
        return {"date": result.date, "value": number, "text": text}


def histories_of(person: Person) -> list[History]:
    """The latest tested first. A test outside the catalogue is joined only by the same name and unit."""
    grouped: dict[str, list[Result]] = {}
    for result in results_of(person):
        grouped.setdefault(result.test or f"{name_key(result.name)}:{unit_key(result.unit)}", []).append(result)
    histories = [History(key, results) for key, results in grouped.items()]
    return sorted(histories, key=lambda history: history.latest.date, reverse=True)
