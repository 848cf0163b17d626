from django.apps import AppConfig
from django.db.models.signals import post_delete
from django.utils.module_loading import import_string


class ArchivesConfig(AppConfig):
    name = "archives"

    def ready(self) -> None:
        from archives.export.format import FORMAT
        from archives.report.links import end_carers_links
        from archives.services.forgetting import forget_thread
        from chat.signals import thread_withdrawn
        from records.imports.formats import register_archive

        # By name, so that only a worker with a zip to read loads the parsers.
        register_archive(
            FORMAT,
            claims=lambda archive: import_string("archives.export.reading.is_export")(archive),
            restore=lambda archive, job: import_string("archives.export.restoring.restore_export")(archive, job),
            undo=lambda job: import_string("archives.export.restoring.undo_export")(job),
        )
        thread_withdrawn.connect(forget_thread)
        post_delete.connect(end_carers_links, sender="accounts.Share")
