import uuid

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.people import Person, Role

MAX_NAME_CHARS = 30
ROLE_CHOICES = [(Role.MANAGE.value, _("See and change")), (Role.VIEW.value, _("See only"))]


class Relation(models.TextChoices):
    """What the person is to their carer. The values are the labels that chat understands."""

    MOTHER = "mother", _("Mother")
    FATHER = "father", _("Father")
    SPOUSE = "spouse", _("Wife, husband or partner")
    DAUGHTER = "daughter", _("Daughter")
    SON = "son", _("Son")
    GRANDMOTHER = "grandmother", _("Grandmother")
    GRANDFATHER = "grandfather", _("Grandfather")
    GRANDCHILD = "grandchild", _("Grandchild")
    SISTER = "sister", _("Sister")
    BROTHER = "brother", _("Brother")
    MOTHER_IN_LAW = "mother_in_law", _("Mother-in-law")
    FATHER_IN_LAW = "father_in_law", _("Father-in-law")
    OTHER = "other", _("Someone else")


class Alert(models.TextChoices):
    """What a carer may be told of."""

    MISSED_DOSE = "missed_dose", _("A missed dose")
    DANGEROUS_READING = "dangerous_reading", _("A dangerous reading")
    EMERGENCY = "emergency", _("An emergency or crisis in chat (never what was said)")


class Terms(models.Model):
    """What a share holds, and so what a link proposes. The carer chooses the first two, and the person the rest."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME_CHARS, blank=True, help_text="What the carer calls the person.")
    relation = models.CharField(max_length=20, choices=Relation, default=Relation.OTHER)
    role = models.CharField(max_length=10, choices=ROLE_CHOICES, default=Role.VIEW.value)
    alerts = ArrayField(models.CharField(max_length=20, choices=Alert), default=list, blank=True)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.pk)


class Share(Terms):
    """That a user, the carer, may use another person's health record. It never covers chats or what comes of them."""

    person = models.ForeignKey(Person, on_delete=models.CASCADE, related_name="shares", db_index=False)
    carer = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="shares")
    # Consent does not reach back: nothing from before this is told.
    alerts_since = models.DateTimeField(default=timezone.now, editable=False)
    may_help_reset = models.BooleanField(default=False, help_text="The carer may make a link to reset the password.")

    class Meta:
        ordering = ["created_at"]
        constraints = [models.UniqueConstraint(fields=["person", "carer"], name="one_share_per_carer")]

    @property
    def may_manage(self) -> bool:
        return self.role == Role.MANAGE.value


class FamilyLink(Terms):
    """Works once, and is deleted by that. Only the hash of its key is kept."""

    class Purpose(models.TextChoices):
        ASK = "ask"  # The maker asks for the record of whoever opens it.
        OFFER = "offer"  # Whoever opens it becomes a carer of `person`.
        CLAIM = "claim"  # Whoever opens it is `person`, and takes the record over.
        RESET = "reset"  # Whoever opens it is `person`, and chooses a new password.

    purpose = models.CharField(max_length=10, choices=Purpose)
    maker = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="family_links")
    person = models.ForeignKey(Person, null=True, blank=True, on_delete=models.CASCADE, related_name="family_links")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    expires_at = models.DateTimeField(editable=False)

    class Meta:
        ordering = ["-created_at"]


class Visit(models.Model):
    """That a carer used a record on one of the person's days. It outlives the share and the carer's account."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    person = models.ForeignKey(Person, on_delete=models.CASCADE, related_name="visits", db_index=False)
    visitor = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    date = models.DateField()
    first_at = models.DateTimeField(default=timezone.now)
    last_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-last_at"]
        constraints = [models.UniqueConstraint(fields=["person", "visitor", "date"], name="one_visit_a_day")]

    def __str__(self) -> str:
        return str(self.pk)
