"""Six invented weeks of a steady voice."""

from datetime import datetime, time, timedelta
from decimal import Decimal
from random import Random

from django.utils.translation import gettext as _

from accounts.models import User
from records.metrics import Metric
from records.services.readings import NewReading, record_readings
from voice.diary.consent import CONSENT_VERSION
from voice.diary.models import Diary, Recording

_DAYS = 42
_MEAN_AND_SD = {
    "pitch_hz": (182, 4),
    "pitch_range_semitones": (7.5, 0.5),
    "f1_hz": (520, 15),
    "f2_hz": (1620, 40),
    "f3_hz": (2780, 50),
    "jitter_percent": (1.8, 0.15),
    "shimmer_percent": (8.5, 0.6),
    "hnr_db": (14, 0.8),
    "syllables_per_second": (3.6, 0.15),
    "pause_percent": (16, 3),
    "energy_db": (-24, 1.5),
}
_LEFT_OUT = {2: Recording.LeftOut.SHORT, 9: Recording.LeftOut.NOISY}


def add_demo_voice_diary(*, user: User) -> None:
    person, chance = user.person, Random(42)  # noqa: S311
    diary = Diary.objects.create(user=user, consent_version=CONSENT_VERSION)
    recordings, moods = [], []
    for back in range(1, _DAYS + 1):
        at = datetime.combine(person.today() - timedelta(days=back), time(9, chance.randrange(60)), person.zone)
        measured = {name: chance.gauss(*shape) for name, shape in _MEAN_AND_SD.items()}
        features = {**measured, "pause_count": 2, "mfcc": [chance.gauss(0, 8) for _coefficient in range(12)]}
        fields = {"left_out": _LEFT_OUT[back]} if back in _LEFT_OUT else features
        recordings.append(Recording(diary=diary, at=at, date=at.date(), language=person.language, seconds=6, **fields))
        mood = Decimal(chance.choice([3, 4, 4, 4, 5]))
        moods.append(NewReading(metric=Metric.MOOD, value=mood, at=at, note=_("Fictional")))
    Recording.objects.bulk_create(recordings)
    record_readings(actor=user, person=person, readings=moods)
