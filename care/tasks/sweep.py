from celery import shared_task

from care.services.sweep import sweep


@shared_task
def sweep_reminders_task() -> None:
    sweep()
