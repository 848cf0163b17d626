"""Whether each server and process is there."""

import ssl

import httpx2
from django.conf import settings
from django.db.migrations.loader import MigrationLoader

from healthmate_site.backups import database
from healthmate_site.doctor.findings import Finding, fail, ok
from healthmate_site.health import redis_answers
from healthmate_site.serving import caddy
from healthmate_site.serving.heartbeat import is_alive

_START = "start the site, or see its log for why this stopped."
_WORK = {
    "turns": "chats get no answer",
    "alerts": "reminders are not sent",
    "voice": "speech does not work",
    "background": "imports, memory and the journal wait",
}


def database_server() -> Finding:
    with database.connect() as connection:
        if not connection.execute("SELECT 1 FROM pg_available_extensions WHERE name = 'vector'").fetchone():
            return fail("The server lacks pgvector: install that extension on it.")
        return ok(f"PostgreSQL {connection.info.server_version // 10_000}, with pgvector")


def migrations() -> Finding:
    if pending := set(MigrationLoader(None).graph.nodes) - database.applied_migrations():
        return fail(f"{len(pending)} not applied: restart the site, or run `healthmate prepare`.")
    return ok("All applied")


def redis_server() -> Finding:
    return ok("Answers") if redis_answers() else fail("No answer: check REDIS_URL, and that its server is running.")


def worker(queue: str) -> Finding:
    return ok("Running") if is_alive(queue) else fail(f"Not running, so {_WORK[queue]}: {_START}")


def beat() -> Finding:
    return ok("Running") if is_alive("beat") else fail(f"Not running, so no reminder comes due: {_START}")


def web_server() -> Finding:
    """Asked at the address that people open, so that the name, the proxy and the certificate are tried too."""
    url, trusted = settings.SITE_URL, ssl.create_default_context()
    if caddy.root_certificate().exists():
        trusted.load_verify_locations(caddy.root_certificate())
    try:
        response = httpx2.get(f"{url}/health", verify=trusted, timeout=10, trust_env=False)
    except httpx2.TransportError as error:
        if "SSL" in str(error):
            return fail(f"{url} has no valid certificate: check that the name points here and port 443 is open.")
        return fail(f"Nothing answers at {url}: start the site, or check HEALTHMATE_SITE_URL, DNS and the firewall.")
    if response.status_code == 400:
        return fail(f"{url} is refused as a name: add it to HEALTHMATE_ALLOWED_HOSTS.")
    if "X-Request-ID" not in response.headers or response.status_code not in (200, 503):
        return fail(f"{url} answers {response.status_code}, not from HealthMate: check the address and the proxy.")
    if url.startswith("https:") and "Strict-Transport-Security" not in response.headers:
        return fail("The site cannot tell that it is on HTTPS: have the proxy set X-Forwarded-Proto.")
    return ok(f"Answers at {url}")
