import threading

from celery import shared_task

from care.services.deliveries import claim_batch, send_batch

# Half of the `alerts` worker's threads, so that slow providers can never hold up the sweep of reminders.
_senders = threading.BoundedSemaphore(8)


@shared_task(expires=30)
def send_due_task() -> None:
    """Sends until nothing is due. On finding work it calls for one more sender, so a burst soon has them all."""
    if not _senders.acquire(blocking=False):
        return
    try:
        if batch := claim_batch():
            send_due_task.delay()
        while batch:
            send_batch(batch=batch)
            batch = claim_batch()
    finally:
        _senders.release()
