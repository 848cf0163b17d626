import uuid
from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone as clock


class Person(models.Model):
    """Whom a health record concerns, with their profile. They need not have an account."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.CASCADE, related_name="person"
    )

    name = models.CharField(max_length=60, blank=True)
    tone = models.CharField(max_length=20, default="warm")  # warm, plain, cheerful, formal
    birth_date = models.DateField(null=True, blank=True)
    sex = models.CharField(max_length=10, blank=True)  # female, male, other
    height_cm = models.DecimalField(max_digits=7, decimal_places=4, null=True, blank=True)
    weight_kg = models.DecimalField(max_digits=7, decimal_places=4, null=True, blank=True)
    conditions = ArrayField(models.CharField(max_length=200), default=list, blank=True)
    allergies = ArrayField(models.CharField(max_length=200), default=list, blank=True)
    medicines = ArrayField(models.CharField(max_length=200), default=list, blank=True)
    goals = ArrayField(models.CharField(max_length=200), default=list, blank=True)
    diet = models.CharField(max_length=500, blank=True)
    exercise = models.CharField(max_length=500, blank=True)
    sleep = models.CharField(max_length=500, blank=True)
    smoking = models.CharField(max_length=500, blank=True)
    drinking = models.CharField(max_length=500, blank=True)

    language = models.CharField(max_length=2, default="en")  # en, zh
    timezone = models.CharField(max_length=64, default="UTC")
    country = models.CharField(max_length=2, blank=True)  # ISO 3166
    weight_unit = models.CharField(max_length=10, default="kg")  # kg, lb, jin, st
    height_unit = models.CharField(max_length=10, default="cm")  # cm, in
    glucose_unit = models.CharField(max_length=10, default="mmol/L")  # mmol/L, mg/dL
    temperature_unit = models.CharField(max_length=10, default="C")  # C, F
    water_unit = models.CharField(max_length=10, default="ml")  # ml, floz

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def now(self) -> datetime:
        return clock.now().astimezone(self.zone)

    def today(self) -> date:
        return self.now().date()

    @property
    def age(self) -> int | None:
        if self.birth_date is None:
            return None
        born, today = self.birth_date, self.today()
        return today.year - born.year - ((today.month, today.day) < (born.month, born.day))

    @property
    def bmi(self) -> float | None:
        if not self.height_cm or not self.weight_kg:
            return None
        return round(float(self.weight_kg) / (float(self.height_cm) / 100) ** 2, 1)
