from django.apps import AppConfig


class LabsConfig(AppConfig):
    name = "records.labs"

    def ready(self) -> None:
        from records.labs import receivers  # noqa: F401
