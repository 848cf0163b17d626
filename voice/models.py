from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from language.script import Language
from voice.engines import ENGINES, PIPER


class VoiceSettings(models.Model):
    """How a user is spoken to. Someone who has changed nothing has no row."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    engine = models.CharField(max_length=16, default=PIPER.id)
    voice_en = models.CharField(max_length=64, blank=True)
    voice_zh = models.CharField(max_length=64, blank=True)
    speed = models.FloatField(default=1.0, validators=[MinValueValidator(0.5), MaxValueValidator(2.0)])
    speak_replies = models.BooleanField(default=False, help_text="Also read out the replies to typed messages.")

    def __str__(self) -> str:
        return str(self.pk)

    def voice(self, language: Language) -> str:
        return ENGINES[self.engine].voice(language, wanted=self.voice_zh if language == "zh" else self.voice_en)
