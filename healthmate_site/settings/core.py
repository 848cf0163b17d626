"""Apps, storage, languages, mail and logs."""

import django_stubs_ext

from healthmate_site.environment import SetupError, data_dir, database_url, env, redis_url

django_stubs_ext.monkeypatch()

DEBUG = env.bool("HEALTHMATE_DEBUG", default=False)

INSTALLED_APPS = [
    # Highest layer first, so that our templates and translations win.
    "healthmate_site",
    "frontend",
    "agent",
    "archives",
    "care",
    "voice.diary",
    "voice",
    "knowledge",
    "records.imports",
    "records.labs",
    "records",
    "safety",
    "chat",
    "accounts",
    "inference",
    "accounts.admin_config.StaffAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "csp",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "healthmate_site.monitoring.activity.RequestMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.PersonLocaleMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

ROOT_URLCONF = "healthmate_site.urls"
ASGI_APPLICATION = "healthmate_site.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

_database = env.db_url_config(database_url())
_database.setdefault("OPTIONS", {})["pool"] = {
    "min_size": 1,
    "max_size": env.int("HEALTHMATE_DB_POOL_SIZE", default=12),
    "timeout": 15,
    "max_idle": 10,
}
# Only for database.prepared: Django's own cursors never prepare.
_database["OPTIONS"].setdefault("prepare_threshold", 0)
DATABASES = {"default": _database | {"CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = redis_url()
CACHES = {
    "default": {
        "BACKEND": "healthmate_site.cache.FailSoftRedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1, "max_connections": 1000},
    },
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
TIME_ZONE = "UTC"

# Uploads wait here for a worker. No URL leads to them. Hosts that share a site share this folder.
MEDIA_ROOT = env.str("HEALTHMATE_UPLOAD_DIR", default="") or str(data_dir() / "uploads")
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

_mail = env.email_url("HEALTHMATE_EMAIL_URL", default="dummymail://")
EMAIL_BACKEND = _mail["EMAIL_BACKEND"]
EMAIL_HOST, EMAIL_PORT = _mail["EMAIL_HOST"], _mail["EMAIL_PORT"]
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_USER"], _mail["EMAIL_HOST_PASSWORD"]
EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.get("EMAIL_USE_TLS", False), _mail.get("EMAIL_USE_SSL", False)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("HEALTHMATE_EMAIL_FROM", default=EMAIL_HOST_USER or "healthmate@localhost")

LOG_FORMAT = env.str("HEALTHMATE_LOG_FORMAT", default="").strip().lower() or "text"
if LOG_FORMAT not in ("text", "json"):
    raise SetupError("HEALTHMATE_LOG_FORMAT must be text or json.")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"class": "healthmate_site.logs.JsonFormatter"},
        "text": {
            "class": "healthmate_site.logs.PrivateFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
        },
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": LOG_FORMAT}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        # A line for each request would bury what a person at a terminal needs to see.
        "healthmate_site.monitoring": {"level": "INFO" if LOG_FORMAT == "json" else "WARNING"},
        # These quote tokens, topics and the addresses of robots.
        "apprise": {"level": "CRITICAL"},
        "httpx2": {"level": "WARNING"},
    },
}
