import datetime
import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError
from rest_framework.exceptions import Throttled

from accounts.models import Person
from chat.errors import Conflict
from records.labs.limits import DRAFT_LIFE, MAX_BEING_READ, MAX_ROWS
from records.labs.models import LabPage, LabReport, LabResult
from records.labs.reading.catalogue import match_test
from records.labs.reading.reports import Report, read_text
from records.labs.reading.rows import Row
from records.labs.reading.units import plain, tidy_unit
from records.labs.reading.values import flag_for, with_points
from records.labs.scanning.isolation import UnreadableError, scan
from records.labs.tasks import read_report_task

# Longer than a full queue takes, so a report that is still being read then has lost its worker.
_GIVE_UP_AFTER = datetime.timedelta(hours=1)


def submit_text(*, person: Person, text: str) -> LabReport:
    """Text is read at once: it takes milliseconds."""
    report = LabReport(person=person, text=text)
    _fill_draft(report, read_text(text))
    report.save()
    return report


def submit_file(*, person: Person, file: "File[bytes]") -> LabReport:
    if person.lab_reports.filter(state=LabReport.State.READING).count() >= MAX_BEING_READ:
        raise Throttled(detail=_("Several reports are still being read. Please add this one when they are done."))
    report = LabReport(person=person)
    # The file's own name often holds the patient's.
    report.upload.save(uuid4().hex, file)
    transaction.on_commit(lambda: _hand_to_worker(report))
    return report


def read_report(*, report_id: UUID) -> None:
    """Safe to repeat, and to outlive the report."""
    waiting = LabReport.objects.filter(pk=report_id, state=LabReport.State.READING)
    if (report := waiting.first()) is None:
        return
    with TemporaryDirectory() as name:
        folder = Path(name)
        with report.upload.open("rb") as stored, (folder / "upload").open("wb") as copy:
            shutil.copyfileobj(stored, copy)
        try:
            found = scan(folder / "upload", pages_into=folder)
        except UnreadableError as error:
            _fail(report, error.problem)
            return
        with transaction.atomic():
            if waiting.select_for_update().first() is None:
                return
            for number, picture in enumerate(sorted(folder.glob("*.jpg")), start=1):
                image = ContentFile(picture.read_bytes(), name=f"{uuid4().hex}.jpg")
                LabPage.objects.create(report=report, number=number, image=image)
            _fill_draft(report, found)
            report.upload.delete()


@transaction.atomic
def confirm_report(*, report: LabReport, date: datetime.date, rows: Sequence[Row]) -> LabReport:
    """Makes these rows the report's results, in place of any that it had. A row with no flag gets its range's."""
    ready = (LabReport.State.DRAFT, LabReport.State.CONFIRMED)
    if not LabReport.objects.select_for_update().filter(pk=report.pk, state__in=ready).first():
        raise Conflict(_("This report is not ready to be saved."))
    if date > report.person.today():
        raise ValidationError({"date": _("The date of the sample cannot be in the future.")})
    results = [_result(report, position, row) for position, row in enumerate(rows)]
    _refuse_repeat(report, date, results)
    report.results.all().delete()
    LabResult.objects.bulk_create(results)
    report.state, report.date, report.draft = LabReport.State.CONFIRMED, date, {}
    report.save(update_fields=["state", "date", "draft"])
    return report


@transaction.atomic
def delete_report(*, report: LabReport) -> None:
    # Waits for a worker that is storing its pages, so that those go too.
    if locked := LabReport.objects.select_for_update().filter(pk=report.pk).first():
        locked.delete()


def expire_drafts() -> None:
    now = timezone.now()
    for report in LabReport.objects.exclude(state=LabReport.State.CONFIRMED).filter(
        created_at__lt=now - _GIVE_UP_AFTER
    ):
        if report.created_at < now - DRAFT_LIFE:
            LabReport.objects.filter(pk=report.pk, state=report.state).delete()
        elif report.state == LabReport.State.READING:
            _fail(report, "interrupted")


def _hand_to_worker(report: LabReport) -> None:
    try:
        read_report_task.delay(report_id=report.pk)
    except (BrokerError, RedisError):
        _fail(report, "interrupted")


def _fail(report: LabReport, problem: str) -> None:
    waiting = LabReport.objects.filter(pk=report.pk, state=LabReport.State.READING)
    if waiting.update(state=LabReport.State.FAILED, problem=problem, upload=""):
        report.upload.delete(save=False)


def _fill_draft(report: LabReport, found: Report) -> None:
    dates = [date for date in found.dates if date <= report.person.today()]
    report.state = LabReport.State.DRAFT
    report.date = dates[0] if len(dates) == 1 else None
    report.draft = {
        "rows": [asdict(row) for row in found.rows[:MAX_ROWS]],
        "rows_left_out": len(found.rows[MAX_ROWS:]),
        "possible_dates": [] if report.date else [date.isoformat() for date in dates],
    }


def _result(report: LabReport, position: int, row: Row) -> LabResult:
    value, unit = with_points(plain(row.value), comma_is_decimal=True), tidy_unit(row.unit)
    test = match_test(row.name, unit)
    result = LabResult(person=report.person, report=report, position=position, name=row.name, value=value, unit=unit)
    result.test, result.range = test.key if test else "", row.range
    result.flag = row.flag or flag_for(value, row.range)
    result.clean_fields(exclude=["person", "report"])
    return result


def _refuse_repeat(report: LabReport, date: datetime.date, results: list[LabResult]) -> None:
    saved = report.person.lab_results.filter(report__date=date).exclude(report=report)
    known = {(result.test or result.name, result.value) for result in saved}
    if all((result.test or result.name, result.value) in known for result in results):
        raise Conflict(_("These results are already saved for that day."))
