"""Apple Health's export.xml, which runs to gigabytes."""

import re
from datetime import datetime
from functools import lru_cache
from itertools import chain
from xml.parsers import expat

from records.imports.parsing.amounts import UnknownUnitError, stored_amount, unit_for
from records.imports.parsing.measures import TALLIED, between, minutes_of, waking_day
from records.imports.parsing.results import Found, Measure, Options, Reason, Refusal, RefusedError, Skip
from records.imports.parsing.sources import CHUNK_CHARS, MAX_ITEM_CHARS, Source
from records.imports.parsing.vocabulary import heading_words, load, squash
from records.metrics import BLOOD_PRESSURE, Context, Metric

ROOT = "<HealthData"

_METRICS = {f"HKQuantityTypeIdentifier{name}": Metric(metric) for name, metric in load("codes")["apple"].items()}
_SLEEP = {f"HKCategoryValueSleepAnalysis{name}": names for name, names in load("codes")["apple_sleep"].items()}
_MEAL_TIMES = {"1": Context.BEFORE_MEAL, "2": Context.AFTER_MEAL}
_DEEPEST = 20

_unit_for = lru_cache(maxsize=200)(unit_for)


def read_apple(source: Source) -> Found:
    collector = _Collector(source.options)
    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = collector.start, collector.end
    with source.text() as text:
        # The DTD is left out: some versions of iOS write a broken one, and without one no entity can expand.
        text.read(source.opening.index(ROOT))
        unspent = 0
        try:
            for chunk in chain(iter(lambda: text.read(CHUNK_CHARS), ""), [""]):
                parser.Parse(chunk, not chunk)
                unspent = 0 if collector.finished else unspent + len(chunk)
                if unspent > MAX_ITEM_CHARS:
                    raise RefusedError(Refusal.BOMB)
                yield from collector.take()
        except expat.ExpatError:
            raise RefusedError(Refusal.DAMAGED) from None


class _Collector:
    def __init__(self, options: Options) -> None:
        self.finished = False  # Whether any element has ended since the last `take`.
        self._zone = options.zone
        self._found: list[Measure | Skip] = []
        self._open: list[Measure | Skip] = []  # Of the child of the root that is being read.
        self._depth = 0

    def take(self) -> list[Measure | Skip]:
        found, self._found, self.finished = self._found, [], False
        return found

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > _DEEPEST or len(self._open) > 1000:
            raise RefusedError(Refusal.BOMB)
        if tag in ("Record", "Workout"):
            try:
                self._open += self._record(attributes) if tag == "Record" else self._workout(attributes)
            except UnknownUnitError:
                self._open.append(Skip(Reason.BAD_UNIT, attributes.get("unit", "")))
            except _BadDateError:
                self._open.append(Skip(Reason.BAD_DATE, attributes.get("startDate", "")))
            except ValueError:
                self._open.append(Skip(Reason.BAD_NUMBER, attributes.get("value", "")))
        elif attributes.get("key") == "HKBloodGlucoseMealTime" and self._open:
            last, context = self._open[-1], _MEAL_TIMES.get(attributes.get("value", ""), "")
            self._open[-1] = last._replace(context=context) if isinstance(last, Measure) else last

    def end(self, tag: str) -> None:
        self._depth -= 1
        self.finished = True
        if self._depth == 1 and self._open:
            self._found += _joined(self._open) if tag == "Correlation" else self._open
            self._open = []

    def _record(self, record: dict[str, str]) -> list[Measure | Skip]:
        kind, value, source = record.get("type", ""), record.get("value", ""), record.get("sourceName", "")
        if metric := _METRICS.get(kind):
            amount = stored_amount(value, metric, _unit_for(metric, record.get("unit", "")))
            at = self._instant(record.get("startDate", ""))
            span = between(at, self._end(record), source) if metric in TALLIED else None
            return [Measure(metric, amount, at, span=span, fingerprint=0) if amount else Skip(Reason.NO_READING)]
        if value in _SLEEP:
            end = self._end(record)
            night = between(self._instant(record.get("startDate", "")), end, source)
            return [Measure(Metric(name), minutes_of(night), waking_day(end), span=night) for name in _SLEEP[value]]
        return [Skip(Reason.OTHER_KIND, _in_words(value if "SleepAnalysis" in kind else kind))]

    def _workout(self, workout: dict[str, str]) -> list[Measure | Skip]:
        at = self._instant(workout.get("startDate", ""))
        # A source of its own, since the same watch also logs these minutes one by one.
        span = between(at, self._end(workout), f"workout {workout.get('sourceName')}")
        unit = _unit_for(Metric.EXERCISE, workout.get("durationUnit", "min"))
        minutes = (
            stored_amount(workout["duration"], Metric.EXERCISE, unit) if "duration" in workout else minutes_of(span)
        )
        kind = squash(workout.get("workoutActivityType", "").removeprefix("HKWorkoutActivityType"))
        return [Measure(Metric.EXERCISE, minutes, at, context=heading_words("contexts").get(kind, ""), span=span)]

    def _end(self, record: dict[str, str]) -> datetime:
        return self._instant(record.get("endDate") or record.get("startDate", ""))

    def _instant(self, text: str) -> datetime:
        try:
            at = datetime.fromisoformat(text)
            return at.astimezone(self._zone) if at.tzinfo else at.replace(tzinfo=self._zone)
        except (OverflowError, ValueError):
            raise _BadDateError from None


class _BadDateError(ValueError):
    pass


@lru_cache(maxsize=500)
def _in_words(identifier: str) -> str:
    name = re.sub(r"^HK\w*?(?:Identifier|SleepAnalysis(?=\w))", "", identifier[:100])
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)


def _joined(found: list[Measure | Skip]) -> list[Measure | Skip]:
    halves = {one.metric: one for one in found if isinstance(one, Measure)}
    if halves.keys() != set(BLOOD_PRESSURE):
        return found
    return [halves[Metric.BP_SYSTOLIC]._replace(diastolic=halves[Metric.BP_DIASTOLIC].value)]
