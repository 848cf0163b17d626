from typing import Any
from uuid import UUID

import numpy as np
from django.dispatch import receiver
from numpy.typing import NDArray

from voice.diary.models import Diary
from voice.diary.selectors import can_measure
from voice.diary.services import add_recording
from voice.signals import speech_heard


@receiver(speech_heard)
def measure_the_voice(*, user_id: UUID | str, samples: NDArray[np.float32], language: str, **kwargs: Any) -> None:
    """Runs inside the transcription's task, since the sound is kept nowhere else."""
    diary = Diary.objects.select_related("user__person").filter(user_id=user_id).first()
    if diary and can_measure():
        add_recording(diary=diary, samples=samples, language=language)
