from typing import Any

from django.conf import settings
from django.core import checks


@checks.register()
def check_signup_rule(**kwargs: Any) -> list[checks.CheckMessage]:
    if settings.SIGNUP in {"open", "invitation", "closed"}:
        return []
    problem = f"HEALTHMATE_SIGNUP is {settings.SIGNUP!r}."
    return [checks.Error(problem, hint="Use open, invitation or closed.", id="accounts.E001")]
