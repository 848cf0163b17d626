from uuid import UUID

from celery import shared_task

from care.services.carer_alerts import alert_carers


@shared_task
def alert_carers_task(*, person_id: UUID | None = None) -> None:
    alert_carers(person_id=person_id)
