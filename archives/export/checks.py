"""Rules that services enforce and fields do not. A restored row must keep them, or it could stall a shared sweep."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from accounts.models.people import validate_zone
from archives.models import Archive
from care.models import Plan, Reminder
from care.recurrence import Repeat, next_occurrence
from care.services.reminders import check_schedule
from records.labs.models import LabReport
from records.metrics import Context, Metric
from records.models import Target
from voice.diary.consent import CONSENT_VERSION
from voice.diary.models import Diary
from voice.engines import ENGINES
from voice.models import VoiceSettings

_LONGEST_PLAN = timedelta(days=3660)


def check_and_plan_reminder(reminder: Reminder) -> None:
    """It next fires at its first time from now on, so nothing that has passed is sent."""
    person = reminder.person
    validate_zone(reminder.timezone)
    # It may have begun longer ago than a new one can.
    check_schedule(replace(reminder.schedule, start=person.today(), until=None), person=person)
    if not reminder.pinned and reminder.repeat != Repeat.INTERVAL:
        reminder.timezone = person.timezone
    if reminder.next_at is None or reminder.paused or (reminder.medicine and reminder.medicine.stopped_on):
        reminder.upcoming = None
    else:
        # One that was resting until a later day goes on resting.
        after = max(timezone.now(), reminder.next_at - timedelta(minutes=1))
        reminder.upcoming = next_occurrence(reminder.schedule, reminder.zone, after=after)


def check_target(target: Target) -> None:
    _require(target.metric in list(Metric) and target.context in ["", *Context])
    _require(target.low is not None or target.high is not None)


def check_lab_report(report: LabReport) -> None:
    _require(report.date is not None)


def check_plan(plan: Plan) -> None:
    _require(plan.target > 0 and 1 <= plan.days_a_week <= 7 and plan.start <= plan.until <= plan.start + _LONGEST_PLAN)


def check_archive(archive: Archive) -> None:
    _require(archive.mood_score is None or 1 <= archive.mood_score <= len(Archive.MOODS))


def check_diary(diary: Diary) -> None:
    _require(diary.consent_version <= CONSENT_VERSION)


def check_voice_settings(settings: VoiceSettings) -> None:
    _require(settings.engine in ENGINES)


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError
