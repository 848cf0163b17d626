from django.apps import AppConfig
from django.db.models.signals import post_delete


class ArchivesConfig(AppConfig):
    name = "archives"

    def ready(self) -> None:
        from archives.report.links import end_carers_links
        from archives.services.forgetting import forget_thread
        from chat.signals import thread_withdrawn

        thread_withdrawn.connect(forget_thread)
        post_delete.connect(end_carers_links, sender="accounts.Share")
