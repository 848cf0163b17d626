import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import Person
from care.models.doses import Dose


class Notification(models.Model):
    """A line in a user's inbox, about a person. Made only by `services.notifications`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="notifications", db_index=False
    )
    person = models.ForeignKey(Person, on_delete=models.CASCADE, related_name="notifications")
    kind = models.CharField(max_length=30)
    key = models.CharField(max_length=200, help_text="Names the occasion, so that it is never told twice.")
    text = models.TextField()
    discreet_text = models.CharField(max_length=200, help_text="With no health details, for outside channels.")
    link = models.CharField(max_length=200, help_text="A path on this site.")
    doses = models.ManyToManyField(Dose, related_name="notifications")
    late = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_notification_per_occasion")]
        indexes = [models.Index(fields=["user", "at"], name="notification_by_time")]

    def __str__(self) -> str:
        return str(self.pk)
