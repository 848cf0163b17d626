"""Secrets, hosts, cookies and the content security policy."""

from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from healthmate_site.environment import env, secret, site_url

SECRET_KEY = secret("secret_key")
ENCRYPTION_KEY = secret("encryption_key")

_site = urlsplit(site_url())
_bound_to = env.str("HEALTHMATE_BIND_HOST", default="127.0.0.1")
# A server on every interface is reached by addresses that it cannot know.
_own_names = ["*"] if _bound_to in {"0.0.0.0", "::"} and _site.scheme == "http" else [_site.hostname, _bound_to]  # noqa: S104
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("HEALTHMATE_ALLOWED_HOSTS", default=_own_names)]
CSRF_TRUSTED_ORIGINS = [f"{_site.scheme}://{_site.netloc}"]

if _site.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST = True, _site.netloc
    # Probes come from inside, past the proxy. An API client would follow a redirect by turning its POST into a GET.
    SECURE_REDIRECT_EXEMPT = [r"^health$", r"^metrics$", r"^api/"]
    # Preloading binds a whole domain to HTTPS in every browser, and takes months to undo: only its owner may choose it.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

SESSION_COOKIE_AGE = 90 * 24 * 3600

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    },
}
