from accounts.models import User
from voice.models import VoiceSettings


def voice_settings_of(*, user: User) -> VoiceSettings:
    return VoiceSettings.objects.filter(user=user).first() or VoiceSettings(user=user)
