from django.apps import AppConfig


class ArchivesConfig(AppConfig):
    name = "archives"

    def ready(self) -> None:
        from archives.services.forgetting import forget_thread
        from chat.signals import thread_withdrawn

        thread_withdrawn.connect(forget_thread)
