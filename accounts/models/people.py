import uuid
from datetime import date, datetime, timedelta
from enum import Enum
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone as clock
from django.utils.translation import gettext_lazy as _

from accounts.places import find_country, find_zone

_HEIGHT_CM = (40, 272)
_WEIGHT_KG = (2, 650)
_OLDEST_YEARS = 125
_MOST_ITEMS = 100
_BAD_HEIGHT = _("Give a height in centimetres, from 40 to 272.")
_BAD_WEIGHT = _("Give a weight in kilograms, from 2 to 650.")


class Role(Enum):
    """What a user may do with a person's record."""

    VIEW = "view"
    MANAGE = "manage"


def validate_birth_date(born: date) -> None:
    # Somewhere it is already 14 hours later than in UTC.
    today = (clock.now() + timedelta(hours=14)).date()
    if born > today:
        raise ValidationError(_("A date of birth cannot be in the future."), code="future")
    if today.year - born.year > _OLDEST_YEARS:
        raise ValidationError(_("That date of birth is too long ago. Please check the year."), code="too_old")


def validate_zone(zone: str) -> None:
    if find_zone(zone) != zone:
        raise ValidationError(_("Unknown time zone. Use a name such as Asia/Shanghai or Europe/London."), code="zone")


def validate_country(country: str) -> None:
    if find_country(country) != country:
        raise ValidationError(_("Unknown country. Use a two-letter code such as CN or GB."), code="country")


class Person(models.Model):
    """Whom a health record concerns, with their profile. They need not have an account."""

    class Tone(models.TextChoices):
        WARM = "warm", _("Warm")
        PLAIN = "plain", _("Plain")
        CHEERFUL = "cheerful", _("Cheerful")
        FORMAL = "formal", _("Formal")

    class Sex(models.TextChoices):
        FEMALE = "female", _("Female")
        MALE = "male", _("Male")
        OTHER = "other", _("Other")

    class Language(models.TextChoices):
        ENGLISH = "en", "English"
        CHINESE = "zh", "中文"

    class WeightUnit(models.TextChoices):
        KILOGRAMS = "kg", _("Kilograms")
        POUNDS = "lb", _("Pounds")
        JIN = "jin", _("Jin (500 g)")
        STONES = "st", _("Stones")

    class HeightUnit(models.TextChoices):
        CENTIMETRES = "cm", _("Centimetres")
        INCHES = "in", _("Feet and inches")

    class GlucoseUnit(models.TextChoices):
        MMOL_PER_L = "mmol/L", "mmol/L"
        MG_PER_DL = "mg/dL", "mg/dL"

    class TemperatureUnit(models.TextChoices):
        CELSIUS = "C", "°C"
        FAHRENHEIT = "F", "°F"

    class WaterUnit(models.TextChoices):
        MILLILITRES = "ml", _("Millilitres")
        FLUID_OUNCES = "floz", _("Fluid ounces")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.CASCADE, related_name="person"
    )

    name = models.CharField(_("name"), max_length=60, blank=True)
    tone = models.CharField(_("tone"), max_length=20, choices=Tone, default="warm")
    birth_date = models.DateField(_("date of birth"), null=True, blank=True, validators=[validate_birth_date])
    sex = models.CharField(_("sex"), max_length=10, choices=Sex, blank=True)
    # Four decimals, so that inches and pounds come back as they were typed.
    height_cm = models.DecimalField(
        _("height"),
        max_digits=7,
        decimal_places=4,
        null=True,
        blank=True,
        validators=[MinValueValidator(_HEIGHT_CM[0], _BAD_HEIGHT), MaxValueValidator(_HEIGHT_CM[1], _BAD_HEIGHT)],
    )
    weight_kg = models.DecimalField(
        _("weight"),
        max_digits=7,
        decimal_places=4,
        null=True,
        blank=True,
        validators=[MinValueValidator(_WEIGHT_KG[0], _BAD_WEIGHT), MaxValueValidator(_WEIGHT_KG[1], _BAD_WEIGHT)],
    )
    conditions = ArrayField(
        models.CharField(max_length=200), verbose_name=_("conditions"), size=_MOST_ITEMS, default=list, blank=True
    )
    allergies = ArrayField(
        models.CharField(max_length=200), verbose_name=_("allergies"), size=_MOST_ITEMS, default=list, blank=True
    )
    medicines = ArrayField(
        models.CharField(max_length=200), verbose_name=_("medicines"), size=_MOST_ITEMS, default=list, blank=True
    )
    goals = ArrayField(
        models.CharField(max_length=200), verbose_name=_("goals"), size=_MOST_ITEMS, default=list, blank=True
    )
    diet = models.CharField(_("diet"), max_length=500, blank=True)
    exercise = models.CharField(_("exercise"), max_length=500, blank=True)
    sleep = models.CharField(_("sleep"), max_length=500, blank=True)
    smoking = models.CharField(_("smoking"), max_length=500, blank=True)
    drinking = models.CharField(_("drinking"), max_length=500, blank=True)

    language = models.CharField(_("language"), max_length=2, choices=Language, default="en")
    timezone = models.CharField(_("time zone"), max_length=64, default="UTC", validators=[validate_zone])
    country = models.CharField(_("country"), max_length=2, blank=True, validators=[validate_country])
    weight_unit = models.CharField(_("weight unit"), max_length=10, choices=WeightUnit, default="kg")
    height_unit = models.CharField(_("height unit"), max_length=10, choices=HeightUnit, default="cm")
    glucose_unit = models.CharField(_("glucose unit"), max_length=10, choices=GlucoseUnit, default="mmol/L")
    temperature_unit = models.CharField(_("temperature unit"), max_length=10, choices=TemperatureUnit, default="C")
    water_unit = models.CharField(_("water unit"), max_length=10, choices=WaterUnit, default="ml")

    welcomed = models.BooleanField(_("has finished or skipped the welcome"), default=False)
    # If so, the record may hold text that the person did not write.
    has_had_manager = models.BooleanField(default=False, db_default=False, editable=False)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(height_cm__range=_HEIGHT_CM), name="possible_height"),
            models.CheckConstraint(condition=models.Q(weight_kg__range=_WEIGHT_KG), name="possible_weight"),
        ]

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
