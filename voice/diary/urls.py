from django.urls import path

from voice.diary.api import VoiceDiaryApi

urlpatterns = [path("voice/diary", VoiceDiaryApi.as_view(), name="voice-diary")]
