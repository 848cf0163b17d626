"""Accounts as staff see them: who they are and what rights they have, and nothing of their health."""

from typing import Any, cast

from allauth.account import admin as allauth_admin
from allauth.mfa import admin as mfa_admin
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from accounts.models import AuditEntry, Invitation, User
from accounts.services.audit import audit
from accounts.services.invitations import invite
from accounts.services.recovery import make_reset_link

# Adding an address to an account, or deleting its second factor, would be a quiet way to take it over.
admin.site.unregister([allauth_admin.EmailAddress, mfa_admin.Authenticator])


def _show_link(request: HttpRequest, *, title: object, link: str, advice: object) -> HttpResponse:
    """A page of its own, as a message would keep the secret in a cookie."""
    context = admin.site.each_context(request) | {"title": title, "link": link, "advice": advice}
    return TemplateResponse(request, "accounts/admin_link.html", context)


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    list_display = ["username", "email", "is_active", "is_staff", "date_joined", "last_login"]
    list_filter = ["is_active", "is_staff", "groups"]
    search_fields = ["username", "email"]
    ordering = ["-date_joined"]
    fields = ["username", "email", "date_joined", "last_login", "is_active", "is_staff", "is_superuser", "groups"]
    readonly_fields = ["username", "email", "date_joined", "last_login"]
    filter_horizontal = ["groups"]
    actions = ["reset_link"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # Nobody edits their own rights, so the last administrator cannot lock themselves out.
        return cast(User, request.user).is_superuser and obj != request.user

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # The confirmation page would list the user's records.
        return False

    def save_model(self, request: HttpRequest, obj: User, form: "ModelForm[User]", change: bool) -> None:
        super().save_model(request, obj, form, change)
        rights = {name: form.cleaned_data[name] for name in form.changed_data}
        if "groups" in rights:
            rights["groups"] = [group.name for group in rights["groups"]]
        audit(actor=cast(User, request.user), action="account.rights_changed", person=obj.person, **rights)

    @admin.action(description=_("Make a link to reset the password"), permissions=["change"])
    def reset_link(self, request: HttpRequest, queryset: QuerySet[User]) -> HttpResponse | None:
        if queryset.count() != 1:
            self.message_user(request, _("Choose one account at a time."), messages.ERROR)
            return None
        user = queryset.get()
        link = make_reset_link(actor=cast(User, request.user), user=user)
        advice = _("Make sure who is asking. The link works once, within 24 hours, and they will see that it was made.")
        return _show_link(request, title=user.username, link=link, advice=advice)


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin[Invitation]):
    list_display = ["__str__", "expires_at", "used_at"]

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        form = self.get_form(request)(request.POST)
        if request.method != "POST" or not self.has_add_permission(request) or not form.is_valid():
            return super().add_view(request, form_url, extra_context)
        link = invite(actor=cast(User, request.user), note=form.cleaned_data["note"])
        advice = _("Pass this link on now: it is not shown again. It lets one person sign up, within 14 days.")
        return _show_link(request, title=_("Invitation"), link=link, advice=advice)


@admin.register(AuditEntry)
class AuditEntryAdmin(admin.ModelAdmin[AuditEntry]):
    list_display = ["at", "actor", "action", "account", "details"]
    fields = ["at", "actor", "action", "account", "details"]
    list_filter = ["action", "at"]
    list_select_related = ["actor", "person__user"]
    search_fields = ["actor__username", "person__user__username"]
    show_full_result_count = False

    @admin.display(description=_("about whom"))
    def account(self, entry: AuditEntry) -> User | None:
        return entry.person.user if entry.person else None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: AuditEntry | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: AuditEntry | None = None) -> bool:
        return False
