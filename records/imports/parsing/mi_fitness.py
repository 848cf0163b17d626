"""Mi Fitness's one table, in which a key names the kind of each row and a cell of JSON holds its values."""

import json
from collections.abc import Sequence
from datetime import datetime

from records.imports.parsing.amounts import stored_amount
from records.imports.parsing.measures import SLEEP, between, for_a_minute, taken_together
from records.imports.parsing.moments import parse_moment
from records.imports.parsing.results import Measure, Options, Reason, Skip
from records.imports.parsing.vocabulary import load
from records.metrics import Metric

HEADINGS = ("sid", "key", "time", "value")


class MiFitnessTable:
    def __init__(self, names: Sequence[str], options: Options) -> None:
        self._places, self._zone = [names.index(name) for name in HEADINGS], options.zone

    def read(self, cells: Sequence[str], line: int) -> list[Measure | Skip] | None:
        device, key, when, value = (cells[place] if place < len(cells) else "" for place in self._places)
        if key not in load("codes")["mi_fitness"]:
            return [Skip(Reason.OTHER_KIND, key)]
        try:
            fields = json.loads(value)
            at, measures = self._instant(fields.get("wake_up_time") or when), []
            for field, name in load("codes")["mi_fitness"][key].items():
                if fields.get(field):
                    metric = Metric(name)
                    span = for_a_minute(at, device) if metric is Metric.STEPS else None
                    if metric in SLEEP:
                        span = between(self._instant(fields.get("bedtime") or when), at, f"{device} {key}")
                    measures.append(
                        Measure(metric, stored_amount(str(fields[field]), metric, metric.unit), at, span=span)
                    )
        except (AttributeError, RecursionError, ValueError):
            return [Skip(Reason.BAD_NUMBER, value, line)]
        return [*taken_together(measures)] or [Skip(Reason.NO_READING)]

    def _instant(self, seconds: object) -> datetime:
        if moment := parse_moment(str(seconds)):
            return moment.instant(self._zone)
        raise ValueError
