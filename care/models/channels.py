import json
import uuid

from cryptography.fernet import InvalidToken
from django.conf import settings
from django.db import models
from django.utils import timezone

from care.models.notifications import Notification
from inference.encryption import cipher_for


class Channel(models.Model):
    """Somewhere outside the site that a user's notifications also go."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="channels", db_index=False
    )
    kind = models.CharField(max_length=20)
    label = models.CharField(max_length=260, blank=True)
    encrypted_config = models.TextField()
    fingerprint = models.CharField(max_length=64, db_index=True, help_text="A keyed hash of the destination.")
    hide_details = models.BooleanField(default=False)
    confirmed = models.BooleanField(default=True, help_text="False until the code sent there is typed in.")
    created_at = models.DateTimeField(default=timezone.now)

    free_at = models.DateTimeField(default=timezone.now, help_text="Until then a sender holds it, or it rests.")
    last_sent_at = models.DateTimeField(null=True)
    last_error = models.TextField(blank=True, help_text="Cleared by the next success.")
    last_error_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "fingerprint"], name="one_channel_per_destination")]

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def config(self) -> dict[str, str]:
        """Empty if it was saved under another encryption key."""
        try:
            return dict(json.loads(cipher_for("channel").decrypt(self.encrypted_config)))
        except InvalidToken:
            return {}

    @config.setter
    def config(self, config: dict[str, str]) -> None:
        self.encrypted_config = cipher_for("channel").encrypt(json.dumps(config).encode()).decode()


class Delivery(models.Model):
    """One notification on its way to one channel."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    notification = models.ForeignKey(Notification, on_delete=models.CASCADE, related_name="deliveries", db_index=False)
    # With a constraint, a channel removed at the wrong moment would roll back a whole batch of reminders.
    channel = models.ForeignKey(Channel, on_delete=models.CASCADE, related_name="deliveries", db_constraint=False)
    due_at = models.DateTimeField(null=True, help_text="The next try. Null once it is sent or given up.")
    attempts = models.PositiveSmallIntegerField(default=0)
    sent_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["notification", "channel"], name="one_delivery_per_channel")]
        indexes = [models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name="delivery_due")]

    def __str__(self) -> str:
        return str(self.pk)


class CalendarFeed(models.Model):
    """A user's reminders at a secret address, of which only a hash is kept."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, primary_key=True, on_delete=models.CASCADE, related_name="calendar_feed"
    )
    digest = models.CharField(max_length=64, unique=True)
    hide_details = models.BooleanField(default=True)
    last_read_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.pk)
