from collections import defaultdict
from datetime import date, timedelta
from importlib.util import find_spec

import numpy as np
from django.db.models import QuerySet

from accounts.models import User
from database.prepared import Prepared, Slot
from records.series import run_starts
from voice.diary.baseline import MEASURES, TIMBRE, Days
from voice.diary.models import Diary, Recording
from voice.diary.wellness import well_days

_LOOKS_BACK = timedelta(days=365)
_LATELY = timedelta(days=30)
_COLUMNS = [measure.name for measure in MEASURES if measure.name != TIMBRE]


def can_measure() -> bool:
    return find_spec("parselmouth") is not None


def diary_is_on(user: User) -> bool:
    return bool(_diary_of(user=user.pk))


@Prepared
def _diary_of(user: Slot) -> QuerySet[Diary]:
    return Diary.objects.filter(user=user)


def days_by_language(*, user: User, today: date) -> dict[str, Days]:
    """Pace and melody differ between languages, so each has its own baseline. The one most spoken lately is first."""
    kept = Recording.objects.filter(diary__user=user, left_out="", date__range=(today - _LOOKS_BACK, today))
    spoken = defaultdict(list)
    for language, day, mfcc, *values in kept.order_by("date").values_list("language", "date", "mfcc", *_COLUMNS):
        spoken[language].append([day.toordinal(), *values, *mfcc])
    if not spoken:
        return {}
    first = date.fromordinal(min(rows[0][0] for rows in spoken.values()))
    well = [day.toordinal() for day in well_days(user=user, since=first)]
    days = {language: _by_day(rows, well=well) for language, rows in spoken.items()}
    lately = (today - _LATELY).toordinal()
    return dict(sorted(days.items(), key=lambda one: (-(one[1].ordinals > lately).sum(), -len(one[1].ordinals))))


def left_out_lately(*, user: User, today: date) -> QuerySet[Recording]:
    return Recording.objects.filter(diary__user=user, date__gt=today - _LATELY).exclude(left_out="").order_by("-at")


def _by_day(rows: list[list[float]], *, well: list[int]) -> Days:
    """Medians, so that a talkative day weighs no more than another, and a visitor's clip hardly at all."""
    table = np.array(rows)
    days = np.split(table, run_starts(table[:, 0].astype(np.int32))[1:])
    medians = np.array([np.median(day, axis=0) for day in days])
    ordinals, (values, mfcc) = medians[:, 0].astype(np.int64), np.hsplit(medians[:, 1:], [len(_COLUMNS)])
    return Days(ordinals, np.isin(ordinals, well), dict(zip(_COLUMNS, values.T, strict=True)), mfcc)
