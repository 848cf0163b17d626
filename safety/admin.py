"""The review queue. The admin site itself asks for a second factor and audits each page."""

import json
from typing import Any, cast

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.services.audit import audit
from safety.models import Hit
from safety.review.context import context_of
from safety.review.verdicts import as_test_cases, records_by_rule
from safety.services import give_verdict


class VerdictFilter(admin.SimpleListFilter):
    title = _("verdict")
    parameter_name = "verdict"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("waiting", _("Waiting for review")), *Hit.Verdict.choices]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Hit]) -> QuerySet[Hit]:
        verdicts = {"waiting": ""} | {verdict: verdict for verdict in Hit.Verdict.values}
        chosen = self.value() or ""
        return queryset.filter(verdict=verdicts[chosen]) if chosen in verdicts else queryset


class VerdictForm(forms.ModelForm[Hit]):
    verdict = forms.ChoiceField(label=_("Verdict"), choices=Hit.Verdict.choices, widget=forms.RadioSelect)

    class Meta:
        model = Hit
        fields = ["verdict", "note"]


@admin.register(Hit)
class HitAdmin(admin.ModelAdmin[Hit]):
    form = VerdictForm
    fields = [("level", "layer", "rule"), ("pseudonym", "created_at", "reviewed_by"), "verdict", "note"]
    readonly_fields = ["level", "layer", "rule", "pseudonym", "created_at", "reviewed_by"]
    # No chat text here: reading a message takes a page of its own, and so leaves an audit entry of its own.
    list_display = ["created_at", "level", "verdict", "rule", "layer", "pseudonym"]
    list_filter = [VerdictFilter, "level", "layer", "created_at", "rule"]
    list_select_related = ["turn"]
    date_hierarchy = "created_at"
    ordering = ["-created_at"]
    actions = ["export_cases"]

    class Media:
        css = {"all": ["safety/review.css"]}

    @admin.display(description=_("pseudonym"))
    def pseudonym(self, hit: Hit) -> str:
        return hit.pseudonym

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Hit | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would allow a filter on a column of `turn`, such as the user behind a pseudonym.
        return not lookup.startswith(("turn", "excerpt")) and super().lookup_allowed(lookup, value, request)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        response = super().changelist_view(request, extra_context)
        if isinstance(response, TemplateResponse) and response.context_data and "cl" in response.context_data:
            response.context_data["rules"] = records_by_rule(response.context_data["cl"].queryset)
        return response

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        context |= {"conversation": context_of(context["original"]), "show_save_and_continue": False}
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Hit, form: VerdictForm, change: bool) -> None:
        give_verdict(reviewer=cast(User, request.user), hit=obj, verdict=obj.verdict, note=obj.note)

    def response_change(self, request: HttpRequest, obj: Hit) -> HttpResponse:
        waiting = Hit.objects.filter(verdict="").order_by("-created_at").first()
        if waiting and "_next" in request.POST:
            return redirect("admin:safety_hit_change", waiting.pk)
        return super().response_change(request, obj)

    @admin.action(description=_("Export the verdicts as test cases"), permissions=["change"])
    def export_cases(self, request: HttpRequest, queryset: QuerySet[Hit]) -> HttpResponse:
        cases = list(as_test_cases(queryset))
        audit(actor=cast(User, request.user), action="safety.exported", hits=[case["id"] for case in cases])
        return HttpResponse(
            "".join(json.dumps(case, ensure_ascii=False) + "\n" for case in cases),
            content_type="application/jsonl; charset=utf-8",
            headers={"Content-Disposition": 'attachment; filename="reviewed-cases.jsonl"'},
        )
