from django.apps import AppConfig
from django.core.checks import register
from django.utils.translation import gettext_lazy as _

from inference.checks import check_provider_settings


class InferenceConfig(AppConfig):
    name = "inference"
    verbose_name = _("Models")
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        register(check_provider_settings)
