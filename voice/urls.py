from django.urls import path

from voice.api import ListeningStatusApi, SpeechApi, TranscriptionApi, VoiceSettingsApi

urlpatterns = [
    path("voice/transcriptions", TranscriptionApi.as_view(), name="voice-transcriptions"),
    path("voice/status", ListeningStatusApi.as_view(), name="voice-status"),
    path("voice/settings", VoiceSettingsApi.as_view(), name="voice-settings"),
    path("voice/speech", SpeechApi.as_view(), name="voice-speech"),
]
