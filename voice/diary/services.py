from dataclasses import asdict

import numpy as np
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from numpy.typing import NDArray

from accounts.models import User
from accounts.services.audit import audit
from voice.diary.consent import CONSENT_VERSION
from voice.diary.models import Diary, Recording
from voice.diary.selectors import can_measure
from voice.diary.wording import UNAVAILABLE


@transaction.atomic
def give_consent(*, user: User) -> None:
    if not can_measure():
        raise ValidationError(UNAVAILABLE)
    _diary, is_new = Diary.objects.get_or_create(user=user, defaults={"consent_version": CONSENT_VERSION})
    if is_new:
        audit(actor=user, action="voice_diary.consent_given", version=CONSENT_VERSION)


@transaction.atomic
def withdraw_consent(*, user: User) -> None:
    """The lock waits for a recording that is being stored, so that it is deleted too."""
    if diary := Diary.objects.select_for_update().filter(user=user).first():
        diary.delete()
        audit(actor=user, action="voice_diary.consent_withdrawn")


def add_recording(*, diary: Diary, samples: NDArray[np.float32], language: str) -> None:
    """Stores nothing if this consent was withdrawn meanwhile, even if another has been given since."""
    from voice.diary.features import SAMPLE_RATE, UnusableClipError, extract_features

    try:
        measured = asdict(extract_features(samples))
    except UnusableClipError as error:
        measured = {"left_out": error.reason}
    with transaction.atomic():
        if Diary.objects.select_for_update(no_key=True).filter(pk=diary.pk).first():
            Recording.objects.create(
                diary=diary,
                at=timezone.now(),
                date=diary.user.person.today(),
                language=language,
                seconds=len(samples) / SAMPLE_RATE,
                **measured,
            )
