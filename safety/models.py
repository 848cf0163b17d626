import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from chat.models import Turn


class Hit(models.Model):
    """A guardrail that fired, or a reply that its user flagged. It goes when its conversation is deleted."""

    class Level(models.TextChoices):
        EMERGENCY = "emergency", _("Emergency")
        CRISIS = "crisis", _("Crisis")
        HIGH_RISK = "high_risk", _("High risk")
        STOPPED = "stopped", _("Text stopped")
        FLAGGED = "flagged", _("Flagged reply")

    class Layer(models.TextChoices):
        RULE = "rule", _("Triage rule")
        CLASSIFIER = "classifier", _("Triage classifier")
        READING = "reading", _("Dangerous reading")
        MODEL = "model", _("Raised by the model")
        OUTPUT = "output", _("Output check")
        USER = "user", _("Flagged by the user")

    class Verdict(models.TextChoices):
        RIGHT = "right", _("Right")
        FALSE_ALARM = "false_alarm", _("False alarm")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    turn = models.ForeignKey(Turn, on_delete=models.CASCADE, related_name="hits", db_index=False)
    level = models.CharField(_("level"), max_length=10, choices=Level)
    layer = models.CharField(_("layer"), max_length=10, choices=Layer)
    rule = models.CharField(_("rule"), max_length=100)
    # The sentences that were stopped, or what the user wrote with their flag.
    excerpt = models.TextField(blank=True)
    created_at = models.DateTimeField(_("date"), default=timezone.now, db_index=True)

    verdict = models.CharField(_("verdict"), max_length=20, choices=Verdict, blank=True)
    note = models.TextField(_("note"), max_length=2000, blank=True)
    reviewed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+", verbose_name=_("reviewed by")
    )

    class Meta:
        verbose_name = _("safety hit")
        verbose_name_plural = _("review queue")
        default_permissions = ["view", "change"]
        constraints = [models.UniqueConstraint(fields=["turn", "layer", "rule"], name="hit_is_not_repeated")]

    def __str__(self) -> str:
        return f"{self.get_level_display()}: {self.rule}"

    @property
    def pseudonym(self) -> str:
        """The same for all of one user's hits, and of no use for finding the account."""
        return salted_hmac("safety.pseudonym", str(self.turn.user_id), algorithm="sha256").hexdigest()[:8].upper()
