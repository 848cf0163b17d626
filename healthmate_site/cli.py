"""The `healthmate` command and `manage.py`: Django's commands, with the embedded servers running."""

import os
import sys
from contextlib import nullcontext

from healthmate_site.embedded.servers import embedded_servers
from healthmate_site.environment import SetupError

_NEED_NO_SERVERS = {"check", "compilemessages", "help", "makemessages", "spectacular", "startapp", "version"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "healthmate_site.settings")
    try:
        _manage(sys.argv[1:])
    except SetupError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _manage(arguments: list[str]) -> None:
    from django.core.management import execute_from_command_line

    needs_servers = arguments and arguments[0] not in _NEED_NO_SERVERS and not {"-h", "--help"} & set(arguments)
    with embedded_servers() if needs_servers else nullcontext():
        execute_from_command_line([sys.argv[0], *arguments])
