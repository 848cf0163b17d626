"""Who is on a socket: a session cookie from our own pages, or a bearer token from outside a browser."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host

from accounts.models import User
from accounts.scopes import SOCKET
from accounts.tokens import user_for_token


def user_on_socket(scope: Mapping[str, Any]) -> User | None:
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    origin = headers.get("origin")
    if origin is not None and not _is_our_page(origin, host=headers.get("host", "")):
        return None
    scheme, _, token = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return user_for_token(token.strip(), method=SOCKET, route=scope["path"])
    return _user_of_session(headers.get("cookie", "")) if origin else None


def _is_our_page(origin: str, *, host: str) -> bool:
    """Browsers send cookies with a socket that any site opens, so the Origin stands in for a CSRF token."""
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    is_our_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return is_our_host and origin in (f"http://{host}", f"https://{host}")


def _user_of_session(cookies: str) -> User | None:
    request = HttpRequest()
    key = parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    user = get_user(request)
    return user if isinstance(user, User) else None
