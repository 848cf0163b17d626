"""Dumps and loads the database with PostgreSQL's own programs, whichever server holds it."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import IO, Any

import psycopg
from django.db import connection
from psycopg import sql
from psycopg.conninfo import make_conninfo

from healthmate_site.embedded.programs import program
from healthmate_site.environment import SetupError

# pg_dump writes it near the top, and servers before version 17 refuse it.
_NEWER_SETTING = b"SET transaction_timeout = 0;\n"
_HEADER_BYTES = 4096


def connect() -> psycopg.Connection[Any]:
    """A connection outside Django's pool, which would wait long for a server that is down and hide the reason."""
    try:
        return psycopg.connect(make_conninfo(**_parameters()), autocommit=True, connect_timeout=5)
    except psycopg.OperationalError as error:
        reason = str(error).partition("\n")[0]
        raise SetupError(
            f"The database does not answer ({reason}): check DATABASE_URL, and that its server is running."
        ) from error


def tables() -> list[str]:
    return [name for [name] in _rows("SELECT tablename FROM pg_tables WHERE schemaname = current_schema")]


def applied_migrations() -> set[tuple[str, str]]:
    return set(_rows("SELECT app, name FROM django_migrations")) if "django_migrations" in tables() else set()


def holds_data() -> bool:
    """A site that was started, but where nobody has signed up, holds none."""
    names = tables()
    return bool(_rows("SELECT 1 FROM accounts_user LIMIT 1") if "accounts_user" in names else names)


def has_other_clients() -> bool:
    return bool(
        _rows(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND usename = current_user "
            "AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
    )


def dump(target: IO[bytes]) -> None:
    """Writes SQL for one moment of the database, while the site goes on using it."""
    with (
        tempfile.TemporaryFile() as errors,
        _start("pg_dump", "--no-owner", "--no-privileges", "--no-comments", errors=errors) as process,
    ):
        assert process.stdout is not None
        target.write(process.stdout.read(_HEADER_BYTES).replace(_NEWER_SETTING, b"", 1))
        shutil.copyfileobj(process.stdout, target)
        if process.wait():
            raise SetupError(f"The database could not be read ({_first_line(errors)}).")


def replace_with(script: Path) -> None:
    """Drops every table and runs the dump, in one transaction: all of that happens, or none."""
    drops = [f"--command={sql.SQL('DROP TABLE {} CASCADE').format(sql.Identifier(t)).as_string()}" for t in tables()]
    options = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", f"--output={os.devnull}", "--quiet"]
    # The details of an error would quote a row.
    options += ["--set=VERBOSITY=terse", "--command=SET client_min_messages = error"]
    with (
        tempfile.TemporaryFile() as errors,
        _start("psql", *options, *drops, f"--file={script}", errors=errors) as process,
    ):
        try:
            process.communicate()
        finally:
            process.kill()  # If we were interrupted, it must not go on to commit.
        if process.returncode:
            raise SetupError(f"The database refused the backup ({_first_line(errors)}). Nothing was changed.")


def _rows(query: str) -> list[Any]:
    with connect() as database:
        return database.execute(query).fetchall()


def _parameters() -> dict[str, Any]:
    """Those that libpq knows, without what Django adds for psycopg."""
    known = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}
    return {name: value for name, value in connection.get_connection_params().items() if name in known}


def _start(name: str, *arguments: str, errors: IO[bytes]) -> subprocess.Popen[bytes]:
    parameters = _parameters()
    # Other users of the machine can read a command line.
    password = {"PGPASSWORD": parameters.pop("password")} if "password" in parameters else {}
    return subprocess.Popen(
        [program(name), "--no-password", f"--dbname={make_conninfo(**parameters)}", *arguments],
        env=os.environ | password,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=errors,
    )


def _first_line(errors: IO[bytes]) -> str:
    errors.seek(0)
    return errors.readline().decode(errors="replace").strip()
