"""The worker's side: one transaction for each import, so that whatever stops it leaves nothing behind."""

import logging
from collections.abc import Iterator

from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.languages import speaking
from records.display import units_of
from records.imports import wording
from records.imports.formats import ARCHIVE_KINDS, Counts
from records.imports.models import Import
from records.imports.parsing.files import opened_zip, read_upload
from records.imports.parsing.results import AmbiguousError, Measure, Options, RefusedError, Skip
from records.imports.parsing.sources import Source
from records.imports.progress import Progress
from records.imports.services.bulk import add_readings
from records.imports.services.counting import count_by_metric
from records.imports.services.jobs import end_import
from records.imports.services.totals import add_totals, days_tallied
from records.imports.skips import Skips
from records.services.readings import lock_readings, refresh_days

logger = logging.getLogger(__name__)

_Status = Import.Status
_WORTH_ANALYSING = 2000


def run_queued() -> None:
    while job := _claim_next():
        with speaking(job.reader):
            _run(job)


def _claim_next() -> Import | None:
    waiting = Import.objects.filter(status=_Status.QUEUED).exclude(person__imports__status=_Status.RUNNING)
    for job in waiting.order_by("created_at"):
        try:
            with transaction.atomic():
                queued = Import.objects.filter(pk=job.pk, status=_Status.QUEUED)
                if queued.update(status=_Status.RUNNING, started_at=timezone.now()):
                    return Import.objects.get(pk=job.pk)
        except IntegrityError:  # Another worker has just taken one of the same person's.
            continue
    return None


@transaction.atomic
def _run(job: Import) -> None:
    if not Import.objects.select_for_update(no_key=True).filter(pk=job.pk, status=_Status.RUNNING).exists():
        return
    skips = Skips()
    try:
        with transaction.atomic():
            _import(job, skips)
    except AmbiguousError as doubt:
        job.status, job.question = _Status.NEEDS_INPUT, wording.question(doubt)
        job.detail = job.question["text"]
        job.save()
    except RefusedError as error:
        end_import(job, _Status.FAILED, wording.refusal(error.refusal))
    except ValidationError as error:
        end_import(job, _Status.FAILED, " ".join(error.messages))
    except Exception:  # Whatever went wrong, the person must hear of it.
        logger.exception("Import %s failed.", job.pk)
        end_import(job, _Status.FAILED, _("This file could not be read, and nothing was saved."))
    else:
        end_import(job, _Status.DONE, wording.summary(job))


def _import(job: Import, skips: Skips) -> None:
    person, progress = job.person, Progress(job)
    options = Options(zone=person.zone, today=person.today(), units=units_of(person), answers=job.answers)
    source = Source(job.name, progress.open_upload, options)
    counts = _restore(job, source) or _read(job, source, skips)
    if not counts.added and not counts.duplicates:
        job.skipped, job.reasons = counts.skipped, skips.as_json()
        raise ValidationError(wording.nothing_found(job.reasons))
    days = count_by_metric(job)
    if counts.added > _WORTH_ANALYSING:
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE (SKIP_LOCKED) records_reading")
    # Nobody sees the new rows yet, so only the packing needs the lock. Their keys are checked now, not under it.
    connection.check_constraints()
    lock_readings(person)
    refresh_days(person=person, days=days)
    job.added, job.duplicates, job.skipped, job.reasons = (
        counts.added,
        counts.duplicates,
        counts.skipped,
        skips.as_json(),
    )


def _restore(job: Import, source: Source) -> Counts | None:
    with opened_zip(source) as archive:
        for name, kind in ARCHIVE_KINDS.items():
            if archive and kind.claims(archive):
                job.archive = name
                return kind.restore(archive, job)
    return None


def _read(job: Import, source: Source, skips: Skips) -> Counts:
    def measures() -> Iterator[Measure]:
        for found in read_upload(source):
            if isinstance(found, Skip):
                skips.add(found)
            else:
                yield found

    counts = add_readings(job=job, readings=measures(), on_skip=skips.add) + add_totals(job, days_tallied(job))
    return Counts(counts.added, counts.duplicates, skips.total)
