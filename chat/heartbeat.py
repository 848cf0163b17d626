"""Tells the sweep which turns still have a worker. One thread beats for all the turns of a process."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from uuid import UUID

from django.db import Error, connection
from django.utils import timezone

from chat.limits import HEARTBEAT_EVERY
from chat.models import Turn

logger = logging.getLogger(__name__)
_running: set[UUID] = set()


@contextmanager
def heartbeat(turn_id: UUID) -> Iterator[None]:
    _start_beating()
    _running.add(turn_id)
    try:
        yield
    finally:
        _running.discard(turn_id)


@cache
def _start_beating() -> None:
    threading.Thread(target=_beat_forever, name="turn-heartbeat", daemon=True).start()


def _beat_forever() -> None:
    while True:
        time.sleep(HEARTBEAT_EVERY.total_seconds())
        if turn_ids := _running.copy():
            try:
                Turn.objects.filter(pk__in=turn_ids).update(heartbeat_at=timezone.now())
            except Error:
                logger.warning("The heartbeat could not reach the database.")
            finally:
                connection.close()
