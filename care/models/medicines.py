import uuid
from decimal import Decimal

from django.conf import settings
from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Person

MAX_LINE_CHARS = 200


class Medicine(models.Model):
    """Written only by `services.medicines`, which keeps its history and `Person.medicines` in step."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    person = models.ForeignKey(Person, on_delete=models.CASCADE, related_name="medicine_records")
    name = models.CharField(max_length=MAX_LINE_CHARS)
    strength = models.CharField(max_length=60, blank=True, help_text="Such as 500 mg.")
    amount = models.DecimalField(
        max_digits=7,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(Decimal("0.01"))],
        help_text="One dose, counted in `unit`.",
    )
    unit = models.CharField(max_length=20, blank=True, help_text="What dose and stock count, such as tablets.")
    dose_varies = models.BooleanField(default=False, help_text="The amount is given each time, as for insulin.")
    as_needed = models.BooleanField(default=False)
    directions = models.CharField(max_length=MAX_LINE_CHARS, blank=True, help_text="Such as twice a day, with food.")
    purpose = models.CharField(max_length=MAX_LINE_CHARS, blank=True)
    # The user's own line, which stands for the medicine until one of its details is edited.
    as_typed = models.CharField(max_length=MAX_LINE_CHARS, blank=True)
    summary = models.CharField(max_length=MAX_LINE_CHARS, blank=True, help_text="All of it in one line.")

    started_on = models.DateField(null=True, blank=True, help_text="Null if it is not known.")
    stopped_on = models.DateField(null=True, blank=True)
    stock = models.DecimalField(
        max_digits=8, decimal_places=2, null=True, blank=True, validators=[MinValueValidator(0)]
    )
    stock_counted_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.pk)


class MedicineChange(models.Model):
    class Kind(models.TextChoices):
        LISTED = "listed", _("Already taking")
        STARTED = "started", _("Started")
        CHANGED = "changed", _("Changed")
        STOPPED = "stopped", _("Stopped")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    medicine = models.ForeignKey(Medicine, on_delete=models.CASCADE, related_name="changes")
    kind = models.CharField(max_length=10, choices=Kind)
    date = models.DateField()
    summary = models.CharField(max_length=MAX_LINE_CHARS, help_text="The medicine as it was from that day.")
    recorded_by = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    recorded_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["date", "recorded_at"]

    def __str__(self) -> str:
        return str(self.pk)
