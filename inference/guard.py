"""The one guard for URLs that users give: they reach public addresses only, unless the administrator allows the host.

`check_url` judges a URL when it is entered. `public_addresses` judges it again for each new connection, which then
goes to the very address that was judged; `inference.transport.client_for` sees to that.
"""

import re
import socket
import unicodedata
from collections.abc import Callable, Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx2
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

Resolver = Callable[[str], list[str]]

_DEFAULT_PORTS = {"http": 80, "https": 443}
_HOST_NAME = re.compile(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*\.?")
# Resolvers read 2130706433, 0x7f.1 and 0177.0.0.1 as addresses, and disagree on which.
_ENDS_IN_A_NUMBER = re.compile(r"(^|\.)(\d+|0x[0-9a-f]*)\.?$")
_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Some Python versions call these global: protocol assignments, tunnels that embed an IPv4 address, Azure's host agent.
_NOT_PUBLIC = [
    ip_network(network) for network in ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32", "2001::/23", "2002::/16")
]


class UrlRefusedError(ValidationError):
    """Its code is `invalid_url`, `private_address`, `unknown_host` or `outbound_off`."""


def resolve(host: str) -> list[str]:
    return list(dict.fromkeys(str(info[4][0]) for info in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)))


def parse_url(text: str) -> httpx2.URL:
    """Read a URL with the parser that will fetch it, so that the two cannot disagree about the host."""
    try:
        url = httpx2.URL(text)
        host = url.raw_host.decode("ascii")
        well_formed = (
            url.scheme in _DEFAULT_PORTS
            and bool(url.host)
            and not url.userinfo
            and (url.port is None or 0 < url.port < 65536)
            and (_is_address(host) or (_HOST_NAME.fullmatch(host) and not _ENDS_IN_A_NUMBER.search(host)))
        )
    except (httpx2.InvalidURL, UnicodeError):
        well_formed = False
    if not well_formed:
        raise UrlRefusedError(
            _("Enter a web address such as https://api.example.com/v1, with no user name or password in it."),
            code="invalid_url",
        )
    return url


def clean_base_url(text: str) -> str:
    """An API's address as people paste it: in any case or width, with no scheme, or with a route on the end."""
    text = unicodedata.normalize("NFKC", text).strip()
    url = parse_url(text if "://" in text else f"https://{text}")
    path = url.raw_path.decode().partition("?")[0].rstrip("/").removesuffix("/chat/completions")
    if url.query or url.fragment or len(path) + len(url.netloc) > 490:
        raise UrlRefusedError(_("Enter the address alone, with nothing after a “?” or “#”."), code="invalid_url")
    return f"{url.scheme}://{url.netloc.decode()}{path}"


def is_allowed(url: str, allowed_hosts: Iterable[str]) -> bool:
    """Whether the administrator lists this URL's `host:port`, or its host with no port."""
    parsed = parse_url(url)
    host = f"[{parsed.host}]" if ":" in parsed.host else parsed.host
    names = {host, f"{host}:{parsed.port or _DEFAULT_PORTS[parsed.scheme]}"}
    return any(entry.strip().lower() in names for entry in allowed_hosts)


def check_url(url: str, *, allowed_hosts: Iterable[str], resolver: Resolver | None = None) -> None:
    if not is_allowed(url, allowed_hosts):
        public_addresses(parse_url(url).raw_host.decode("ascii"), resolver=resolver)


def public_addresses(host: str, *, resolver: Resolver | None = None) -> list[str]:
    """The host's addresses, provided that every one of them is public."""
    if not settings.OUTBOUND:
        raise UrlRefusedError(
            _("This site does not call outside services. Ask the administrator to allow %(host)s.") % {"host": host},
            code="outbound_off",
        )
    try:
        addresses = [host] if _is_address(host) else (resolver or resolve)(host)
    except OSError:
        addresses = []
    if not addresses:
        raise UrlRefusedError(
            _("No server called %(host)s was found. Check the spelling.") % {"host": host}, code="unknown_host"
        )
    if not all(_is_public(ip_address(address)) for address in addresses):
        raise UrlRefusedError(
            _("%(host)s is on a private network. Ask the administrator to allow it.") % {"host": host},
            code="private_address",
        )
    return addresses


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if address in _NAT64:  # How an IPv6-only network reaches IPv4 servers.
        return _is_public(IPv4Address(address.packed[-4:]))
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not address.is_multicast and not any(address in network for network in _NOT_PUBLIC)
