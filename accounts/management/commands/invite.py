from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.services.invitations import invite


class Command(BaseCommand):
    help = "Print a link that lets one person sign up, within 14 days."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("note", nargs="?", default="", help="whom it is for")

    def handle(self, *args: Any, **options: Any) -> str:
        try:
            return invite(actor=None, note=options["note"])
        except ValidationError as refusal:
            raise CommandError(refusal.messages[0]) from None
