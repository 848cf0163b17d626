import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class TokenScope(models.TextChoices):
    """`accounts.scopes` says what each may call."""

    FULL = "full", _("Full access")
    READ = "read", _("Read only")
    READINGS = "readings", _("Readings only")
    CHAT = "chat", _("Chat only")


class Token(models.Model):
    """A key to the API. Only its hash is kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="tokens")
    name = models.CharField(_("name"), max_length=60)
    scope = models.CharField(max_length=10, choices=TokenScope, default=TokenScope.FULL)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    from_sign_in = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    last_used_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return str(self.pk)
