import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "healthmate_site.settings")
# `healthmate serve` has run the checks already, and they would load every view into each worker.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("healthmate")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()
