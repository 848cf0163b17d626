"""What `agent.checkins` stores: when HealthMate may speak first, and when it did."""

import uuid
from datetime import datetime, time, timedelta

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone

from care.models.notifications import Notification
from chat.models import Thread

MOST_NUDGES_A_DAY = 5


def after_settling_in() -> datetime:
    return timezone.now() + timedelta(hours=12)


class NudgeSettings(models.Model):
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, primary_key=True, on_delete=models.CASCADE, related_name="nudge_settings"
    )
    morning = models.BooleanField(default=True)
    stand_up = models.BooleanField(default=False)
    lunch = models.BooleanField(default=False)
    bedtime = models.BooleanField(default=False)
    concern = models.BooleanField(default=True)
    drift = models.BooleanField(default=True)
    quiet_from = models.TimeField(default=time(22))
    quiet_until = models.TimeField(default=time(7))
    daily_cap = models.PositiveSmallIntegerField(default=4, validators=[MaxValueValidator(MOST_NUDGES_A_DAY)])
    starts_at = models.DateTimeField(
        default=after_settling_in, help_text="Nothing is sent before this, and nothing older counts as ignored."
    )
    due_at = models.DateTimeField(default=after_settling_in, null=True, db_index=True)

    class Meta:
        verbose_name_plural = "nudge settings"

    def __str__(self) -> str:
        return str(self.pk)


class Nudge(models.Model):
    class Kind(models.TextChoices):
        """Each has a switch of the same name."""

        MORNING = "morning"
        STAND_UP = "stand_up"
        LUNCH = "lunch"
        BEDTIME = "bedtime"
        CONCERN = "concern"
        DRIFT = "drift"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="nudges", db_index=False)
    date = models.DateField()
    slot = models.CharField(max_length=20)
    kind = models.CharField(max_length=10, choices=Kind)
    about = models.CharField(max_length=40, blank=True, help_text="The metric that drifted, or a concern's memory.")
    at = models.DateTimeField()
    notification = models.OneToOneField(Notification, null=True, on_delete=models.SET_NULL, related_name="nudge")
    thread = models.OneToOneField(Thread, null=True, on_delete=models.SET_NULL, related_name="nudge")
    opened_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "date", "slot"], name="one_nudge_per_slot")]

    def __str__(self) -> str:
        return str(self.pk)
