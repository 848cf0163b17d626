import uuid
from decimal import Decimal

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Person
from care.models.medicines import MAX_LINE_CHARS, Medicine
from care.models.reminders import Reminder
from care.recurrence import Occurrence


class Dose(models.Model):
    """One occurrence of a dose reminder, or a dose taken outside any. It is stored once it is due or answered."""

    class State(models.TextChoices):
        DUE = "due", _("Not marked")
        TAKEN = "taken", _("Taken")
        SKIPPED = "skipped", _("Skipped")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    person = models.ForeignKey(Person, on_delete=models.CASCADE, related_name="doses", db_index=False)
    medicine = models.ForeignKey(Medicine, null=True, on_delete=models.CASCADE, related_name="doses")
    reminder = models.ForeignKey(Reminder, null=True, on_delete=models.SET_NULL, related_name="doses", db_index=False)
    title = models.CharField(max_length=MAX_LINE_CHARS)
    scheduled = models.BooleanField(default=True)
    due_at = models.DateTimeField()
    # Its slot in the reminder's schedule.
    date = models.DateField()
    time = models.TimeField()

    state = models.CharField(max_length=10, choices=State, default=State.DUE)
    answered_at = models.DateTimeField(null=True)
    answered_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+", db_index=False
    )
    amount = models.DecimalField(max_digits=7, decimal_places=2, null=True)
    # What it took off the stock, and so what taking it back returns.
    stock_used = models.DecimalField(max_digits=7, decimal_places=2, default=Decimal(0))
    # When to ask again: the end of a snooze, or else the one follow-up.
    remind_at = models.DateTimeField(null=True)
    snoozed = models.BooleanField(default=False)
    followed_up = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reminder", "date", "time"], name="one_dose_per_slot")]
        indexes = [
            models.Index(fields=["person", "date"], name="dose_by_day"),
            models.Index(fields=["remind_at"], condition=models.Q(remind_at__isnull=False), name="dose_to_ask_again"),
        ]

    def __str__(self) -> str:
        return str(self.pk)

    @classmethod
    def planned(cls, reminder: Reminder, occurrence: Occurrence) -> "Dose":
        """Unsaved, but with the id that it will have, so that a page can mark a dose before it is due."""
        return cls(
            id=uuid.uuid5(reminder.pk, f"{reminder.revision} {occurrence.slot}"),
            person=reminder.person,
            medicine=reminder.medicine,
            reminder=reminder,
            title=reminder.title,
            due_at=occurrence.at,
            date=occurrence.slot.date(),
            time=occurrence.slot.time(),
        )
