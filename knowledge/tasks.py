import logging
import threading
import time

from celery import shared_task
from django.conf import settings

from knowledge.library.entries import RefusedError

logger = logging.getLogger(__name__)

_SHIFT_S = 60
# Indexing a large file must not take all of the worker's threads.
_embedding = threading.Lock()


@shared_task
def fill_search_task(*, key: str) -> None:
    from knowledge.web.cache import fill

    fill(key=key)


@shared_task
def tend_search_cache_task() -> None:
    from knowledge.web.cache import tend_cache

    tend_cache()


@shared_task
def embed_library_task() -> None:
    from knowledge.library.storing import embed_a_batch

    if _embedding.acquire(blocking=False):
        try:
            deadline = time.monotonic() + _SHIFT_S
            while time.monotonic() < deadline and embed_a_batch():
                pass
        finally:
            _embedding.release()


@shared_task
def update_library_task() -> None:
    from knowledge.library.updating import update_from_medlineplus

    try:
        if settings.OUTBOUND:
            update_from_medlineplus()
    except RefusedError as error:
        logger.warning("The library was not updated. %s", error)
