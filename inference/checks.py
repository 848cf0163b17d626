from typing import Any

from django.conf import settings
from django.core.checks import Error

from inference.guard import UrlRefusedError, clean_base_url
from inference.providers import PRESETS


def check_provider_settings(**kwargs: Any) -> list[Error]:
    errors = []
    if settings.LLM_PROVIDER and settings.LLM_PROVIDER not in PRESETS:
        errors.append(Error(f"HEALTHMATE_LLM_PROVIDER must be one of {', '.join(PRESETS)}.", id="inference.E001"))
    if settings.LLM_BASE_URL:
        try:
            clean_base_url(settings.LLM_BASE_URL)
        except UrlRefusedError as refusal:
            errors.append(Error("HEALTHMATE_LLM_BASE_URL is unusable.", hint=refusal.messages[0], id="inference.E002"))
    if not (settings.LLM_API_KEY.isascii() and settings.LLM_API_KEY.strip().isprintable()):
        errors.append(Error("HEALTHMATE_LLM_API_KEY holds a character that no key has.", id="inference.E003"))
    return errors
