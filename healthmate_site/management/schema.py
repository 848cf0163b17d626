import sys

from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from healthmate_site.environment import SetupError

_MIGRATION_LOCK = 0x4865616C7468  # Any number that nothing else in the database locks.


def migrate_if_needed() -> None:
    """Apply pending migrations. Several processes, on any hosts, may call this at once."""
    try:
        executor = MigrationExecutor(connection)
    except OperationalError as error:
        raise SetupError("The database does not answer: check DATABASE_URL, and that its server is running.") from error
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    print("Updating the database...", file=sys.stderr)
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            call_command("migrate", interactive=False, verbosity=0)
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
