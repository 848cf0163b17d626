"""A worker that includes this module runs Celery's beat in a thread, which saves the memory of a process."""

import logging
import os
import threading
from typing import Any

from celery.beat import Service
from celery.signals import worker_ready

from healthmate_site.celery import app
from healthmate_site.environment import run_dir

logger = logging.getLogger(__name__)


@worker_ready.connect
def _start_beat(**kwargs: Any) -> None:
    threading.Thread(target=_beat, name="beat", daemon=True).start()


def _beat() -> None:
    try:
        Service(app, schedule_filename=str(run_dir() / "beat-schedule")).start()
    except Exception:
        logger.exception("Beat stopped")
        os._exit(1)  # The supervisor restarts the worker, and beat with it.
