"""A clock that tests can set."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone


class Clock:
    """Stands still between calls. It starts on a Wednesday morning."""

    def __init__(self):
        self.set("2027-03-10 06:00")

    def set(self, utc):
        self.now = datetime.fromisoformat(utc).replace(tzinfo=UTC)

    def sweep_at(self, utc):
        from care.services.sweep import sweep

        self.set(utc)
        sweep()

    def run_until(self, utc, *, step_minutes=30):
        while self.now < datetime.fromisoformat(utc).replace(tzinfo=UTC):
            self.sweep_at((self.now + timedelta(minutes=step_minutes)).isoformat())


@pytest.fixture
def wall_clock(monkeypatch):
    clock = Clock()

    class Standing(datetime):
        @classmethod
        def now(cls, tz=None):
            clock.now += timedelta(microseconds=1)  # Keeps rows in the order in which they were made.
            return clock.now

    monkeypatch.setattr(timezone, "datetime", Standing)
    return clock
