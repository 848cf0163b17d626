from datetime import timedelta

import numpy as np
from django.utils import timezone

from care.tests.test_plans import log
from voice.diary.consent import CONSENT_VERSION
from voice.diary.models import Diary, Recording

DIARY = "/api/v1/voice/diary"
USUAL = {
    **{"pitch_hz": 180, "pitch_range_semitones": 8, "syllables_per_second": 4, "pause_percent": 15, "energy_db": -24},
    **{"hnr_db": 14, "jitter_percent": 1.8, "shimmer_percent": 9, "f1_hz": 520, "f2_hz": 1600, "f3_hz": 2700},
}
TIRED = {"pitch_range_semitones": 5.5, "syllables_per_second": 3.2}


def talk(user, *, days, ending_days_ago=0, language="en", **changes):
    """One recording a day."""
    diary = Diary.objects.get_or_create(user=user, consent_version=CONSENT_VERSION)[0]
    chance = np.random.default_rng(days)
    Recording.objects.bulk_create(
        Recording(
            diary=diary,
            at=timezone.now() - timedelta(days=back),
            date=user.person.today() - timedelta(days=back),
            language=language,
            seconds=5,
            mfcc=chance.normal(0, 5, 12).tolist(),
            **{name: value * chance.normal(1, 0.02) for name, value in (USUAL | changes).items()},
        )
        for back in range(ending_days_ago, ending_days_ago + days)
    )


def change_voice(user, *, days=5, to=TIRED):
    """Two well weeks, and then these days."""
    talk(user, days=14, ending_days_ago=days)
    log(user, "mood", [4] * 14, ending_days_ago=days)
    talk(user, days=days, **to)
