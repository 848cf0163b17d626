"""An import's life outside the worker: upload, answer, undo, and the end of one that was abandoned."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.languages import speaking
from accounts.models import Person, User
from accounts.services.audit import audit
from records.imports import wording
from records.imports.formats import ARCHIVE_KINDS
from records.imports.models import Import
from records.imports.parsing.headings import MEASURES
from records.imports.parsing.results import Doubt
from records.imports.services.counting import count_by_metric
from records.imports.services.repeats import hand_over
from records.imports.services.totals import days_tallied, weigh_again
from records.imports.tasks import run_imports_task
from records.metrics import BLOOD_PRESSURE
from records.services.readings import lock_readings, refresh_days

MAX_UPLOAD_BYTES = 4 * 2**30
MAX_WAITING = 20
QUESTIONS_WAIT = timedelta(days=7)

_Status = Import.Status
# Between claiming an import and locking its row.
_TIME_TO_LOCK = timedelta(seconds=20)


def start_import(*, actor: User, person: Person, upload: UploadedFile) -> Import:
    if person.imports.filter(status=_Status.QUEUED).count() >= MAX_WAITING:
        raise ValidationError(_("Other files are still waiting. Please try again when they have been read."))
    # Each question keeps a file, so only the newest stay open.
    for old in person.imports.filter(status=_Status.NEEDS_INPUT).order_by("-created_at")[MAX_WAITING:]:
        _give_up(old)
    job = Import.objects.create(person=person, actor=actor, name=(upload.name or "").replace("\0", ""), file=upload)
    audit(actor=actor, person=person, action="import.start", job=str(job.pk))
    transaction.on_commit(run_imports_task.delay, robust=True)
    return job


@transaction.atomic
def answer_import(*, job: Import, answers: Mapping[str, str]) -> Import:
    job = _locked(job, _Status.NEEDS_INPUT)
    question: dict[str, Any] = job.question or {}
    for field in question["fields"]:
        if answers.get(field["name"]) not in [option["value"] for option in field["options"]]:
            raise ValidationError({f"answers.{field['name']}": _("Please choose one of the options.")})
        job.answers[field["name"]] = answers[field["name"]]
    chosen = {answers[field["name"]] for field in question["fields"]}
    # Reading the file so would fail, and delete it.
    if question["kind"] == Doubt.COLUMNS and ("date" not in chosen or chosen.isdisjoint(MEASURES)):
        raise ValidationError(_("Please choose a column for the date, and at least one for readings."))
    job.status, job.question, job.detail = _Status.QUEUED, None, ""
    job.save()
    transaction.on_commit(run_imports_task.delay, robust=True)
    return job


@transaction.atomic
def undo_import(*, actor: User, job: Import) -> Import:
    """Removes what it added, edited since or not, unless a later import holds it too. One that waits is called off."""
    job = _locked(job, _Status.DONE, _Status.NEEDS_INPUT, _Status.QUEUED, _Status.UNDONE)
    if job.status == _Status.DONE:
        # An export brings chats and memories too, which are no carer's to remove.
        if job.archive and actor != job.actor:
            raise PermissionDenied(_("Only the person who restored this export can undo it."))
        _remove_what_it_added(job)
        audit(actor=actor, person=job.person, action="import.undo", job=str(job.pk))
    end_import(job, _Status.UNDONE, "")
    return job


def _remove_what_it_added(job: Import) -> None:
    person = job.person
    lock_readings(person)
    if person.imports.filter(status=_Status.RUNNING).exists():
        raise ValidationError(_("Another file is being read. Please try again when it is done."))
    if job.archive:
        ARCHIVE_KINDS[job.archive].undo(job)
    later = list(person.imports.filter(status=_Status.DONE, started_at__gt=job.started_at).order_by("started_at"))
    held = [person.readings.filter(import_id=heir.pk).count() for heir in later]
    for heir in later:
        hand_over(job, heir)
    added, tallied = person.readings.filter(import_id=job.pk), days_tallied(job)
    days = set(added.values_list("metric", "date").distinct())
    # A half that came alone may have been joined by one that was typed.
    typed = person.readings.filter(metric__in=BLOOD_PRESSURE, import_id=None)
    typed.filter(partner__import_id=job.pk).update(partner=None)
    added.delete()
    job.tallies.all().delete()
    job.repeats.all().delete()
    weigh_again(person, later, tallied)
    refresh_days(person=person, days=days | tallied)
    for heir, before in zip(later, held, strict=True):
        if gained := person.readings.filter(import_id=heir.pk).count() - before:
            _credit(heir, gained)


def _credit(heir: Import, gained: int) -> None:
    heir.added, heir.duplicates = heir.added + gained, max(heir.duplicates - gained, 0)
    count_by_metric(heir)
    with speaking(heir.reader):
        heir.detail = wording.summary(heir)
    heir.save(update_fields=["added", "duplicates", "metrics", "detail"])


def _locked(job: Import, *statuses: Import.Status) -> Import:
    if fresh := Import.objects.select_for_update(skip_locked=True).filter(pk=job.pk, status__in=statuses).first():
        return fresh
    raise ValidationError(_("That is not possible for this import now. Please reload the page."))


def end_import(job: Import, status: Import.Status, detail: str) -> None:
    storage, name = job.file.storage, job.file.name
    job.status, job.detail, job.question, job.file = status, detail, None, ""
    job.save()
    if name:
        transaction.on_commit(lambda: storage.delete(name), robust=True)


def end_abandoned(imports: QuerySet[Import]) -> None:
    """A worker locks its import's row until it commits, so a running one that can be locked has lost its worker."""
    now = timezone.now()
    abandoned = imports.filter(
        Q(status=_Status.RUNNING, started_at__lt=now - _TIME_TO_LOCK)
        | Q(status=_Status.NEEDS_INPUT, started_at__lt=now - QUESTIONS_WAIT)
    )
    with transaction.atomic():
        for job in abandoned.select_for_update(skip_locked=True):
            _give_up(job)


def _give_up(job: Import) -> None:
    with speaking(job.reader):
        if job.status == _Status.RUNNING:
            end_import(job, _Status.FAILED, _("The import was interrupted, and nothing was saved. Please try again."))
        else:
            end_import(job, _Status.FAILED, _("The question was not answered, so the file was deleted."))
