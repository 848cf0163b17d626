import uuid
from typing import Any

from django.db import models
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Person


class LabReport(models.Model):
    """One upload or pasted text. Its rows stay in `draft`, and are no results, until someone confirms them."""

    class State(models.TextChoices):
        READING = "reading"
        FAILED = "failed"
        DRAFT = "draft"
        CONFIRMED = "confirmed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    person = models.ForeignKey(Person, on_delete=models.CASCADE, related_name="lab_reports")
    state = models.CharField(max_length=10, choices=State, default=State.READING)
    problem = models.CharField(max_length=20, blank=True, help_text="Why reading failed.")
    date = models.DateField(null=True, help_text="When the sample was taken. Always known once confirmed.")
    upload = models.FileField(upload_to="labs", blank=True, help_text="Removed once its pages are drawn.")
    text = models.TextField(blank=True, help_text="The original, if it was pasted.")
    draft = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["created_at"], condition=~models.Q(state="confirmed"), name="lab_report_unconfirmed")
        ]

    def __str__(self) -> str:
        return str(self.pk)


class LabPage(models.Model):
    """A picture of one page of the original."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    report = models.ForeignKey(LabReport, on_delete=models.CASCADE, related_name="pages")
    number = models.PositiveSmallIntegerField()
    image = models.FileField(upload_to="labs")

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return str(self.pk)


class LabResult(models.Model):
    """A confirmed row, in the report's own words and unit."""

    class Flag(models.TextChoices):
        HIGH = "high", _("High")
        LOW = "low", _("Low")
        ABNORMAL = "abnormal", _("Outside the range")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    person = models.ForeignKey(Person, on_delete=models.CASCADE, related_name="lab_results")
    report = models.ForeignKey(LabReport, on_delete=models.CASCADE, related_name="results")
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=100)
    test = models.CharField(max_length=30, blank=True, help_text="Its key in the catalogue, if it is there.")
    value = models.CharField(max_length=40)
    unit = models.CharField(max_length=30, blank=True)
    range = models.CharField(max_length=60, blank=True)
    flag = models.CharField(max_length=10, choices=Flag, blank=True)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return str(self.pk)


@receiver(post_delete, sender=LabReport)
def _remove_upload(instance: LabReport, **kwargs: Any) -> None:
    instance.upload.delete(save=False)


@receiver(post_delete, sender=LabPage)
def _remove_image(instance: LabPage, **kwargs: Any) -> None:
    instance.image.delete(save=False)
