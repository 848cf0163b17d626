"""Everything that can be refused or can fail is done before the site's data is touched."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.db.migrations.loader import MigrationLoader

from healthmate_site.backups import database
from healthmate_site.backups.layout import DATABASE, MANIFEST, SECRETS, UPLOADS, Manifest
from healthmate_site.backups.writing import back_up, uploaded_files
from healthmate_site.embedded.locks import locked
from healthmate_site.environment import SetupError, data_dir, run_dir

# What a ZIP reader raises depends on which bytes are wrong.
_DAMAGE = (BadZipFile, EOFError, KeyError, RuntimeError, ValueError, zlib.error)


def restore(path: Path, *, overwrite: bool, tell: Callable[[str], object]) -> None:
    with _site_stopped(), tempfile.TemporaryDirectory(dir=data_dir(), prefix=".restoring-") as folder:
        unpacked = Path(folder)
        manifest = _unpack(path, unpacked)
        loader = MigrationLoader(None)
        _refuse_newer(manifest, loader)
        _refuse_other_keys(unpacked)
        if database.has_other_clients():
            raise SetupError("The database is in use: stop HealthMate on every host, then restore.")
        if database.holds_data() or uploaded_files():
            if not overwrite:
                raise SetupError("This site already has data. To replace it with the backup, add --overwrite.")
            tell(f"The data that is being replaced is kept in {back_up()}")
        database.replace_with(unpacked / DATABASE)
        _put_files_in_place(unpacked)
        if set(loader.graph.nodes) - set(manifest.migrations):
            tell("Updating the database to this version...")
            _migrate()
    tell(f"Restored the backup of {manifest.made_at:%Y-%m-%d %H:%M} UTC. You can start HealthMate now.")


@contextmanager
def _site_stopped() -> Iterator[None]:
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(run_dir() / "serve.lock", wait=False))
        except BlockingIOError:
            raise SetupError(f"HealthMate is running on the data folder {data_dir()}: stop it, then restore.") from None
        yield


def _unpack(path: Path, folder: Path) -> Manifest:
    """Reading each entry checks its checksum."""
    umask = os.umask(0o077)
    try:
        with ZipFile(path.expanduser()) as archive:
            manifest = Manifest.model_validate_json(archive.read(MANIFEST))
            uploads = [name for name in archive.namelist() if name.startswith(UPLOADS)]
            archive.extractall(folder, [DATABASE, *SECRETS, *uploads])
    except _DAMAGE as error:
        raise SetupError(f"{path} is damaged, or is not a HealthMate backup. Nothing was changed.") from error
    except OSError as error:
        raise SetupError(f"{path} could not be unpacked ({error.strerror}). Nothing was changed.") from error
    finally:
        os.umask(umask)
    return manifest


def _refuse_newer(manifest: Manifest, loader: MigrationLoader) -> None:
    known = {*loader.disk_migrations, *(old for new in loader.disk_migrations.values() for old in new.replaces)}
    if _numbers(manifest.version) > _numbers(version("healthmate")) or set(manifest.migrations) - known:
        raise SetupError(f"This backup is from a newer HealthMate ({manifest.version}): upgrade, then restore.")


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)[:3]]


def _refuse_other_keys(unpacked: Path) -> None:
    for name in SECRETS:
        variable = f"HEALTHMATE_{name.upper()}"
        if (given := os.environ.get(variable)) and given != (unpacked / name).read_text():
            raise SetupError(
                f"{variable} is not the key that this backup needs: unset it, or set it to the contents of "
                f"the backup's file {name}."
            )


def _put_files_in_place(unpacked: Path) -> None:
    uploads = Path(settings.MEDIA_ROOT)
    try:
        for name in SECRETS:
            (unpacked / name).replace(data_dir() / name)
        uploads.mkdir(mode=0o700, parents=True, exist_ok=True)
        # File by file, as the folder may be a mount point on another disk.
        for old in uploaded_files():
            old.unlink()
        if (unpacked / UPLOADS).exists():
            shutil.copytree(unpacked / UPLOADS, uploads, copy_function=shutil.move, dirs_exist_ok=True)
    except OSError as error:
        raise SetupError(
            f"The database is restored, but not all files ({error}): put that right, then restore with --overwrite."
        ) from error


def _migrate() -> None:
    # In a new process, which reads the restored keys.
    if subprocess.call([sys.executable, "-P", "-m", "healthmate_site", "migrate", "--verbosity=0", "--skip-checks"]):
        raise SetupError("The backup is restored, but could not be updated; the messages above say why.")
