"""Celery finds the tasks of the modules imported here."""
