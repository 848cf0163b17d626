"""The site's models, their usage and the allowed hosts. Users' own models are theirs alone, and do not appear."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from inference.endpoints import endpoint_of
from inference.models import AllowedHost, Connection, Usage
from inference.probes import try_endpoint
from inference.quota import daily_tokens
from inference.services import revise_connection, save_connection

_TOKENS = F("prompt_tokens") + F("completion_tokens")


class SiteConnectionForm(forms.ModelForm[Connection]):
    api_key = forms.CharField(
        label=_("API key"),
        required=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
        help_text=_("Leave it empty to keep the saved key."),
    )

    class Meta:
        model = Connection
        fields = ["name", "provider", "base_url", "model", "api_key", "context_tokens", "thinking", "is_active"]

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            revise_connection(self.instance, **self.cleaned_data)
            self.cleaned_data["base_url"] = self.instance.base_url
        return self.cleaned_data


@admin.register(Connection)
class SiteConnectionAdmin(admin.ModelAdmin[Connection]):
    form = SiteConnectionForm
    list_display = ["name", "provider", "base_url", "model", "is_active"]
    actions = ["try_out"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Connection]:
        return super().get_queryset(request).filter(owner=None)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"is_active": True}

    def save_model(self, request: HttpRequest, obj: Connection, form: Any, change: bool) -> None:
        save_connection(obj, provider=obj.provider)

    @admin.action(description=_("Test the connection"), permissions=["change"])
    def try_out(self, request: HttpRequest, connections: QuerySet[Connection]) -> None:
        for connection in connections:
            trial = try_endpoint(endpoint_of(connection, allowed_hosts=()))
            level = messages.SUCCESS if trial.calls_tools else messages.WARNING if trial.ok else messages.ERROR
            self.message_user(request, f"{connection}: {trial.detail} {trial.provider_message}", level)


@admin.register(Usage)
class UsageAdmin(admin.ModelAdmin[Usage]):
    """The heaviest users of the latest day come first. Deleting today's row renews that user's quota."""

    list_display = ["day", "user", "calls", "prompt_tokens", "completion_tokens", "share"]
    readonly_fields = ["share"]
    list_filter = ["day"]
    list_select_related = ["user"]
    ordering = ["-day", _TOKENS.desc()]  # type: ignore[list-item]
    search_fields = ["user__username", "user__email"]
    show_full_result_count = False

    @admin.display(description=_("share of the quota"), ordering=_TOKENS)
    def share(self, usage: Usage) -> str | None:
        quota = daily_tokens()
        return f"{(usage.prompt_tokens + usage.completion_tokens) / quota:.0%}" if quota else None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Usage | None = None) -> bool:
        return False


admin.site.register(AllowedHost)
