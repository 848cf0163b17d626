import sys
from typing import Any

from django.core.management import BaseCommand

from healthmate_site.doctor.report import examine


class Command(BaseCommand):
    """Puts `doctor` in Django's list of commands. The `healthmate` command takes a shorter way to it."""

    help = "Check each part of the site, and say what to do about any that is wrong."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        sys.exit(examine())
