import re
import uuid

from cryptography.fernet import InvalidToken
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from inference.encryption import cipher_for
from inference.guard import parse_url
from inference.providers import Provider


class Connection(models.Model):
    """A model at a provider: a user's own or, with no owner, the site's."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="connections"
    )
    name = models.CharField(_("name"), max_length=80)
    provider = models.CharField(_("provider"), max_length=20, choices=Provider, default=Provider.OTHER)
    base_url = models.CharField(_("address"), max_length=500)
    model = models.CharField(_("model"), max_length=200)
    encrypted_key = models.TextField(blank=True, editable=False)
    context_tokens = models.PositiveIntegerField(
        _("context size"),
        null=True,
        blank=True,
        validators=[MinValueValidator(2048), MaxValueValidator(2_000_000)],
        help_text=_("In tokens. Leave it empty for the provider's usual size."),
    )
    thinking = models.BooleanField(
        _("think before answering"), default=False, help_text=_("Slower and dearer, on models that can think.")
    )
    is_active = models.BooleanField(_("in use"), default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = _("site model")
        verbose_name_plural = _("site models")
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["owner"], condition=models.Q(is_active=True), name="one_active_connection_per_user"
            ),
            models.UniqueConstraint(
                fields=["is_active"], condition=models.Q(is_active=True, owner=None), name="one_active_site_connection"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def api_key(self) -> str:
        """The key, if it was saved for the present URL under the present encryption key."""
        try:
            key, _, url = cipher_for("connection").decrypt(self.encrypted_key).decode().partition("\n")
        except InvalidToken:
            return ""
        return key if url == self.base_url else ""

    @api_key.setter
    def api_key(self, key: str) -> None:
        # Sealed together with its URL, so that no way of editing the row can send the key elsewhere.
        sealed = cipher_for("connection").encrypt(f"{key}\n{self.base_url}".encode())
        self.encrypted_key = sealed.decode() if key else ""


class AllowedHost(models.Model):
    """A host that users' URLs may reach although it is private, or although outbound calls are off."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    host = models.CharField(
        _("host"),
        max_length=260,
        unique=True,
        help_text=_("Such as localhost:11434. Without a port, every user can reach every port of that host."),
    )

    class Meta:
        verbose_name = _("allowed host")
        verbose_name_plural = _("allowed hosts")
        ordering = ["host"]

    def __str__(self) -> str:
        return self.host

    def clean(self) -> None:
        self.host = re.sub(r"^https?://|/.*", "", self.host.strip().lower())
        try:
            parse_url(f"http://{self.host}")
        except ValidationError:
            raise ValidationError({"host": _("Enter a host, such as localhost:11434.")}) from None


class Usage(models.Model):
    """What one user spent on the site's key in one day."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="usage", verbose_name=_("account"))
    day = models.DateField(_("day (UTC)"))
    calls = models.PositiveIntegerField(_("calls"))
    prompt_tokens = models.PositiveBigIntegerField(_("tokens read"))
    completion_tokens = models.PositiveBigIntegerField(_("tokens written"))

    class Meta:
        verbose_name = _("daily usage")
        verbose_name_plural = _("daily usage")
        constraints = [models.UniqueConstraint(fields=["day", "user"], name="one_usage_per_day_and_user")]

    def __str__(self) -> str:
        return str(self.day)
