from importlib import import_module

from django.apps import AppConfig


class ImportsConfig(AppConfig):
    name = "records.imports"

    def ready(self) -> None:
        import_module("records.imports.receivers")
