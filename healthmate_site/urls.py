from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from healthmate_site.api.errors import server_error, unknown_route
from healthmate_site.health import health
from healthmate_site.monitoring.views import MetricsView

api: list[URLPattern | URLResolver] = [
    path("", include("accounts.urls")),
    path("", include("agent.urls")),
    path("", include("safety.urls")),
    path("", include("archives.urls")),
    path("", include("chat.urls")),
    path("", include("inference.urls")),
    path("", include("knowledge.urls")),
    path("", include("records.urls")),
    path("", include("records.imports.urls")),
    path("", include("records.labs.urls")),
    path("", include("voice.urls")),
    path("", include("voice.diary.urls")),
    path("", include("care.urls")),
    path("", include("care.delivery_urls")),
    path("schema", SpectacularAPIView.as_view(), name="schema"),
    path("<path:path>", unknown_route),
]

# Swagger UI styles its elements inline.
docs = csp_update({"style-src": [SELF, UNSAFE_INLINE]})(
    SpectacularSwaggerSplitView.as_view(url_name="schema", template_name="frontend/api_docs.html")
)

handler500 = server_error

urlpatterns = [
    path("api/v1/", include(api)),
    path("health", health, name="health"),
    path("metrics", MetricsView.as_view(), name="metrics"),
    path("docs", docs, name="docs"),
    path("accounts/", include("accounts.page_urls")),
    path("admin/", admin.site.urls),
    path("", include("frontend.urls")),
]
