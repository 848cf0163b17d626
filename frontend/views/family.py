"""Settings > Family, and the pages that a family link leads to."""

from typing import Any, cast

from allauth.account.utils import complete_signup, perform_login
from allauth.core import ratelimit
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.generic import FormView

from accounts.languages import speak_for_rest_of_request
from accounts.models import Alert, FamilyLink, Relation, User
from accounts.models.family import ROLE_CHOICES
from accounts.services.claims import (
    claim_with_account,
    claim_with_new_account,
    has_empty_record,
    may_bring_in_relatives,
)
from accounts.services.helped_reset import RESET_DONE, reset_help_history, reset_with_help
from accounts.services.links import Purpose, accept_offer, find_link, grant_request
from frontend.forms.family import AccessForm, ClaimAndSignUpForm, ClaimForm, NameForm, NewPasswordForm
from frontend.views.page import Page


class FamilyPage(Page):
    template_name = "frontend/settings/family.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        choices = {"relations": dict(Relation.choices), "roles": dict(ROLE_CHOICES), "alerts": dict(Alert.choices)}
        history = [(entry, entry.action == RESET_DONE) for entry in reset_help_history(user=self.actor)]
        return super().get_context_data(choices=choices, reset_help=history, **kwargs)


class _LinkPage(FormView[Any]):
    """Opening it changes nothing, since chat apps fetch a link to preview it."""

    link: FamilyLink = cast(FamilyLink, None)

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def get_template_names(self) -> list[str]:
        return [f"frontend/family/{self.link.purpose}.html"]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(link=self.link, maker=self.link.maker.shown_name, **kwargs)

    def form_valid(self, form: forms.Form) -> HttpResponse:
        try:
            return self.carry_out(form)
        except ValidationError as refusal:
            for name, problems in refusal.update_error_dict({}).items():
                field = next((one for one in (name, f"{name}1") if one in form.fields), None)
                form.add_error(field, problems)
            return self.form_invalid(form)

    def carry_out(self, form: Any) -> HttpResponse:
        raise NotImplementedError


class _AskPage(_LinkPage):
    form_class = AccessForm

    def carry_out(self, form: AccessForm) -> HttpResponse:
        grant_request(user=self.user, link=self.link, role=form.cleaned_data["role"], alerts=form.alerts())
        messages.success(self.request, _("Your record is now shared."))
        return redirect("settings-family")


class _OfferPage(_LinkPage):
    form_class = NameForm

    def carry_out(self, form: NameForm) -> HttpResponse:
        share = accept_offer(user=self.user, link=self.link, **form.cleaned_data)
        return redirect(f"{reverse('today')}?person={share.person_id}")


class _ClaimPage(_LinkPage):
    def get_form_class(self) -> type[ClaimForm]:
        return ClaimForm if self.user.is_authenticated else ClaimAndSignUpForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        assert self.link.person is not None
        others = [share.carer.shown_name for share in self.link.person.shares.exclude(carer=self.link.maker)]
        keeps_both = self.user.is_authenticated and not has_empty_record(self.user)
        return super().get_context_data(other_carers=others, keeps_both=keeps_both, **kwargs)

    def carry_out(self, form: ClaimForm) -> HttpResponse:
        if not isinstance(form, ClaimAndSignUpForm):
            claim_with_account(user=self.user, link=self.link, choice=form.choice())
            return redirect("today")
        if too_many := ratelimit.consume_or_429(self.request, action="signup"):
            return cast(HttpResponse, too_many)
        user = claim_with_new_account(link=self.link, choice=form.choice(), **form.account())
        return cast(HttpResponse, complete_signup(self.request, user, "none", reverse("today")))


class _ResetPage(_LinkPage):
    form_class = NewPasswordForm

    def carry_out(self, form: NewPasswordForm) -> HttpResponse:
        user = reset_with_help(link=self.link, password=form.cleaned_data["password"])
        for login in {user.username, user.email}:
            ratelimit.clear(self.request, action="login_failed", key=login)
        # This still asks for a second factor, if the account has one.
        return cast(HttpResponse, perform_login(self.request, user, "none", redirect_url=reverse("today")))


_PAGES: dict[str, type[_LinkPage]] = {
    Purpose.ASK: _AskPage,
    Purpose.OFFER: _OfferPage,
    Purpose.CLAIM: _ClaimPage,
    Purpose.RESET: _ResetPage,
}


@never_cache
def open_link(request: HttpRequest, key: str) -> HttpResponseBase:
    link, user = find_link(key), request.user
    if link is None:
        return render(request, "frontend/family/dead.html", status=404)
    if not user.is_authenticated and link.purpose in (Purpose.ASK, Purpose.OFFER):
        messages.info(request, _("Sign in or create an account, and this invitation will open."))
        return redirect_to_login(request.path)
    if not user.is_authenticated and link.purpose == Purpose.CLAIM and not may_bring_in_relatives(link.maker):
        messages.info(request, _("This site is not taking new accounts. Sign in, or ask whoever runs it for one."))
        return redirect_to_login(request.path)
    if user.is_authenticated and not _may_be_for(user, link):
        return render(request, "frontend/family/not_yours.html")
    if not user.is_authenticated and link.person and settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
        speak_for_rest_of_request(link.person)  # An old phone may be set to a language that its owner cannot read.
    return _PAGES[link.purpose].as_view(link=link)(request)


def _may_be_for(user: User, link: FamilyLink) -> bool:
    if link.purpose == Purpose.RESET:
        return link.person == user.person
    return user != link.maker and not user.shares.filter(person=link.person).exists()
