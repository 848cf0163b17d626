import time
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from inference.embeddings import files
from inference.hub import DownloadError

_RETRY_AFTER_S = 600


class Command(BaseCommand):
    help = "Download and build the embedding model, unless it is there. Until then, search goes by keywords."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--keep-trying", action="store_true", help="try again every ten minutes")

    def handle(self, *args: Any, keep_trying: bool, **options: Any) -> None:
        files.failure_mark().unlink(missing_ok=True)
        while not settings.EMBEDDING_MODEL and not files.is_there():
            self.stdout.write("Downloading the embedding model (480 MB, once). Search goes by keywords meanwhile.")
            try:
                files.obtain()
            except (DownloadError, OSError) as error:
                files.failure_mark().touch()
                problem = f"The embedding model could not be fetched; HF_ENDPOINT names a mirror. {error}"
                if not keep_trying:
                    raise CommandError(problem) from error
                self.stderr.write(problem)
                time.sleep(_RETRY_AFTER_S)
            else:
                files.failure_mark().unlink(missing_ok=True)
