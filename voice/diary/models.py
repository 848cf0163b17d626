import uuid

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Diary(models.Model):
    """A user's consent to have their voice measured. Deleting it deletes every measurement.

    It is the user's and not their person's, so no carer can reach it. Consenting again makes a row with a new id.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.OneToOneField(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="voice_diary")
    consent_version = models.PositiveSmallIntegerField()
    consented_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "diaries"

    def __str__(self) -> str:
        return str(self.pk)


class Recording(models.Model):
    """What was measured in one clip, or why nothing was. Neither its sound nor its words are kept."""

    class LeftOut(models.TextChoices):
        SHORT = "short", _("Too short")
        NOISY = "noisy", _("Too much noise")
        CLIPPED = "clipped", _("Too loud")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    diary = models.ForeignKey(Diary, on_delete=models.CASCADE, related_name="recordings", db_index=False)
    at = models.DateTimeField()
    date = models.DateField()
    language = models.CharField(max_length=8)
    seconds = models.FloatField()
    left_out = models.CharField(max_length=10, choices=LeftOut, blank=True)

    # See `features.Features`. All are empty in a clip that was left out.
    pitch_hz = models.FloatField(null=True)
    pitch_range_semitones = models.FloatField(null=True)
    f1_hz = models.FloatField(null=True)
    f2_hz = models.FloatField(null=True)
    f3_hz = models.FloatField(null=True)
    jitter_percent = models.FloatField(null=True)
    shimmer_percent = models.FloatField(null=True)
    hnr_db = models.FloatField(null=True)
    syllables_per_second = models.FloatField(null=True)
    pause_count = models.PositiveSmallIntegerField(null=True)
    pause_percent = models.FloatField(null=True)
    energy_db = models.FloatField(null=True)
    mfcc = ArrayField(models.FloatField(), default=list)

    class Meta:
        indexes = [models.Index(fields=["diary", "date"], name="recording_by_day")]

    def __str__(self) -> str:
        return str(self.pk)
