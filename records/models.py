import uuid
from datetime import datetime
from decimal import Decimal

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Person
from records.metrics import Metric
from records.units import STORED_PLACES

MAX_NOTE_CHARS = 1000


class Entry(models.Model):
    """Something that happened to a person at one moment."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    at = models.DateTimeField()
    # What the person's calendar and clock said. Moving to another zone does not move the past.
    date = models.DateField()
    time = models.TimeField()
    recorded_by = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    recorded_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def local_at(self) -> datetime:
        return datetime.combine(self.date, self.time)

    def place_at(self, at: datetime, *, person: Person) -> None:
        local = at.astimezone(person.zone)
        self.at, self.date, self.time = at, local.date(), local.time().replace(microsecond=0)


class Reading(Entry):
    """Written only by `services.readings` and by imports, which keep pairs, `ReadingDay` and the profile in step."""

    person = models.ForeignKey(Person, on_delete=models.CASCADE, related_name="readings", db_index=False)
    metric = models.CharField(max_length=30)
    value = models.DecimalField(max_digits=10, decimal_places=STORED_PLACES, help_text="In the stored unit.")
    context = models.CharField(max_length=20, blank=True)
    note = models.TextField(blank=True)
    # The two halves of a blood pressure point at each other, and are deleted together.
    partner = models.ForeignKey(
        "self", null=True, on_delete=models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    import_id = models.UUIDField(null=True, editable=False, help_text="The import that added it, if one did.")

    class Meta:
        indexes = [
            models.Index(fields=["person", "metric", "at"], name="reading_by_metric"),
            models.Index(fields=["person", "at"], name="reading_by_time"),
        ]

    @property
    def with_partner(self) -> list["Reading"]:
        """This reading alone, or a whole blood pressure, systolic first."""
        if self.partner is None:
            return [self]
        return [self, self.partner] if self.metric == Metric.BP_SYSTOLIC else [self.partner, self]

    @property
    def values(self) -> list[Decimal]:
        return [half.value for half in self.with_partner]


class ReadingDay(models.Model):
    """A day's readings of one kind, packed, so that a million of them load in milliseconds. See `series`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    person = models.ForeignKey(Person, on_delete=models.CASCADE, related_name="reading_days", db_index=False)
    metric = models.CharField(max_length=30)
    date = models.DateField()
    context = models.CharField(max_length=20, blank=True)
    packed = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["person", "metric", "date", "context"], name="reading_day_is_unique")
        ]

    def __str__(self) -> str:
        return str(self.pk)


class Meal(Entry):
    class Kind(models.TextChoices):
        BREAKFAST = "breakfast", _("Breakfast")
        LUNCH = "lunch", _("Lunch")
        DINNER = "dinner", _("Dinner")
        SNACK = "snack", _("Snack")

    person = models.ForeignKey(Person, on_delete=models.CASCADE, related_name="meals", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    food = models.CharField(max_length=MAX_NOTE_CHARS)

    class Meta:
        indexes = [models.Index(fields=["person", "at"], name="meal_by_time")]


class Target(models.Model):
    """The range that a person's doctor set. It takes the place of the guideline's band."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    person = models.ForeignKey(Person, on_delete=models.CASCADE, related_name="targets", db_index=False)
    metric = models.CharField(max_length=30)
    context = models.CharField(max_length=20, blank=True)
    low = models.DecimalField(max_digits=10, decimal_places=STORED_PLACES, null=True)
    high = models.DecimalField(max_digits=10, decimal_places=STORED_PLACES, null=True)
    recorded_by = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "metric", "context"], name="target_is_unique")]

    def __str__(self) -> str:
        return str(self.pk)
