from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from healthmate_site.backups.writing import back_up


class Command(BaseCommand):
    help = "Write the database, the secrets and the uploads to one private file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", help="a new file or a folder (default: backups/ in the data folder)")

    def handle(self, *args: Any, file: str | None, **options: Any) -> None:
        if file and file.endswith("/") and not Path(file).expanduser().is_dir():
            raise CommandError(f"There is no folder {file}: create it, or check that its disk is mounted.")
        path = back_up(Path(file) if file else None)
        self.stdout.write(f"Backed up to {path} ({path.stat().st_size / 1e6:.1f} MB).")
        self.stdout.write("It holds everyone's health data and the keys to it: keep a private copy on another disk.")
