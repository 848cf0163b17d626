from uuid import UUID

from celery import shared_task


@shared_task
def read_report_task(*, report_id: UUID) -> None:
    # Imported here because services.py imports this module.
    from records.labs.services import read_report

    read_report(report_id=report_id)


@shared_task
def expire_drafts_task() -> None:
    from records.labs.services import expire_drafts

    expire_drafts()
