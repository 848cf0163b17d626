"""Runs the checks in order. One that breaks does not stop the others."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured

from healthmate_site.doctor.findings import Finding, Verdict, fail, ok, warn
from healthmate_site.embedded.servers import embedded_servers
from healthmate_site.environment import SetupError, data_dir


def examine() -> int:
    """Prints a line for each check, and gives the exit status."""
    report = _Report()
    if report.passes("start-up", _set_up):
        with ExitStack() as stack:
            try:
                stack.enter_context(embedded_servers())
            except (SetupError, OSError) as error:
                report.add("servers", fail(str(error)))
            _check_everything(report)
    return 1 if report.has_failures else 0


class _Report:
    has_failures = False

    def add(self, name: str, finding: Finding) -> None:
        self.has_failures |= finding.verdict == Verdict.FAIL
        print(f"{finding.verdict:<6}{name:<19}{' '.join(finding.text.split())}", flush=True)

    def passes(self, name: str, check: Callable[[], Finding], *, blocked_by: str = "") -> bool:
        try:
            finding = warn(f"Not checked: first put {blocked_by} right.") if blocked_by else check()
        except SetupError as error:
            finding = fail(str(error))
        except Exception as error:
            finding = fail(f"The check itself failed ({type(error).__name__}): put the failures above right first.")
        self.add(name, finding)
        return not blocked_by and finding.verdict != Verdict.FAIL


def _set_up() -> Finding:
    try:
        django.setup()
    except (ValueError, LookupError, OSError, ImportError, ImproperlyConfigured) as error:
        return fail(f"HealthMate cannot load ({error}): check .env, the environment and the data folder's files.")
    return ok(f"HealthMate {version('healthmate')}, with its data in {data_dir()}")


def _check_everything(report: _Report) -> None:
    # These need Django to be set up.
    from healthmate_site.doctor import models, parts, setting_up
    from healthmate_site.serving.heartbeat import QUEUES

    report.passes("settings", setting_up.system_checks)
    report.passes("data folder", setting_up.data_folder)
    report.passes("disk", setting_up.disk_space)
    schema = "" if report.passes("database", parts.database_server) else "the database"
    if not report.passes("migrations", parts.migrations, blocked_by=schema):
        schema = "the database"
    redis = "" if report.passes("redis", parts.redis_server) else "Redis"
    for queue in QUEUES:
        report.passes(f"{queue} worker", partial(parts.worker, queue), blocked_by=redis)
    report.passes("beat", parts.beat, blocked_by=redis)
    report.passes("web server", parts.web_server)
    report.passes("https", setting_up.https)
    report.passes("administrator", setting_up.administrator, blocked_by=schema)
    report.passes("chat model", models.chat_model, blocked_by=schema)
    report.passes("embedding model", models.embedding_model)
    report.passes("speech model", models.speech_model)
    report.passes("mail", setting_up.mail)
    report.passes("backup", setting_up.backup)
