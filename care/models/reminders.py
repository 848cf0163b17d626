import uuid
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone as clock
from django.utils.translation import gettext_lazy as _

from accounts.models import Person
from care.models.medicines import MAX_LINE_CHARS, Medicine
from care.recurrence import Occurrence, Repeat, Schedule

_AROUND_A_MEAL = {"before": timedelta(minutes=-30), "after": timedelta(minutes=30)}


class Anchor(models.TextChoices):
    """A time that follows the person's routine."""

    BEFORE_BREAKFAST = "before_breakfast", _("before breakfast")
    WITH_BREAKFAST = "with_breakfast", _("with breakfast")
    AFTER_BREAKFAST = "after_breakfast", _("after breakfast")
    BEFORE_LUNCH = "before_lunch", _("before lunch")
    WITH_LUNCH = "with_lunch", _("with lunch")
    AFTER_LUNCH = "after_lunch", _("after lunch")
    BEFORE_DINNER = "before_dinner", _("before dinner")
    WITH_DINNER = "with_dinner", _("with dinner")
    AFTER_DINNER = "after_dinner", _("after dinner")
    AT_BEDTIME = "at_bedtime", _("at bedtime")


class Routine(models.Model):
    """When a person usually eats and goes to bed."""

    person = models.OneToOneField(Person, primary_key=True, on_delete=models.CASCADE, related_name="routine")
    breakfast = models.TimeField(default=time(7, 30))
    lunch = models.TimeField(default=time(12))
    dinner = models.TimeField(default=time(18, 30))
    bedtime = models.TimeField(default=time(22))

    def __str__(self) -> str:
        return str(self.pk)

    def time_of(self, anchor: str) -> time:
        relation, event = anchor.split("_")
        moment = datetime.combine(date(2000, 1, 2), getattr(self, event))
        return (moment + _AROUND_A_MEAL.get(relation, timedelta())).time()


class Reminder(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    person = models.ForeignKey(Person, on_delete=models.CASCADE, related_name="reminders")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    created_at = models.DateTimeField(default=clock.now)
    title = models.CharField(max_length=MAX_LINE_CHARS)
    medicine = models.ForeignKey(Medicine, null=True, blank=True, on_delete=models.CASCADE, related_name="reminders")
    is_dose = models.BooleanField(default=False, help_text="Each occurrence is a dose to take or skip.")

    repeat = models.CharField(max_length=10, choices=[(repeat.value, repeat.value) for repeat in Repeat])
    times = ArrayField(models.TimeField())
    anchors = ArrayField(models.CharField(max_length=20, choices=Anchor), default=list, blank=True)
    start = models.DateField()
    every = models.PositiveSmallIntegerField(default=1)
    weekdays = ArrayField(models.PositiveSmallIntegerField(), default=list, blank=True)
    monthdays = ArrayField(models.PositiveSmallIntegerField(), default=list, blank=True)
    until = models.DateField(null=True, blank=True)
    timezone = models.CharField(max_length=64, help_text="Whose clock the times are on.")
    pinned = models.BooleanField(default=False, help_text="It stays on that clock when the person's zone changes.")
    paused = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0)

    # The occurrence to fire next: its instant, which the sweep reads, and its slot. Null when paused or over.
    next_at = models.DateTimeField(null=True, blank=True)
    next_date = models.DateField(null=True, blank=True)
    next_time = models.TimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["next_at"], condition=models.Q(next_at__isnull=False), name="reminder_due")]

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def schedule(self) -> Schedule:
        return Schedule(
            repeat=Repeat(self.repeat),
            times=tuple(self.times),
            start=self.start,
            every=self.every,
            weekdays=tuple(self.weekdays),
            monthdays=tuple(self.monthdays),
            until=self.until,
        )

    @schedule.setter
    def schedule(self, schedule: Schedule) -> None:
        self.repeat, self.start, self.every, self.until = (
            schedule.repeat,
            schedule.start,
            schedule.every,
            schedule.until,
        )
        self.times = sorted(set(schedule.times))
        self.weekdays = sorted(set(schedule.weekdays)) if schedule.repeat is Repeat.WEEKLY else []
        self.monthdays = sorted(set(schedule.monthdays)) if schedule.repeat is Repeat.MONTHLY else []

    @property
    def upcoming(self) -> Occurrence | None:
        if self.next_at is None or self.next_date is None or self.next_time is None:
            return None
        return Occurrence(datetime.combine(self.next_date, self.next_time), self.next_at)

    @upcoming.setter
    def upcoming(self, occurrence: Occurrence | None) -> None:
        self.next_at = occurrence.at if occurrence else None
        self.next_date = occurrence.slot.date() if occurrence else None
        self.next_time = occurrence.slot.time() if occurrence else None
