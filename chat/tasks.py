from celery import shared_task

from chat.services.turns import end_abandoned_turns


@shared_task
def end_abandoned_turns_task() -> None:
    end_abandoned_turns()
