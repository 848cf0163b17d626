import uuid

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from chat.limits import MAX_KEY_CHARS, MAX_TITLE_CHARS


class Thread(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="threads")
    title = models.CharField(max_length=MAX_TITLE_CHARS, blank=True)
    title_is_final = models.BooleanField(default=False)
    # Nothing said in it is remembered outside it.
    private = models.BooleanField(default=False)
    last_position = models.PositiveIntegerField(default=0)
    # What the model is told instead of the messages up to and including `summary_position`.
    summary = models.TextField(blank=True)
    summary_position = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["user", "-updated_at"], name="thread_by_activity")]

    def __str__(self) -> str:
        return str(self.pk)


class Message(models.Model):
    class Role(models.TextChoices):
        USER = "user"
        ASSISTANT = "assistant"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    thread = models.ForeignKey(Thread, on_delete=models.CASCADE, related_name="messages", db_index=False)
    position = models.PositiveIntegerField()
    role = models.CharField(max_length=10, choices=Role)
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    # Never shown. DeepSeek refuses a history in which its earlier thoughts are missing.
    reasoning = models.TextField(blank=True)
    # A reply that Retry took the place of.
    replaced = models.BooleanField(default=False)
    # A provider's moderation refused it, and would refuse every later request that held it.
    withheld = models.BooleanField(default=False)
    # Memory has taken it in, or has passed it over for good.
    indexed = models.BooleanField(default=False)
    # It held something that the user asked to be forgotten. They still see it; recall and models do not.
    forgotten = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["thread"], condition=models.Q(indexed=False), name="message_to_index")]
        constraints = [models.UniqueConstraint(fields=["thread", "position"], name="message_position_is_unique")]

    def __str__(self) -> str:
        return str(self.pk)


class Turn(models.Model):
    """One attempt to answer one message. It belongs to no connection, so a client can leave and come back."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        STOPPED = "stopped"
        FAILED = "failed"

    class Mode(models.TextChoices):
        MODEL = "model"
        DIRECT = "direct"
        BASIC = "basic"
        SAFETY = "safety"

    OPEN = (Status.QUEUED, Status.RUNNING)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="turns", db_index=False)
    thread = models.ForeignKey(Thread, on_delete=models.CASCADE, related_name="turns", db_index=False)
    message = models.ForeignKey(Message, on_delete=models.CASCADE, related_name="turns")
    reply = models.OneToOneField(Message, null=True, on_delete=models.SET_NULL, related_name="written_in")
    # The turn that this one retries or continues. It is unique, so a double tap makes one turn.
    follows = models.OneToOneField("self", null=True, on_delete=models.CASCADE, related_name="successor")
    key = models.CharField(max_length=MAX_KEY_CHARS, blank=True)
    language = models.CharField(max_length=2)

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.MODEL)
    triage = models.CharField(max_length=10, default="none")
    triage_topic = models.CharField(max_length=60, blank=True)
    # The user answered emergency advice on this message with "this isn't happening now".
    alarm_dismissed = models.BooleanField(default=False)
    blocked = models.BooleanField(default=False)
    notice = models.TextField(blank=True)
    calls = models.JSONField(default=list)
    figures = models.JSONField(default=list, encoder=DjangoJSONEncoder)
    sources = models.JSONField(default=list)
    searches = models.JSONField(default=list)
    # What the reply was given from memory: kinds and ids, and no text that would outlive forgetting.
    memories = models.JSONField(default=list)
    face = models.CharField(max_length=10, default="calm")
    error_code = models.CharField(max_length=40, blank=True)
    error_detail = models.TextField(blank=True)
    prompt_tokens = models.PositiveIntegerField(default=0)
    completion_tokens = models.PositiveIntegerField(default=0)

    created_at = models.DateTimeField(default=timezone.now)
    heartbeat_at = models.DateTimeField(default=timezone.now)

    # Not stored: where it stood in the queue when it was sent, or 0 if there was room for it.
    place_in_line = 0

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "key"], condition=~models.Q(key=""), name="turn_key_is_unique"),
        ]
        indexes = [
            models.Index(fields=["user", "-created_at"], name="turn_by_user"),
            models.Index(fields=["thread", "-created_at"], name="turn_by_thread"),
            models.Index(
                fields=["heartbeat_at"], condition=models.Q(status__in=["queued", "running"]), name="turn_still_open"
            ),
        ]

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN

    @property
    def reply_text(self) -> str:
        return self.reply.text if self.reply else ""


class Receipt(models.Model):
    """A write made from chat. It hangs on the message, not the turn, so that a retry finds it and repeats nothing."""

    class State(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        UNDONE = "undone"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    message = models.ForeignKey(Message, on_delete=models.CASCADE, related_name="receipts", db_index=False)
    kind = models.CharField(max_length=30)
    text = models.TextField()
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    request = models.JSONField(encoder=DjangoJSONEncoder)
    fingerprint = models.CharField(max_length=64)
    # What the write returned: all that its kind needs to undo it.
    outcome = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at"]
        constraints = [models.UniqueConstraint(fields=["message", "fingerprint"], name="receipt_is_not_repeated")]

    def __str__(self) -> str:
        return str(self.pk)
