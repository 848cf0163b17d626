from typing import Any

from django import template

from accounts.services.helped_reset import recent_helped_reset
from frontend.open_record import RECORD_PAGES, open_record

register = template.Library()

# Where switching leads from a page that may show one thing of one person, such as a lab report.
_SWITCHABLE = ("/today", "/trends", "/care")


@register.inclusion_tag("ui/record_bar.html", takes_context=True)
def record_bar(context: template.Context) -> dict[str, Any]:
    request = context["request"]
    return {
        "record": context.get("record") or open_record(request),
        "record_pages": " ".join(RECORD_PAGES),
        "path": next((path for path in _SWITCHABLE if request.path.startswith(path)), _SWITCHABLE[0]),
        "reset": recent_helped_reset(user=request.user),
    }
