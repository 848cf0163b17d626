from typing import Any

from accounts.models import User
from voice.models import VoiceSettings


def change_voice_settings(*, user: User, **changes: Any) -> VoiceSettings:
    return VoiceSettings.objects.update_or_create(user=user, defaults=changes)[0]
