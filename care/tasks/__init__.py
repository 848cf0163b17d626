"""Celery finds the tasks of the modules imported here."""

from care.tasks import deliveries, sweep

__all__ = ["deliveries", "sweep"]
