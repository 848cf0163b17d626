"""Celery finds the tasks of the modules imported here."""

from care.tasks import carer_alerts, deliveries, sweep

__all__ = ["carer_alerts", "deliveries", "sweep"]
