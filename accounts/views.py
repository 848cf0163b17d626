import logging
from typing import Any, cast

from allauth.account import views as allauth_views
from allauth.account.utils import complete_signup
from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.generic import FormView

from accounts.forms import AccountForm, ChangeEmailForm, ResetPasswordForm, SignupForm
from accounts.models import User
from accounts.services.administrator import create_administrator, link_is_valid
from accounts.services.recovery import mail_is_set_up, mail_reset_link
from accounts.services.signup import change_email, signup_is_closed

logger = logging.getLogger(__name__)


class SignupView(allauth_views.SignupView):  # type: ignore[misc]
    form_class = SignupForm

    def is_open(self) -> bool:
        return not signup_is_closed()

    def get_initial(self) -> dict[str, Any]:
        return {**super().get_initial(), "invitation": self.request.GET.get("invitation", "")}

    def form_valid(self, form: SignupForm) -> Any:
        try:
            user = form.save()
        except ValidationError as refusal:
            form.show_refusal(refusal)
            return self.form_invalid(form)
        return complete_signup(self.request, user, "none", self.get_success_url())


@method_decorator(never_cache, name="dispatch")
class CreateAdministratorView(FormView[AccountForm]):
    form_class = AccountForm
    template_name = "accounts/create_administrator.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not link_is_valid(kwargs["key"]):
            return render(request, "accounts/dead_administrator_link.html", status=404)
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: AccountForm) -> Any:
        try:
            user = create_administrator(key=self.kwargs["key"], **form.account())
        except ValidationError as refusal:
            form.show_refusal(refusal)
            return self.form_invalid(form)
        messages.success(self.request, _("You are this site's administrator. Its admin pages are at /admin/."))
        return complete_signup(self.request, user, "none", None)


class ResetPasswordView(allauth_views.PasswordResetView):  # type: ignore[misc]
    form_class = ResetPasswordForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not mail_is_set_up():
            return render(request, "accounts/reset_without_mail.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: ResetPasswordForm) -> Any:
        email = User.normalize_username(form.cleaned_data["email"])
        if too_many := ratelimit.consume_or_429(self.request, action="reset_password", key=email):
            return too_many
        try:
            mail_reset_link(email=email)
        except OSError:
            logger.exception("A password reset mail could not be sent")
            form.add_error(None, _("We could not send the email. Try later, or ask whoever runs this site for a link."))
            return self.form_invalid(form)
        return redirect(self.get_success_url())


class ChangeEmailView(LoginRequiredMixin, FormView[ChangeEmailForm]):
    """allauth's own page needs a confirmation mail, which a site without mail cannot send."""

    form_class = ChangeEmailForm
    template_name = "accounts/change_email.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        user = cast(User, self.request.user)
        return super().get_form_kwargs() | {"user": user, "initial": {"email": user.email}}

    def form_valid(self, form: ChangeEmailForm) -> HttpResponse:
        try:
            change_email(user=form.user, email=form.cleaned_data["email"])
        except ValidationError as refusal:
            form.add_error(None, refusal)
            return self.form_invalid(form)
        messages.success(self.request, _("Your email address is saved."))
        return redirect("account_email")
