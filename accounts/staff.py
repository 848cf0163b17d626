"""Staff rights belong to a session that recently passed a second factor. A token has no session, so it has none."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import quote

from allauth.mfa.utils import is_mfa_enabled
from django.contrib import admin, messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.services.audit import audit

_SESSION_KEY = "second_factor"
_RIGHTS_LAST_S = 12 * 3600


def note_second_factor(request: HttpRequest, user: User) -> None:
    request.session[_SESSION_KEY] = {"user": str(user.pk), "at": time.time()}


class StaffSite(admin.AdminSite):
    """The Django admin. Whatever is registered with it needs staff rights, and each visit is audited."""

    site_header = site_title = "HealthMate"
    index_title = gettext_lazy("Administration")

    def has_permission(self, request: HttpRequest) -> bool:
        passed = request.session.get(_SESSION_KEY)
        return bool(
            super().has_permission(request)
            and passed
            and passed["user"] == str(request.user.pk)
            and time.time() - passed["at"] < _RIGHTS_LAST_S
            and is_mfa_enabled(request.user)
        )

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """Takes no password itself, but leads to whichever step is missing."""
        wanted = request.GET.get("next", "")
        if not url_has_allowed_host_and_scheme(wanted, allowed_hosts=None):
            wanted = reverse("admin:index")
        if not request.user.is_authenticated:
            return redirect_to_login(wanted)
        if not request.user.is_staff:
            raise PermissionDenied
        if self.has_permission(request):
            return redirect(wanted)
        if is_mfa_enabled(request.user):
            return redirect_to_login(wanted, "mfa_reauthenticate")
        messages.info(request, _("Staff need a second factor. Set up an authenticator app, then open the admin again."))
        return redirect("mfa_activate_totp")

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def audited(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            response = view(request, *args, **kwargs)
            if request.user.is_authenticated and request.path != reverse("admin:jsi18n"):
                audit(actor=request.user, action="admin.visited", method=request.method, path=quote(request.path))
            return response

        return super().admin_view(audited, cacheable)
