"""What each narrow token may call. A route that is not named here is closed to it."""

from accounts.models import TokenScope


def _calls(method: str, routes: str) -> frozenset[tuple[str, str]]:
    """Routes are as in the URL patterns, with `*` for a parameter. Most are under /api/v1."""
    return frozenset((method, route if route.startswith("/") else f"/api/v1/{route}") for route in routes.split())


SOCKET = "SOCKET"

_ANY_TOKEN = _calls("GET", "schema /docs") | _calls("POST", "auth/logout")
_READING_READINGS = _calls("GET", "readings readings/latest readings/csv readings/* metrics stats chart")
_READING_TURNS = _calls("GET", "turns/* turns/*/events")

# Reading leaves out the export, which is the whole account at once, and whatever concerns access to the account.
ALLOWED = {
    TokenScope.READ: _ANY_TOKEN
    | _READING_READINGS
    | _READING_TURNS
    | _calls("GET", "profile people meals targets imports imports/* report report/questions knowledge /metrics")
    | _calls("GET", "labs labs/reports labs/reports/* labs/reports/*/pages/* voice/diary")
    | _calls("GET", "medicines medicines/* doses adherence reminders reminders/* routine plans plans/* notifications")
    | _calls("GET", "threads threads/* threads/*/messages turns/*/memories")
    | _calls("GET", "recall memories memories/* archives archives/review")
    | _calls(SOCKET, "/ws/inbox"),
    TokenScope.READINGS: _ANY_TOKEN | _READING_READINGS | _calls("POST", "readings") | _calls("PUT", "readings/days/*"),
    TokenScope.CHAT: _ANY_TOKEN
    | _READING_TURNS
    | _calls("GET", "models models/*")
    | _calls("POST", "chat chat/completions turns/*/stop turns/*/retry turns/*/continue")
    | _calls("POST", "receipts/*/undo receipts/*/confirm")
    | _calls(SOCKET, "/ws/chat"),
}


def allows(scope: str, *, method: str, route: str) -> bool:
    """`route` is a URL pattern, such as `api/v1/readings/<uuid:reading_id>`."""
    if scope == TokenScope.FULL:
        return True
    steps = ["*" if step.startswith("<") else step for step in route.strip("/").split("/")]
    return ("GET" if method == "HEAD" else method, "/" + "/".join(steps)) in ALLOWED[TokenScope(scope)]
