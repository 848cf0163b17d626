"""The report's table of figures and its charts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.models import Person
from archives.report.outline import Column, Section, full_date
from language.clock import DayPart
from language.periods import Period
from records.bands import Band, Bands
from records.charts import chart_of
from records.display import amount_text, limits_of, listed, name_of, shown_unit, unit_name
from records.series import Selection, Series, as_stored, contexts_to_keep_apart, load_series
from records.statistics import Stat, passing, statistic
from records.subjects import PRESSURE, SUBJECTS, metrics_of
from records.units import Unit

_FIRST = (PRESSURE, "glucose", "weight", "heart_rate", "resting_heart_rate", "spo2", "temperature", "pain", "sleep")
# Height is in the heading.
_IN_ORDER = [name for name in dict.fromkeys([*_FIRST, "steps", "exercise", "mood", *SUBJECTS]) if name != "height"]
_MOST_CHARTS = 4
_MOST_POINTS = 120
# These are written in two parts, as in "6 h 30 min", so the unit cannot be said once for several values.
_IN_TWO_PARTS = (Unit.MINUTE, Unit.STONE, Unit.INCH)


@dataclass(frozen=True)
class _Measure:
    """One row of the table. Blood pressure has two series, and everything else one."""

    subject: str
    label: str
    series: Sequence[Series]
    bands: Sequence[Band | None]
    unit: Unit

    def text(self, values: Sequence[Decimal]) -> str:
        return amount_text(self.series[0].metric, values, self.unit)

    def figures(self, stat: Stat) -> list[Decimal]:
        return [statistic(series, stat) or Decimal(0) for series in self.series]

    @property
    def suffix(self) -> str:
        suffix = f" {unit_name(self.unit)}"
        return suffix if self.unit not in _IN_TWO_PARTS and self.text([Decimal(1)]).endswith(suffix) else ""

    def bare(self, value: Decimal) -> str:
        return self.text([value]).removesuffix(self.suffix)


def reading_sections(*, person: Person, period: Period) -> list[Section]:
    bands = Bands(person)
    measures = [measure for subject in _IN_ORDER for measure in _measures(person, subject, period, bands)]
    if not measures:
        return [Section(title=pgettext("report", "Readings"), weight=1, note=_("None recorded in this period."))]
    sources = dict.fromkeys(band.source for measure in measures for band in measure.bands if band)
    table = Section(
        title=pgettext("report", "Readings"),
        weight=3,
        columns=[
            Column(pgettext("report", "Measurement"), 21, bold=True),
            Column(pgettext("report", "Count"), 9),
            Column(pgettext("report", "Average"), 15, bold=True),
            Column(_("Lowest to highest"), 21),
            Column(pgettext("report", "Latest"), 25),
            Column(pgettext("report", "Outside the range"), 20),
        ],
        rows=[_row(measure) for measure in measures],
        names=[measure.label for measure in measures],
        note=_("Ranges: %(sources)s") % {"sources": "; ".join(sources)} if sources else "",
    )
    drawable = list(dict.fromkeys(measure.subject for measure in measures if len(measure.series[0]) > 1))
    charts = [
        chart_of(person=person, subject=subject, selection=Selection(period=period), max_points=_MOST_POINTS)
        for subject in drawable[:_MOST_CHARTS]
    ]
    return [table, Section(title=pgettext("report", "Charts"), weight=3.5, charts=charts)] if charts else [table]


def _measures(person: Person, subject: str, period: Period, bands: Bands) -> Iterator[_Measure]:
    metrics, whole = metrics_of(subject), Selection(period=period)
    contexts = contexts_to_keep_apart(person=person, metric=metrics[0], selection=whole)
    selections = [Selection(period=period, context=context) for context in contexts] or [whole]
    if subject == PRESSURE:
        selections += [Selection(period=period, part=part) for part in (DayPart.MORNING, DayPart.EVENING)]
    for selection in selections:
        loaded = [load_series(person=person, metric=metric, selection=selection).samples() for metric in metrics]
        if not (series := [half for half in loaded if len(half)]):
            continue
        name = name_of(subject if len(series) == len(metrics) else series[0].metric, selection.context)
        limits = limits_of(selection) if len(selections) > 1 else []
        label = f"– {limits[0]}" if selection.part else listed([name, *limits])
        its_bands = [bands.of(half.metric, selection.context) for half in series]
        yield _Measure(subject, label, series, its_bands, shown_unit(metrics[0], person))


def _row(measure: _Measure) -> list[str]:
    first, count = measure.series[0], len(measure.series[0])
    spans = zip(measure.figures(Stat.MIN), measure.figures(Stat.MAX), strict=True)
    span = "/".join(f"{measure.bare(low)}–{measure.bare(high)}" for low, high in spans) + measure.suffix
    latest = measure.text([as_stored(series.values[-1]) for series in measure.series])
    return [
        measure.label,
        ngettext("%(count)d day", "%(count)d days", count) % {"count": count} if first.metric.adds_up else f"{count:,}",
        measure.text(measure.figures(Stat.MEAN)),
        span if count > 1 else "–",
        f"{latest}, {full_date(date.fromordinal(first.days[-1]))}",
        ", ".join(_outside(measure)) or (pgettext("readings outside the range", "None") if any(measure.bands) else "–"),
    ]


def _outside(measure: _Measure) -> Iterator[str]:
    """Such as "≥135: 31%". A rare low must not round to nothing."""
    for series, band in zip(measure.series, measure.bands, strict=True):
        for comparison, limit in ((">" if band.includes_high else ">=", band.high), ("<", band.low)) if band else ():
            if limit is not None and (percent := 100 * len(passing(series, comparison, limit)) / len(series)):
                share = f"{percent:.0f}" if percent >= 1 else f"{Decimal(f'{percent:.1g}'):f}"
                yield f"{comparison.replace('>=', '≥')}{measure.bare(limit)}:\u00a0{share}%"
