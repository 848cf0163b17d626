from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db.models import Q

from accounts.models import User
from accounts.services.recovery import make_reset_link, remove_second_factor


class Command(BaseCommand):
    help = "Print a link with which a user chooses a new password. It works once, within 24 hours."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("login", help="their email address or user name")
        parser.add_argument("--remove-second-factor", action="store_true", help="if they have lost that too")

    def handle(self, *args: Any, **options: Any) -> str:
        login = User.normalize_username(options["login"])
        user = User.objects.filter(Q(username=login) | Q(email=login)).first() if login else None
        if user is None:
            raise CommandError("No account has that email address or user name.")
        if options["remove_second_factor"]:
            remove_second_factor(user=user)
        return make_reset_link(actor=None, user=user)
