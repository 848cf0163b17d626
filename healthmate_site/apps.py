from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "healthmate_site"

    def ready(self) -> None:
        # Shared tasks bind to this app. The command line imports this package too, and must not pay for Celery.
        import_module("healthmate_site.celery")
        import_module("healthmate_site.monitoring.activity")
