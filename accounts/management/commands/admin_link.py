from typing import Any

from django.core.management.base import BaseCommand

from accounts.services.administrator import administrator_link


class Command(BaseCommand):
    help = "Print a one-time link that creates the administrator, or nothing if there is one."

    def handle(self, *args: Any, **options: Any) -> str | None:
        return administrator_link()
