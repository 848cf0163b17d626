import uuid

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

from accounts.models import Person


def _upload_path(job: "Import", name: str) -> str:
    return f"imports/{job.pk}"


class Import(models.Model):
    """One upload and what became of it. Its readings carry its id."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        NEEDS_INPUT = "needs_input"
        DONE = "done"
        FAILED = "failed"
        UNDONE = "undone"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    person = models.ForeignKey(Person, on_delete=models.CASCADE, related_name="imports")
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    name = models.CharField(max_length=255)
    file = models.FileField(upload_to=_upload_path, blank=True, help_text="Deleted as soon as the import has ended.")
    status = models.CharField(max_length=12, choices=Status, default=Status.QUEUED)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)

    question = models.JSONField(null=True)
    answers = models.JSONField(default=dict)

    added = models.PositiveIntegerField(default=0)
    duplicates = models.PositiveIntegerField(default=0)
    skipped = models.PositiveIntegerField(default=0)
    detail = models.TextField(blank=True)
    metrics = models.JSONField(default=list, help_text="How many of each were added, from which day to which.")
    reasons = models.JSONField(default=list, help_text="How many were skipped for each reason, with examples.")

    archive = models.CharField(max_length=30, blank=True, help_text="The registered kind that restored it, if any.")
    restored = models.JSONField(default=dict, help_text="What that kind needs in order to undo it.")

    class Meta:
        constraints = [
            # Two at once could not see each other's rows, and would both add them.
            models.UniqueConstraint(fields=["person"], condition=models.Q(status="running"), name="one_import_runs")
        ]

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def reader(self) -> Person:
        """In whose language it reports."""
        return self.actor.person if self.actor else self.person


class Tally(models.Model):
    """What one import's devices counted on one day, kept so that a later import or an undo can weigh it again."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    job = models.ForeignKey(Import, on_delete=models.CASCADE, related_name="tallies", db_index=False)
    metric = models.CharField(max_length=30)
    date = models.DateField()
    time = models.TimeField()
    context = models.CharField(max_length=20, blank=True)
    note = models.TextField(blank=True)
    spans = ArrayField(ArrayField(models.FloatField(), size=4), help_text="Start, end, source and amount.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "metric", "date"], name="tally_is_unique")]

    def __str__(self) -> str:
        return str(self.pk)


class RepeatBatch(models.Model):
    """A month's readings that an import held and earlier ones had added. It takes them over if those are undone."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    job = models.ForeignKey(Import, on_delete=models.CASCADE, related_name="repeats")
    readings = ArrayField(models.UUIDField(), help_text="A blood pressure stands here by its upper half.")

    def __str__(self) -> str:
        return str(self.pk)
