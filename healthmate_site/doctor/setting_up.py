"""What operators commonly forget or mistype."""

import shutil
import stat
from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks
from django.core.mail import get_connection
from django.utils import timezone

from accounts.services.administrator import administrator_link
from healthmate_site.backups.writing import last_backup_at
from healthmate_site.doctor.findings import Finding, fail, ok, warn

_TOO_LITTLE_GB, _LITTLE_GB = 0.5, 2
_OLD_BACKUP = timedelta(days=7)


def system_checks() -> Finding:
    if errors := [message for message in checks.run_checks() if message.is_serious()]:
        return fail(" ".join(f"{error.msg} {error.hint or ''}" for error in errors))
    if settings.DEBUG:
        return warn("Debug pages show health data: unset HEALTHMATE_DEBUG.")
    if not settings.RATE_LIMITS:
        return warn("Passwords can be guessed and the site's key spent without limit: unset HEALTHMATE_RATE_LIMITS.")
    return ok("Valid")


def data_folder() -> Finding:
    if settings.DATA_DIR.stat().st_mode & (stat.S_IRGRP | stat.S_IWGRP | stat.S_IROTH | stat.S_IWOTH):
        return warn(f"Other users can look inside: run `chmod 700 {settings.DATA_DIR}`.")
    return ok("Private")


def disk_space() -> Finding:
    folders = [folder for folder in (settings.DATA_DIR, settings.CACHE_DIR) if folder.exists()]
    free_gb, fullest = min((shutil.disk_usage(folder).free / 1e9, folder) for folder in folders)
    if free_gb >= _LITTLE_GB:
        return ok(f"{free_gb:.0f} GB free")
    verdict = fail if free_gb < _TOO_LITTLE_GB else warn
    return verdict(f"Only {free_gb:.1f} GB free at {fullest}: make room, as a full disk stops the database.")


def https() -> Finding:
    site = urlsplit(settings.SITE_URL)
    if site.scheme not in ("http", "https") or not site.hostname or site.path:
        return fail("HEALTHMATE_SITE_URL must look like https://health.example.org, with no path.")
    if site.scheme == "http":
        return warn("Off, so phones allow no microphone or push, and passwords travel unencrypted: start with --https.")
    return ok("On, with secure cookies")


def administrator() -> Finding:
    return warn("There is none: `healthmate admin_link` makes one.") if administrator_link() else ok("Exists")


def mail() -> Finding:
    if "smtp" not in settings.EMAIL_BACKEND:
        return warn("Not set up, so a forgotten password needs the administrator: set HEALTHMATE_EMAIL_URL.")
    if not settings.OUTBOUND:
        return warn("Not tried, since HEALTHMATE_OUTBOUND is off.")
    try:
        with get_connection():
            return ok(f"{settings.EMAIL_HOST} accepts us")
    except OSError as error:
        return fail(f"{settings.EMAIL_HOST} does not let us in ({type(error).__name__}): check HEALTHMATE_EMAIL_URL.")


def backup() -> Finding:
    made_at = last_backup_at()
    if made_at is None or timezone.now() - made_at > _OLD_BACKUP:
        return warn(f"None in the last {_OLD_BACKUP.days} days: run `healthmate backup`.")
    return ok(f"Last made on {made_at:%Y-%m-%d}")
