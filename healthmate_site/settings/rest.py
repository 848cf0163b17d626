"""The REST API and its schema."""

DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 2**20

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        # First, so that a call without credentials gets 401.
        "accounts.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["healthmate_site.api.parsers.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    # The schema describes the routes. To answer OPTIONS, DRF needs a queryset and a serializer on each view.
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_PAGINATION_CLASS": "healthmate_site.api.pagination.NextLinkPagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": [
        "healthmate_site.api.throttles.OverallThrottle",
        "healthmate_site.api.throttles.ScopeThrottle",
    ],
    # A view picks a stricter rate by naming it in `throttle_scope`.
    "DEFAULT_THROTTLE_RATES": {
        "user": "1200/min",
        "archives": "60/min",
        "reports": "30/min",
        "exports": "20/hour",
        "deletions": "10/hour",
        "lab_reports": "60/hour",
        "thread_imports": "300/min",
        "connections": "20/min",
        "channels": "10/min",
        "family_links": "60/min",
        "transcriptions": "30/min",
        "speech": "240/min",
    },
    # uvicorn resolves the client's address, and only from proxies that it trusts.
    "NUM_PROXIES": 0,
    "EXCEPTION_HANDLER": "healthmate_site.api.errors.handle_exception",
    "COERCE_DECIMAL_TO_STRING": False,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "HealthMate",
    "DESCRIPTION": "Send `Authorization: Bearer TOKEN`, with a token from `/auth/login` or from Settings.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "MemoryTypeEnum": "archives.models.Memory.Kind",
        "FamilyRoleEnum": "accounts.models.family.ROLE_CHOICES",
        "LabReportStateEnum": "records.labs.models.LabReport.State",
        "MessageRoleEnum": ["user", "assistant"],
    },
    # A deep link sits inside a button, where a screen reader cannot tell the two apart.
    "SWAGGER_UI_SETTINGS": {"deepLinking": False},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}
