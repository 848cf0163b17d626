"""The site's models and the allowed hosts. Users' own models are theirs alone, and do not appear."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from inference.endpoints import endpoint_of
from inference.models import AllowedHost, Connection
from inference.probes import try_endpoint
from inference.services import revise_connection, save_connection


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


admin.site.register(AllowedHost)
