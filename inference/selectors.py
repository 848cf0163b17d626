from dataclasses import dataclass
from uuid import UUID

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from inference import local
from inference.endpoints import endpoint_for
from inference.guard import parse_url
from inference.models import AllowedHost, Connection


@dataclass(frozen=True)
class ModelStatus:
    source: str
    privacy: str
    local: local.Status
    name: str = ""
    model: str = ""
    host: str = ""


def connections_of(*, user: AbstractBaseUser) -> QuerySet[Connection]:
    return Connection.objects.filter(owner=user.pk)


def access_connection(actor: AbstractBaseUser, connection_id: UUID) -> Connection:
    return get_object_or_404(connections_of(user=actor), pk=connection_id)


def allowed_hosts() -> list[str]:
    return [*settings.ALLOWED_PRIVATE_HOSTS, *AllowedHost.objects.values_list("host", flat=True)]


def model_status(*, user: AbstractBaseUser) -> ModelStatus:
    endpoint = endpoint_for(user)
    if endpoint is None:
        privacy = _("No model is in use, so HealthMate is in basic mode. Your words go to no model provider.")
        return ModelStatus("none", privacy, local.status())
    if endpoint.is_local:
        privacy = _("The model runs on this site's own computer. Your words go to no model provider.")
        return ModelStatus("local", privacy, local.status(), endpoint.name, endpoint.model)
    host = parse_url(endpoint.base_url).host
    privacy = (
        _("Your messages, and the health details needed to answer them, go to %(host)s, which you chose.")
        if endpoint.is_own
        else _("Your messages, and the health details needed to answer them, go to %(host)s, this site's provider.")
    ) % {"host": host}
    source = "own" if endpoint.is_own else "site"
    return ModelStatus(source, privacy, local.status(), endpoint.name, endpoint.model, host)
