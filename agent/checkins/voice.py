"""When to ask after a changed voice. A tired voice and short nights are one matter, and get one check-in."""

from datetime import date, timedelta

from django.db.models import Max, Q, QuerySet

from accounts.models import User
from archives.models import Memory
from records.metrics import Metric
from voice.diary.baseline import DAYS_BETWEEN_QUESTIONS, is_worth_a_question
from voice.diary.selectors import days_by_language

ABOUT_VOICE = "voice"


def voice_is_worth_a_question(*, user: User, today: date) -> bool:
    voices = days_by_language(user=user, today=today).values()
    if not voices:
        return False
    complaints = [str(pk) for pk in complaints_of_tiredness(user=user).values_list("pk", flat=True)]
    same_matter = Q(about__in=[ABOUT_VOICE, Metric.SLEEP, *complaints])
    asked_on = user.nudges.filter(same_matter).aggregate(last=Max("date"))["last"]
    return any(is_worth_a_question(days, today=today, asked_on=asked_on) for days in voices)


def has_asked_after_voice(*, user: User, today: date) -> bool:
    return user.nudges.filter(about=ABOUT_VOICE, date__gt=today - timedelta(days=DAYS_BETWEEN_QUESTIONS)).exists()


def complaints_of_tiredness(*, user: User) -> QuerySet[Memory]:
    return user.memories.filter(kind=Memory.Kind.SYMPTOM, about="", tags__overlap=["insomnia", "tiredness"])
