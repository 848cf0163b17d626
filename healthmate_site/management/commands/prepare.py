from io import StringIO
from typing import Any

from django.core.management import BaseCommand, call_command

from healthmate_site.environment import SetupError
from healthmate_site.health import redis_answers
from healthmate_site.management.schema import migrate_if_needed
from knowledge.library.cards import install_cards


class Command(BaseCommand):
    help = "Check the settings, migrate, and print the link that creates the first administrator."

    def handle(self, *args: Any, **options: Any) -> None:
        if not redis_answers():
            raise SetupError("Redis does not answer: check REDIS_URL, and that its server is running.")
        migrate_if_needed()
        install_cards()
        if link := call_command("admin_link", stdout=StringIO()):
            self.stdout.write(
                f"Once the site is running, this one-time link creates its administrator:\n\n  {link}\n\n"
            )
