"""What an import says that it added."""

from datetime import date
from itertools import groupby

from django.db.models import Count

from records.imports.models import Import
from records.metrics import Metric

_PLACES = {str(metric): place for place, metric in enumerate(Metric)}


def count_by_metric(job: Import) -> set[tuple[str, date]]:
    """Notes on the job what it added, and gives the days that it touched."""
    rows = job.person.readings.filter(import_id=job.pk).values_list("metric", "date").annotate(count=Count("*"))
    days = sorted(rows, key=lambda row: (_PLACES[row[0]], row[1]))
    job.metrics = []
    for metric, group in groupby(days, key=lambda row: row[0]):
        _names, dates, counts = zip(*group, strict=True)
        job.metrics.append({"metric": metric, "count": sum(counts), "from": str(dates[0]), "to": str(dates[-1])})
    return {(metric, day) for metric, day, _count in days}
