"""The model that HealthMate runs itself when the site has no provider."""

from dataclasses import dataclass

from django.apps import apps
from django.conf import settings
from django.dispatch import Signal

from inference.local.state import Record, State, read_record

__all__ = ["State", "Status", "starting_to_serve", "status", "wanted"]

# Sent with `endpoint` once the server answers and before users reach it: the time to warm its prompt cache.
starting_to_serve = Signal()


@dataclass(frozen=True)
class Status:
    state: str
    progress: float | None  # From 0 to 1, while downloading or building.
    detail: str


def wanted() -> bool:
    if settings.LOCAL_MODEL == "off" or settings.LLM_BASE_URL:
        return False
    # Looked up late, so that `AppConfig` modules can import the signal.
    return not apps.get_model("inference", "Connection").objects.filter(owner=None, is_active=True).exists()


def status() -> Status:
    record = (read_record() if wanted() else None) or Record(State.OFF)
    return Status(record.state, record.progress, record.detail)
