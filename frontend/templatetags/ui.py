from typing import Any

from django import template
from django.forms import BoundField
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html

from frontend.navigation import TABS

register = template.Library()


@register.simple_tag
def icon(name: str) -> str:
    sprite = static("frontend/vendor/lucide/icons.svg")
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name)


@register.inclusion_tag("ui/tabs.html")
def tabs(request: HttpRequest) -> dict[str, Any]:
    return {"tabs": [(tab, request.path.startswith(tab.path_prefixes)) for tab in TABS]}


@register.filter
def initial_input(field: BoundField) -> str:
    """The hidden copy of a field's first value, which Django leaves out when its choices are drawn one by one."""
    return field.as_hidden(only_initial=True)


@register.inclusion_tag("ui/subpage.html", takes_context=True)
def subpage(context: template.Context, url_name: str, icon_name: str, label: str) -> dict[str, Any]:
    path = reverse(url_name)
    return {"path": path, "icon_name": icon_name, "label": label, "is_current": context["request"].path == path}
