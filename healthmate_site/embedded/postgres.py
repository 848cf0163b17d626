"""The embedded PostgreSQL. It has no TCP port; its socket lies in a folder that only its owner can enter."""

import os
import pwd
import shutil
import stat
import subprocess
import sys
from pathlib import Path
from typing import Any

from healthmate_site.embedded.daemon import Daemon
from healthmate_site.embedded.programs import POSTGRES_MAJOR, is_open_to_all, program
from healthmate_site.environment import SetupError

_SETTINGS = {
    "listen_addresses": "",
    "unix_socket_directories": ".",
    "unix_socket_permissions": "0700",
    "max_connections": "200",
    "timezone": "UTC",
    "log_timezone": "UTC",
    "io_method": "sync",
    "jit": "off",
    # Failed statements and the details of errors quote what people wrote.
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    "log_checkpoints": "off",
}


def start(daemon: Daemon, *, durable: bool) -> None:
    cluster = daemon.folder
    if not cluster.exists():
        _create_cluster(cluster, durable=durable)
    if (version := (cluster / "PG_VERSION").read_text().strip()) != POSTGRES_MAJOR:
        raise SetupError(f"{cluster} was made by PostgreSQL {version}, but HealthMate embeds {POSTGRES_MAJOR}.")
    # The daemon's lock shows that these are left over, whereas PostgreSQL would trust a reused process id.
    for leftover in ("postmaster.pid", ".s.PGSQL.5432.lock"):
        (cluster / leftover).unlink(missing_ok=True)
    settings = _SETTINGS | {"fsync": "on" if durable else "off"}
    daemon.start(
        [program("postgres"), *(f"--{name}={value}" for name, value in settings.items())], **_hand_over(cluster)
    )


def is_ready(daemon: Daemon) -> bool:
    try:
        return (daemon.folder / "postmaster.pid").read_bytes().split()[-1:] == [b"ready"]
    except FileNotFoundError:
        return False


def _create_cluster(cluster: Path, *, durable: bool) -> None:
    initdb: list[str | Path] = [program("initdb"), "--username=healthmate", "--auth-local=trust", "--auth-host=reject"]
    initdb += ["--encoding=UTF8", "--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
    # Built aside and then renamed, so that an interrupted first start leaves no half-made database.
    draft = cluster.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    options = {"cwd": draft, "check": True, "capture_output": True, **_hand_over(draft)}
    try:
        subprocess.run(initdb if durable else [*initdb, "--no-sync"], **options)
        subprocess.run([program("postgres"), "--single", "postgres"], input=b"CREATE DATABASE healthmate", **options)
    except subprocess.CalledProcessError as error:
        reason = " ".join(error.stderr.decode(errors="replace").split())
        raise SetupError(f"The database could not be created in {cluster} ({reason}).") from error
    draft.rename(cluster)


def _hand_over(cluster: Path) -> dict[str, Any]:
    """Give the cluster to the user who will run PostgreSQL, and return the `subprocess` options that do so."""
    cluster.chmod(0o700)
    variables = {"LC_ALL": "C", "PGDATA": str(cluster)}
    if os.geteuid() != 0:
        return {"env": variables}

    nobody = pwd.getpwnam("nobody")  # PostgreSQL refuses to run as root.
    if cluster.stat().st_uid != nobody.pw_uid:
        for path in (*cluster.rglob("*"), cluster):
            os.chown(path, nobody.pw_uid, nobody.pw_gid, follow_symlinks=False)
    if sys.platform == "linux":
        # Root enters the folder before it steps down, and this path leads there past any closed parent.
        variables["PGDATA"] = "/proc/self/cwd"
    else:
        cluster.parent.chmod(cluster.parent.stat().st_mode | stat.S_IXOTH)
        if not is_open_to_all(cluster.parent):
            raise SetupError(f"PostgreSQL's user cannot reach {cluster}: run HealthMate as an ordinary user.")
    return {"env": variables, "user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
