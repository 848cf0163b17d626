from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from healthmate_site.backups.restoring import restore


class Command(BaseCommand):
    help = "Bring a site back from a backup. The site must be stopped."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace the site's data, after backing it up")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        restore(file, overwrite=overwrite, tell=self.stdout.write)
