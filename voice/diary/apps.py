from django.apps import AppConfig


class DiaryConfig(AppConfig):
    name = "voice.diary"
