import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "healthmate_site.settings")

_pages_and_rest = get_asgi_application()

# These need the apps to be loaded.
from agent.routing import socket_patterns  # noqa: E402
from agent.warming import warm_intake  # noqa: E402
from healthmate_site.bodies import limit_bodies  # noqa: E402
from records.imports.gate import gate_uploads  # noqa: E402

warm_intake()

_http = limit_bodies(gate_uploads(_pages_and_rest))
application = ProtocolTypeRouter({"http": _http, "websocket": URLRouter(socket_patterns)})
