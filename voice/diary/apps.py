from importlib import import_module

from django.apps import AppConfig


class DiaryConfig(AppConfig):
    name = "voice.diary"

    def ready(self) -> None:
        import_module("voice.diary.receivers")
