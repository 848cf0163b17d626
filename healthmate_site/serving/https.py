"""`serve --https`: the name, port and kind of certificate with which Caddy stands in front of the web server."""

import hashlib
import ipaddress
import os
import re
import socket
import ssl
from dataclasses import dataclass
from typing import ClassVar, Self
from urllib.parse import urlsplit

from healthmate_site.environment import SetupError, env
from healthmate_site.serving import caddy
from healthmate_site.serving.address import Address
from healthmate_site.serving.supervisor import Part

_EVERYWHERE = "0.0.0.0"  # noqa: S104
_HOST_NAME = re.compile(r"([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)*[a-z]([a-z0-9-]*[a-z0-9])?")
# No public authority signs for these.
_PRIVATE_ENDINGS = (".home", ".home.arpa", ".internal", ".lan", ".local", ".localdomain", ".localhost", ".test")

_CADDYFILE = """\
# Written anew by each `healthmate serve --https`.
{{
	admin off
	persist_config off
	skip_install_trust
	https_port {port}
	default_sni {name}
	{options}
	servers {{
		protocols h1 h2
	}}
	# An error's entry would quote the address, which can hold a search or a secret link.
	log default {{
		level ERROR
		format filter {{
			request delete
		}}
	}}
}}

https://{authority} {{
	{bind}
	{certificate}
	reverse_proxy {upstream} {{
		# Waits out a restart of the web server, and gives up an idle connection before uvicorn does.
		lb_try_duration 15s
		transport http {{
			keepalive 4s
		}}
	}}
}}
"""
_LOCAL_CERTIFICATE = """\
tls internal
	# HSTS would lock a browser out of every plain-HTTP port of a name such as localhost.
	header >Strict-Transport-Security max-age=0
	handle /certificate.crt {
		rewrite /pki/authorities/local/root.crt
		header Content-Type application/x-x509-ca-cert
		file_server
	}"""
_TRUSTING = """
The certificate is this site's own, so each phone must be told once to trust it:
  1. Open {url}/certificate.crt and go past the warning.
  2. iPhone: install it under Settings > General > VPN & Device Management, then switch it on under
     General > About > Certificate Trust Settings. Android: search Settings for "CA certificate", and pick the file.
  3. Its SHA-256 fingerprint must be {fingerprint}
"""


@dataclass(frozen=True)
class Https:
    name: str
    address: Address
    is_public: bool

    part: ClassVar = Part("HTTPS server", ("healthmate_site.serving.caddy",))

    @classmethod
    def chosen(cls, wanted: str, *, host: str | None, port: int | None) -> Self:
        """`wanted` is a name or an address as people paste it, perhaps with a scheme and a port, or is empty."""
        site_url = os.environ.get("HEALTHMATE_SITE_URL", "").strip()
        own_host = None if host in (_EVERYWHERE, "::") else host
        name, named_port = _parse(wanted.strip() or site_url or own_host or _lan_address())
        if site_url and (urlsplit(site_url).scheme != "https" or _parse(site_url)[0] != name):
            raise SetupError(f"HEALTHMATE_SITE_URL is {site_url}, but --https would serve https://{name}: unset it.")
        is_public = _has_public_form(name) and env.bool("HEALTHMATE_OUTBOUND", default=True)
        if port is None:
            port = named_port or (443 if is_public or site_url else 8443)
        only_here = {"localhost": "127.0.0.1", "127.0.0.1": "127.0.0.1", "::1": "::1"}
        return cls(name, Address(host or only_here.get(name, _EVERYWHERE), port), is_public)

    @property
    def url(self) -> str:
        return f"https://{self._authority}".removesuffix(":443")

    @property
    def _authority(self) -> str:
        return f"[{self.name}]:{self.address.port}" if ":" in self.name else f"{self.name}:{self.address.port}"

    def prepare(self, *, upstream: Address) -> None:
        self.address.check_free()
        caddy.executable()
        caddy.folder().mkdir(mode=0o700, exist_ok=True)
        redirects = self.is_public and self.address.port == 443 and _is_free(Address(self.address.host, 80))
        (caddy.folder() / "Caddyfile").write_text(self.caddyfile(upstream=upstream, redirects=redirects))

    def caddyfile(self, *, upstream: Address, redirects: bool) -> str:
        return _CADDYFILE.format(
            name=self.name,
            port=self.address.port,
            authority=self._authority,
            options="" if redirects else "auto_https disable_redirects",
            bind="" if self.address.host == _EVERYWHERE else f"bind {self.address.host}",
            certificate="" if self.is_public else _LOCAL_CERTIFICATE,
            upstream=upstream.url,
        )

    def is_ready(self) -> bool:
        return self.address.is_listening() and (self.is_public or caddy.root_certificate().exists())

    def advice(self) -> str:
        if self.is_public:
            return (
                f"Caddy gets and renews the certificate. For that, {self.name} must point here, "
                f"and port 443 from the internet must reach port {self.address.port} of this machine."
            )
        digest = hashlib.sha256(ssl.PEM_cert_to_DER_cert(caddy.root_certificate().read_text())).digest()
        why = "\nHEALTHMATE_OUTBOUND is off, so no public authority is asked." if _has_public_form(self.name) else ""
        return why + _TRUSTING.format(url=self.url, fingerprint=digest.hex(" ").upper())


def _parse(text: str) -> tuple[str, int | None]:
    if _is_ip_address(text):
        return text, None
    try:
        url = urlsplit(text if "//" in text else f"//{text}")
        name = (url.hostname or "").encode("idna").decode().rstrip(".")
        if _is_ip_address(name) or _HOST_NAME.fullmatch(name):
            return name, url.port
    except ValueError:
        pass
    raise SetupError(f"--https takes a name such as health.example.org or an address such as 192.168.1.20, not {text}.")


def _is_ip_address(text: str) -> bool:
    try:
        ipaddress.ip_address(text)
    except ValueError:
        return False
    return True


def _has_public_form(name: str) -> bool:
    return "." in name and not _is_ip_address(name) and not name.endswith(_PRIVATE_ENDINGS)


def _is_free(address: Address) -> bool:
    try:
        address.check_free()
    except SetupError:
        return False
    return True


def _lan_address() -> str:
    import psutil  # Only this needs it, and the supervisor stays small.

    running = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        address.address
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in running and address.family == socket.AF_INET
    ]
    # Home routers mostly hand out the first kind, and Docker's bridges take the last.
    lan = (address for start in ("192.168.", "10.", "172.") for address in found if address.startswith(start))
    return next((address for address in lan if ipaddress.ip_address(address).is_private), "localhost")
