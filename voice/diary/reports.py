"""How a user's voice has been, for the page and for the chat."""

from datetime import date, timedelta
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from voice.diary.baseline import WELL_DAYS_NEEDED, Comparison, Days, assess
from voice.diary.consent import CONSENT_NOTICE
from voice.diary.selectors import can_measure, days_by_language, diary_is_on, left_out_lately
from voice.diary.wording import ADVICE, UNAVAILABLE, WORDS, change_text, summary_of, verdict_of

_CHARTED = timedelta(days=90)
_MOST_LEFT_OUT = 20


def describe_voice(*, user: User) -> str:
    """In Markdown, for the language that they speak most."""
    if not diary_is_on(user):
        off = _(
            "Your voice diary is off, so I keep nothing about how you sound. "
            "You can turn it on in Trends, under Voice diary."
        )
        return off if can_measure() else str(UNAVAILABLE)
    today = user.person.today()
    days = next(iter(days_by_language(user=user, today=today).values()), None)
    if days is None:
        return summary_of(None)
    assessment = assess(days, today=today)
    changes = [f"- {change_text(one)}" for one in assessment.comparisons if one.shift and one.measure.sign]
    return "\n".join([summary_of(assessment), "", *changes]).strip()


def diary_report(*, user: User) -> dict[str, Any]:
    """As `api.VoiceDiarySerializer` describes it."""
    today = user.person.today()
    voices = [_voice(language, days, today) for language, days in days_by_language(user=user, today=today).items()]
    return {
        "available": can_measure(),
        "enabled": diary_is_on(user),
        "notice": CONSENT_NOTICE,
        "summary": voices[0]["summary"] if voices else describe_voice(user=user),
        "voices": voices,
        "left_out": [
            {"at": one.at, "reason": one.left_out, "label": one.get_left_out_display(), "advice": ADVICE[one.left_out]}
            for one in left_out_lately(user=user, today=today)[:_MOST_LEFT_OUT]
        ],
    }


def _voice(language: str, days: Days, today: date) -> dict[str, Any]:
    assessment = assess(days, today=today)
    return {
        "language": language,
        "status": assessment.status,
        "summary": summary_of(assessment),
        "well_days": assessment.well_days,
        "well_days_needed": WELL_DAYS_NEEDED,
        "features": [_feature(one, days, today) for one in assessment.comparisons],
    }


def _feature(comparison: Comparison, days: Days, today: date) -> dict[str, Any]:
    name, usual, margin = comparison.measure.name, comparison.usual, comparison.margin
    words = WORDS[name]
    daily = zip(map(date.fromordinal, days.ordinals), comparison.daily, strict=True)
    return {
        "name": name,
        "label": words.label,
        "meaning": words.meaning,
        "unit_label": words.unit,
        "usual": usual,
        "band": None if usual is None else {"low": usual - margin, "high": usual + margin},
        "lately": comparison.lately,
        "changed": bool(comparison.shift),
        "verdict": verdict_of(comparison),
        "points": [
            {"date": day, "value": one, "text": words.amount(one)} for day, one in daily if day > today - _CHARTED
        ],
    }
