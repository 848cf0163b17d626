import threading

from celery import shared_task

# The worker's other threads stay free for memories and the journal.
_importers = threading.Semaphore(3)


@shared_task
def run_imports_task() -> None:
    """Runs whatever is queued. Beat calls it too, for imports whose message or worker was lost."""
    # Imported here because the services import this module, and the parsers are slow to load.
    from records.imports.models import Import
    from records.imports.services.jobs import end_abandoned

    unfinished = Import.objects.exclude(file="")
    if not unfinished.exists():
        return
    from records.imports.services.running import run_queued

    end_abandoned(unfinished)
    if _importers.acquire(blocking=False):
        try:
            run_queued()
        finally:
            _importers.release()
