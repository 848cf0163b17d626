import datetime
from dataclasses import dataclass
from uuid import UUID

from accounts.languages import active_language
from accounts.models import Person, Role, User
from accounts.selectors import access_row
from records.labs.models import LabReport, LabResult
from records.labs.reading.catalogue import catalogue


@dataclass(frozen=True)
class Result:
    """A confirmed result. Its value, unit and range are text, as the report gave them."""

    report_id: UUID
    date: datetime.date
    # The catalogue's key, or "" for a test that is not in it.
    test: str
    # In the active language, if the test is in the catalogue.
    name: str
    printed_name: str
    value: str
    unit: str
    range: str
    # A `LabResult.Flag`, or "".
    flag: str
    loinc: str


def results_of(person: Person, start: datetime.date | None = None, end: datetime.date | None = None) -> list[Result]:
    """Those sampled from `start` to `end`, both included: oldest first, and each report's in its own order."""
    rows = person.lab_results.select_related("report").defer("report__text", "report__draft")
    rows = rows.filter(report__date__range=(start or datetime.date.min, end or datetime.date.max))
    return [_result(row) for row in rows.order_by("report__date", "report__created_at", "position")]


def access_report(actor: User, id: UUID, *, role: Role) -> LabReport:  # noqa: A002
    return access_row(actor, LabReport, id, role=role)


def _result(row: LabResult) -> Result:
    assert row.report.date is not None
    test = catalogue().get(row.test)
    return Result(
        report_id=row.report_id,
        date=row.report.date,
        test=row.test,
        name=test.title[active_language()] if test else row.name,
        printed_name=row.name,
        value=row.value,
        unit=row.unit,
        range=row.range,
        flag=row.flag,
        loinc=test.loinc_in(row.unit) if test else "",
    )
