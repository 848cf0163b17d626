from typing import Any

from allauth.account import views as allauth_views
from allauth.account.utils import complete_signup
from django.core.exceptions import ValidationError

from accounts.forms import SignupForm
from accounts.services.signup import signup_is_closed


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
