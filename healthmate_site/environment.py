"""Where things live and how to reach them, known before Django is set up."""

import hashlib
import os
import re
import secrets
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import environ

_CHECKOUT = Path(__file__).resolve().parent.parent
# A socket's path holds 103 bytes on macOS, and the longest of ours adds 23 to the folder's.
_FIT_FOR_SOCKET_URL = re.compile(r"[A-Za-z0-9/._-]{1,80}")


class SetupError(Exception):
    """HealthMate cannot start. The message is one sentence for whoever ran the command."""


def _env_file() -> Path:
    if chosen := os.environ.get("HEALTHMATE_ENV_FILE"):
        return Path(chosen)
    return _CHECKOUT / ".env" if (_CHECKOUT / ".env").is_file() else Path(".env")


env = environ.Env()
if _env_file().is_file():
    env.read_env(_env_file(), encoding="utf-8-sig")


def _folder(variable: str, *, default: Path) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().resolve()


def data_dir() -> Path:
    """The private folder of user data, secrets and the embedded servers' state, created on first use."""
    default = Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share") / "healthmate"
    if sys.platform == "darwin" and os.geteuid() == 0:
        default = Path("/var/lib/healthmate")  # PostgreSQL's user could not reach root's home.
    folder = _folder("HEALTHMATE_DATA_DIR", default=default)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(
            f"The data folder {folder} cannot be created ({error.strerror}): set HEALTHMATE_DATA_DIR to another."
        ) from error
    if not os.access(folder, os.W_OK | os.X_OK):
        raise SetupError(f"This user may not write to the data folder {folder}: set HEALTHMATE_DATA_DIR to another.")
    return folder


def run_dir() -> Path:
    """The part of the data folder that holds locks and logs, none of which needs a backup."""
    folder = data_dir() / "run"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def cache_dir() -> Path:
    """The folder of downloaded programs and models, shared by all data folders. It may not exist yet."""
    return _folder("HEALTHMATE_CACHE_DIR", default=Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache") / "healthmate")


def socket_root() -> Path:
    """The data folder, or where `embedded` links to it if its own path would not do in a socket's URL."""
    folder = data_dir()
    if _FIT_FOR_SOCKET_URL.fullmatch(str(folder)):
        return folder
    digest = hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]
    # TMPDIR may be long, and may differ between two processes that share the servers.
    return Path(f"/tmp/healthmate-{os.geteuid()}") / digest  # noqa: S108


def database_url() -> str:
    return os.environ.get("DATABASE_URL") or f"postgres://healthmate@/{socket_root()}/postgres/healthmate"


def redis_url() -> str:
    return os.environ.get("REDIS_URL") or f"unix://{socket_root()}/valkey/valkey.sock?db=0"


def site_url() -> str:
    """The address that people open, without a trailing slash: HEALTHMATE_SITE_URL, else where `serve` last ran."""
    if given := os.environ.get("HEALTHMATE_SITE_URL"):
        return given.strip().rstrip("/")
    remembered = run_dir() / "address"
    return remembered.read_text() if remembered.exists() else "http://127.0.0.1:8000"


def remember_address(url: str) -> None:
    (run_dir() / "address").write_text(url)


def secret(name: str) -> str:
    """HEALTHMATE_<NAME> if it is set, else a random value that is made once and kept in the data folder."""
    if given := os.environ.get(f"HEALTHMATE_{name.upper()}"):
        return given
    path = data_dir() / name
    if not path.exists():
        # Linking a finished file lets one of several starting processes win, and none read half a secret.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()
