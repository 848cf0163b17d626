from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from agent.demo import create_demo_account


class Command(BaseCommand):
    help = "Adds an account filled with fictional data, and prints how to sign in to it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--language", choices=["en", "zh"], default="en")
        parser.add_argument("--timezone", help="Default: Europe/London, or Asia/Shanghai for Chinese.")

    def handle(self, *args: Any, language: str, timezone: str | None, **options: Any) -> None:
        user, password = create_demo_account(language=language, timezone=timezone)
        self.stdout.write(f"Sign in at {settings.SITE_URL} as {user.username}, with the password {password}")
        self.stdout.write("Everything in this account is fictional.")
