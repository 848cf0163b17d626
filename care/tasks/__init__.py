"""Celery finds the tasks of the modules imported here."""

from care.tasks import deliveries, sweep, sweep

__all__ = ["deliveries", "sweep", "sweep"]
