import os
import secrets
import shutil
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.utils import timezone

from healthmate_site.backups import database
from healthmate_site.backups.layout import DATABASE, MANIFEST, SECRETS, UPLOADS, Manifest
from healthmate_site.environment import SetupError, data_dir, run_dir


def back_up(target: Path | None = None) -> Path:
    """Writes to a new file, or to a dated one in a folder. The file appears only once it is whole."""
    migrations = database.applied_migrations()
    if not migrations:
        raise SetupError("This site has no data yet: check HEALTHMATE_DATA_DIR and DATABASE_URL.")
    manifest = Manifest(version=version("healthmate"), made_at=timezone.now(), migrations=sorted(migrations))
    path = _file_for(target, manifest.made_at)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Like any temporary file, only its owner can read it.
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".unfinished-", delete=False) as draft:
            try:
                with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                    _fill(archive, manifest)
                draft.flush()
                os.fsync(draft.fileno())
                Path(draft.name).replace(path)
            finally:
                Path(draft.name).unlink(missing_ok=True)
    except OSError as error:
        raise SetupError(f"The backup could not be written to {path} ({error.strerror}).") from error
    (run_dir() / "last-backup").touch()
    return path


def last_backup_at() -> datetime | None:
    mark = run_dir() / "last-backup"
    return datetime.fromtimestamp(mark.stat().st_mtime, UTC) if mark.exists() else None


def uploaded_files() -> list[Path]:
    return [Path(folder, name) for folder, _, names in os.walk(settings.MEDIA_ROOT) for name in names]


def _file_for(target: Path | None, made_at: datetime) -> Path:
    path = (target or data_dir() / "backups").expanduser().resolve()
    if target is None or path.is_dir():
        path /= f"healthmate-{made_at:%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.zip"
    if path.exists() and (not path.is_file() or path.stat().st_size):
        raise SetupError(f"{path} already exists: give another name, or a folder.")
    if path.is_relative_to(Path(settings.MEDIA_ROOT).resolve()):
        raise SetupError(f"{path} is among the uploads, which a restore replaces: give another folder.")
    return path


def _fill(archive: ZipFile, manifest: Manifest) -> None:
    archive.writestr(MANIFEST, manifest.model_dump_json())
    for name in SECRETS:
        archive.writestr(name, getattr(settings, name.upper()))
    # Before and after, since files come and go during the dump, and its rows may name either kind.
    _add_new_uploads(archive)
    with archive.open(DATABASE, "w", force_zip64=True) as entry:
        database.dump(entry)
    _add_new_uploads(archive)


def _add_new_uploads(archive: ZipFile) -> None:
    added = set(archive.namelist())
    for path in uploaded_files():
        if (name := UPLOADS + path.relative_to(settings.MEDIA_ROOT).as_posix()) not in added:
            with (
                suppress(FileNotFoundError),
                path.open("rb") as file,
                archive.open(name, "w", force_zip64=True) as entry,
            ):
                shutil.copyfileobj(file, entry)
