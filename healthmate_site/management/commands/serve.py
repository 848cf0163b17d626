from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from healthmate_site.serving import serve


class Command(BaseCommand):
    """Puts `serve` in Django's list of commands. The `healthmate` command takes a shorter way to it."""

    help = serve.serve.__doc__ or ""
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        serve.add_arguments(parser)

    def handle(self, *args: Any, host: str | None, port: int | None, https: str | None, **options: Any) -> None:
        serve.serve(host=host, port=port, https=https)
