from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from pgvector.django import HalfVectorField, HnswIndex

from inference.embeddings import DIMENSIONS


class Topic(models.Model):
    """A card has one row for each language, under one key."""

    class Kind(models.TextChoices):
        CARD = "card", _("HealthMate card, model-written")
        MEDLINEPLUS = "medlineplus", _("Source: MedlinePlus, National Library of Medicine.")
        DOCUMENT = "document", _("Added by this site’s administrator")

    key = models.SlugField(max_length=120)
    language = models.CharField(_("language"), max_length=2)
    kind = models.CharField(_("kind"), max_length=12, choices=Kind)
    origin = models.CharField(_("file"), max_length=255)
    title = models.TextField(_("title"))
    other_names = ArrayField(models.TextField(), default=list)
    url = models.URLField(max_length=1000, blank=True)
    further_reading = models.TextField(blank=True)
    fingerprint = models.CharField(max_length=64)

    class Meta:
        verbose_name = _("topic")
        verbose_name_plural = _("topics")
        constraints = [models.UniqueConstraint(fields=["key", "language"], name="topic_once_in_a_language")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        # `reverse` would have the turns worker load every view.
        return f"/library/{self.key}"

    @property
    def link(self) -> str:
        return self.url or f"{settings.SITE_URL}{self.get_absolute_url()}"


class Passage(models.Model):
    # The passage at this position holds the topic's names. It is searched, and never shown.
    NAMES = 0

    topic = models.ForeignKey(Topic, on_delete=models.CASCADE, related_name="passages")
    position = models.PositiveIntegerField()
    text = models.TextField()
    vector = HalfVectorField(dimensions=DIMENSIONS, null=True)
    embedded_by = models.CharField(max_length=255, blank=True, db_index=True)

    class Meta:
        indexes = [HnswIndex(name="passage_by_meaning", fields=["vector"], opclasses=["halfvec_ip_ops"])]

    def __str__(self) -> str:
        return f"{self.topic_id}.{self.position}"


class Keyword(models.Model):
    topic = models.ForeignKey(Topic, on_delete=models.CASCADE, related_name="keywords")
    term = models.TextField()
    weight = models.FloatField(help_text="From 0 to 1: how much the topic is about this term.")

    class Meta:
        indexes = [models.Index(name="keyword_by_term", fields=["term"], include=["topic", "weight"])]

    def __str__(self) -> str:
        return self.term


class CachedSearch(models.Model):
    """Shared by everyone, and tied to no user."""

    key = models.CharField(max_length=64, primary_key=True)
    query = models.TextField()
    language = models.CharField(max_length=2)
    results = models.JSONField(default=list)
    fetched_at = models.DateTimeField(null=True)
    # When the latest fetch began, and whether it is yet to end.
    tried_at = models.DateTimeField(null=True)
    is_fetching = models.BooleanField(default=False)
    asked_on = models.DateField(default=timezone.localdate)
    hits_since_fetch = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.key


class SearchDay(models.Model):
    date = models.DateField(_("date"), primary_key=True)
    hits = models.PositiveIntegerField(_("from the cache"), default=0)
    fetched = models.PositiveIntegerField(_("fetched"), default=0)
    stale = models.PositiveIntegerField(_("out of date"), default=0)
    failed = models.PositiveIntegerField(_("unavailable"), default=0)

    class Meta:
        verbose_name = _("day of web searches")
        verbose_name_plural = _("web searches by day")

    def __str__(self) -> str:
        return str(self.date)


class SearchChoice(models.Model):
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, primary_key=True, on_delete=models.CASCADE, related_name="search_choice"
    )
    enabled = models.BooleanField(default=True)

    def __str__(self) -> str:
        return str(self.pk)
