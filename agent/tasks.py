"""Entry points for workers. They import late, so that only a process that runs turns loads LangGraph."""

import sys
from importlib import import_module
from typing import Any
from uuid import UUID

from celery import shared_task
from celery.signals import worker_init
from django.utils import timezone

from inference.endpoints import Endpoint


@shared_task
def run_turn_task(*, turn_id: UUID) -> None:
    from agent.runner import run_turn
    from agent.warming import wait_until_warm

    wait_until_warm()
    run_turn(turn_id=turn_id)


@shared_task
def tend_thread_task(*, thread_id: UUID) -> None:
    from agent.upkeep import tend_thread

    tend_thread(thread_id=thread_id)


@shared_task
def send_nudges_task() -> None:
    from agent.checkins.sweep import nudge_next_user

    while nudge_next_user(now=timezone.now()):
        pass


def warm_local_model(*, endpoint: Endpoint, **signal: Any) -> None:
    from agent.upkeep import warm_cache

    warm_cache(endpoint)


@worker_init.connect
def load_the_graph_before_the_first_turn(sender: Any, **signal: Any) -> None:
    if "turns" in sender.app.amqp.queues.consume_from:
        # Each thread that waits for the interpreter wakes at this interval, and a hundred may be waiting.
        sys.setswitchinterval(0.025)
        import_module("agent.runner")
        import_module("agent.warming").warm_turns()
        import_module("inference.embeddings").keep_loaded()
