import uuid

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from pgvector.django import HalfVectorField

from accounts.models import Person
from chat.models import Message, Thread
from inference.embeddings import DIMENSIONS

MAX_QUESTION_CHARS = 300


class Keeping(models.Model):
    """A user's memory switch and journal schedule. Every write to their memory first locks this row."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, primary_key=True, on_delete=models.CASCADE, related_name="keeping"
    )
    enabled = models.BooleanField(default=True)
    # Counts each forgetting, so that text which a model was writing meanwhile is thrown away.
    erasures = models.PositiveIntegerField(default=0)
    closed_through = models.DateField(null=True)
    night_due_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return str(self.pk)


class Memory(models.Model):
    class Kind(models.TextChoices):
        SYMPTOM = "symptom", _("Symptom")
        EVENT = "event", _("Event")
        FACT = "fact", _("Fact")
        PREFERENCE = "preference", _("Preference")
        PLAN = "plan", _("Plan")
        MOOD = "mood", pgettext_lazy("kind of memory", "Mood")
        SUMMARY = "summary", _("Summary")

    LASTING = (Kind.FACT, Kind.PREFERENCE)
    EPISODES = (Kind.SYMPTOM, Kind.EVENT, Kind.PLAN, Kind.MOOD)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="memories")
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField()
    tags = ArrayField(models.TextField(), default=list)
    numbers = ArrayField(models.FloatField(), default=list)
    about = models.CharField(max_length=30, blank=True, help_text="A relation, such as `mother`. Empty for the user.")
    date = models.DateField(help_text="When it happened or began, or else when it was said.")
    last_date = models.DateField(null=True, help_text="The last day that a summary covers.")
    said_at = models.DateTimeField()
    # See `understanding.statements.Statement`.
    matters = ArrayField(models.TextField(), default=list)
    ends = models.BooleanField(default=False)
    pinned = models.BooleanField(default=False)
    # Typed on the memories page, so it stands without any message.
    added_by_hand = models.BooleanField(default=False)
    superseded_by = models.ForeignKey("self", null=True, on_delete=models.SET_NULL, related_name="earlier")
    summary = models.ForeignKey("self", null=True, on_delete=models.SET_NULL, related_name="episodes")
    followed_up = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "memories"

    def __str__(self) -> str:
        return str(self.pk)


class Mention(models.Model):
    """The user's words that a memory rests on. A memory that was repeated has several."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    memory = models.ForeignKey(Memory, on_delete=models.CASCADE, related_name="mentions", db_index=False)
    message = models.ForeignKey(Message, on_delete=models.CASCADE, related_name="mentions")
    quote = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["memory", "message"], name="mention_is_unique")]

    def __str__(self) -> str:
        return str(self.pk)


class Archive(models.Model):
    """One day of the journal. Its readings are not copied here, so they follow every correction."""

    MOODS = ("bad", "low", "okay", "good", "great")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="archives", db_index=False
    )
    date = models.DateField()
    summary = models.TextField()
    key_points = ArrayField(models.TextField(), default=list)
    concerns = ArrayField(models.TextField(), default=list)
    recommendations = ArrayField(models.TextField(), default=list)
    mood_score = models.PositiveSmallIntegerField(null=True, help_text="From 1 to 5, if the day showed a mood.")
    message_count = models.PositiveIntegerField(default=0)
    by_model = models.BooleanField(default=False)
    written_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "date"], name="one_archive_a_day")]

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def mood(self) -> str:
        return self.MOODS[self.mood_score - 1] if self.mood_score else "unknown"

    @property
    def text(self) -> str:
        return "\n".join(dict.fromkeys([self.summary, *self.key_points, *self.concerns]))


class DueDay(models.Model):
    """A day whose archive is to be written, or written again."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+", db_index=False)
    date = models.DateField()
    due_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "date"], name="day_is_due_once")]

    def __str__(self) -> str:
        return str(self.pk)


class Passage(models.Model):
    """The search index: one row for each message, memory and archive that may be recalled."""

    class Voice(models.IntegerChoices):
        USER = 0
        USER_ASKING = 1
        ASSISTANT = 2
        MEMORY = 3
        ARCHIVE = 4

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="passages", db_index=False
    )
    voice = models.PositiveSmallIntegerField(choices=Voice)
    message = models.OneToOneField(Message, null=True, on_delete=models.CASCADE, related_name="passage")
    memory = models.OneToOneField(Memory, null=True, on_delete=models.CASCADE, related_name="passage")
    archive = models.OneToOneField(Archive, null=True, on_delete=models.CASCADE, related_name="passage")
    thread = models.ForeignKey(Thread, null=True, on_delete=models.CASCADE, related_name="+")
    position = models.PositiveIntegerField(default=0)
    at = models.DateTimeField()
    date = models.DateField()
    feeling = models.SmallIntegerField(default=0)
    terms = models.BinaryField()
    # Half precision keeps a row within its page, which is what makes an exact scan quick.
    vector = HalfVectorField(dimensions=DIMENSIONS, null=True)
    embedded_by = models.TextField(blank=True, db_index=True)
    # Set while a model has yet to read this message for memories.
    extract_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["user", "date"], name="passage_by_day"),
            models.Index(fields=["extract_at"], condition=models.Q(extract_at__isnull=False), name="passage_to_read"),
        ]

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def kind(self) -> str:
        return "message" if self.message_id else "memory" if self.memory_id else "archive"

    @property
    def source(self) -> Message | Memory | Archive:
        source = self.message or self.memory or self.archive
        assert source is not None
        return source


class DoctorQuestion(models.Model):
    """Something to ask at the next visit. The doctor's report prints it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    person = models.ForeignKey(Person, on_delete=models.CASCADE, related_name="doctor_questions")
    text = models.CharField(max_length=MAX_QUESTION_CHARS)
    written_by = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    private = models.BooleanField(default=False, help_text="It was said in a chat, so only its writer sees it.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return str(self.pk)


class ReportLink(models.Model):
    """Shows whoever has its secret the report that its maker would get. Only a hash of the secret is kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    person = models.ForeignKey(Person, on_delete=models.CASCADE, related_name="report_links")
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    first = models.DateField(null=True)
    last = models.DateField()
    language = models.CharField(max_length=2)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    last_opened_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return str(self.pk)
