from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import PERSON_PARAMETER
from records.api.base import RecordApi
from records.api.fields import NameField, ReadingQuery
from records.charts import chart_of
from records.display import name_of, shown_unit, unit_name
from records.figures import figure_of, selections_kept_apart
from records.metrics import Metric
from records.statistics import Stat
from records.subjects import PRESSURE, SUBJECTS, contexts_of, metrics_of
from records.units import from_stored, units_for


class _ChartQuery(ReadingQuery):
    metric = NameField([*Metric, PRESSURE])


class _StatQuery(_ChartQuery):
    metric = NameField(Metric)
    stat = NameField(Stat)


class StatApi(RecordApi):
    @extend_schema(parameters=[PERSON_PARAMETER, _StatQuery], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """A figure in stored units: `metric`, `stat`, `value` (null with no data), `unit`, `from`, `to` and `count`.

        Where glucose of several contexts is blended, `by_context` holds the same figure for each.
        """
        query, person = self.read(_StatQuery, request.query_params), self.person
        metric, stat, selection = Metric(query["metric"]), Stat(query["stat"]), query["selection"]
        whole, *apart = (
            figure_of(person=person, metric=metric, stat=stat, selection=one).as_json(person)
            for one in [selection, *selections_kept_apart(person=person, metric=metric, selection=selection)]
        )
        return Response(whole | {"by_context": apart})


class ChartApi(RecordApi):
    @extend_schema(parameters=[PERSON_PARAMETER, _ChartQuery], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """`series` of `points` in the person's units, each with its `band`. A long range has a coarser `bucket`."""
        query = self.read(_ChartQuery, request.query_params)
        return Response(chart_of(person=self.person, subject=query["metric"], selection=query["selection"]))


class MetricListApi(RecordApi):
    @extend_schema(parameters=[PERSON_PARAMETER], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """What can be recorded, with the names, units and contexts that a form needs."""
        return Response({"results": [self._describe(subject) for subject in SUBJECTS], "next": None})

    def _describe(self, subject: str) -> dict[str, Any]:
        metrics = metrics_of(subject)
        unit = shown_unit(metrics[0], self.person)
        return {
            "metric": subject,
            "label": name_of(subject),
            "unit": unit,
            "unit_label": unit_name(unit),
            "units": [{"unit": one, "label": unit_name(one)} for one in units_for(metrics[0].unit)],
            "adds_up": metrics[0].adds_up,
            "contexts": [{"context": one, "label": name_of(one)} for one in contexts_of(metrics[0])],
            "fields": [
                {
                    "metric": metric,
                    "label": name_of(metric),
                    "lowest": from_stored(metric.lowest, unit),
                    "highest": from_stored(metric.highest, unit),
                }
                for metric in metrics
            ],
        }
