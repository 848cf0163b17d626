"""The `healthmate` command and `manage.py`: Django's commands, with the embedded servers running."""

import argparse
import os
import sys
from contextlib import nullcontext

from healthmate_site.embedded.servers import embedded_servers
from healthmate_site.environment import SetupError
from healthmate_site.serving import serve

_NEED_NO_SERVERS = {"check", "compilemessages", "doctor", "help", "makemessages", "spectacular", "startapp", "version"}
_MIND_THE_SCHEMA_THEMSELVES = {
    "backup",
    "dbshell",
    "makemigrations",
    "migrate",
    "prepare",
    "restore",
    "showmigrations",
    "sqlmigrate",
}


def main(*, migrate_first: bool = True) -> None:
    """Run the command in `sys.argv`. With `migrate_first`, a command such as `demo` works on a new data folder."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "healthmate_site.settings")
    command, *arguments = sys.argv[1:] or ["help"]
    try:
        if command == "serve":
            # Not by way of Django, which would stay in the supervisor's memory for as long as the site runs.
            parser = argparse.ArgumentParser(prog="healthmate serve", description=serve.serve.__doc__)
            serve.add_arguments(parser)
            serve.serve(**vars(parser.parse_args(arguments)))
        elif command == "doctor" and not arguments:
            # Not by way of Django either, since its settings may be what is broken.
            from healthmate_site.doctor.report import examine

            sys.exit(examine())
        else:
            _manage(command, arguments, migrate_first=migrate_first)
    except SetupError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _manage(command: str, arguments: list[str], *, migrate_first: bool) -> None:
    import django
    from django.core.management import execute_from_command_line, get_commands

    from healthmate_site.management.schema import migrate_if_needed

    only_asks = command.startswith("-") or "--help" in arguments or "-h" in arguments
    needs_servers = command not in _NEED_NO_SERVERS and not only_asks
    with embedded_servers() if needs_servers else nullcontext():
        if needs_servers and migrate_first and command not in _MIND_THE_SCHEMA_THEMSELVES:
            django.setup()
            if command in get_commands():
                migrate_if_needed()
        execute_from_command_line([sys.argv[0], command, *arguments])
