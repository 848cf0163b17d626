import uuid

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

from accounts.models import Person
from care.models.reminders import Reminder
from care.planning.wishes import MAX_HABIT_CHARS, Aim
from records.units import STORED_PLACES


class Plan(models.Model):
    """One small aim for some weeks. Its progress is never stored, so it follows every corrected reading."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    person = models.ForeignKey(Person, on_delete=models.CASCADE, related_name="plans")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    aim = models.CharField(max_length=10, choices=[(aim.value, aim.value) for aim in Aim])
    habit = models.CharField(max_length=MAX_HABIT_CHARS, blank=True)
    target = models.DecimalField(
        max_digits=10, decimal_places=STORED_PLACES, help_text="For a day, in the stored unit. For weight, kg to lose."
    )
    baseline = models.DecimalField(max_digits=10, decimal_places=STORED_PLACES, null=True)
    days_a_week = models.PositiveSmallIntegerField()
    start = models.DateField()
    until = models.DateField()
    ended_on = models.DateField(null=True, help_text="Set if it was ended early.")
    times = ArrayField(models.TimeField(), help_text="When to remind, should the plan be resumed.")
    reminder = models.OneToOneField(Reminder, null=True, on_delete=models.SET_NULL, related_name="plan")

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def is_active(self) -> bool:
        return self.ended_on is None and self.person.today() <= self.until


class Tick(models.Model):
    """The person's own word that they kept a plan on a day."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    plan = models.ForeignKey(Plan, on_delete=models.CASCADE, related_name="ticks", db_index=False)
    date = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["plan", "date"], name="one_tick_a_day")]

    def __str__(self) -> str:
        return str(self.pk)
