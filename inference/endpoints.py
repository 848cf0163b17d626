"""Which model answers a user."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import F, Q, QuerySet

from database.prepared import Prepared, Slot
from inference.guard import clean_base_url, is_allowed
from inference.local.state import Record, State, read_record
from inference.models import AllowedHost, Connection
from inference.providers import PRESETS, Provider, guess_provider
from inference.quota import is_spent


@dataclass(frozen=True)
class Endpoint:
    provider: str
    base_url: str
    api_key: str = field(repr=False)
    model: str
    context_tokens: int
    is_local: bool = False  # HealthMate's own llama.cpp server.
    is_own: bool = False  # The user's own model, and so theirs to repair.
    host_allowed: bool = False  # The administrator exempted the user's URL from the guard.
    thinking: bool = False
    name: str = ""
    charged_to: UUID | None = None  # The user whose quota pays for calls on the site's key.
    quota_is_spent: bool = False

    @property
    def trusted(self) -> bool:
        return self.host_allowed or not self.is_own


def endpoint_for(user: AbstractBaseUser) -> Endpoint | None:
    """The user's chosen model, else the site's, else the local model once it is ready. None means basic mode."""
    endpoint = _chosen_endpoint(user.pk)
    if endpoint is None or endpoint.is_own or endpoint.is_local:
        return endpoint
    return replace(endpoint, charged_to=user.pk, quota_is_spent=is_spent(user.pk))


def site_endpoint() -> Endpoint | None:
    """What answers a user who has chosen no model, at the cost of nobody's quota."""
    return _chosen_endpoint(None)


def _chosen_endpoint(user_id: UUID | None) -> Endpoint | None:
    if connection := _active_connection.first(user=user_id):
        return endpoint_of(connection, allowed_hosts=[*settings.ALLOWED_PRIVATE_HOSTS, *connection.allowed_hosts])
    if settings.LLM_BASE_URL:
        return _environment_endpoint()
    if settings.LOCAL_MODEL != "off" and (record := read_record()) and record.state == State.READY:
        return local_endpoint(record)
    return None


@Prepared
def _active_connection(user: Slot) -> QuerySet[Any]:
    return (
        Connection.objects.filter(Q(owner=user) | Q(owner=None), is_active=True)
        .annotate(allowed_hosts=ArraySubquery(AllowedHost.objects.values("host")))
        .order_by(F("owner").asc(nulls_last=True))[:1]
    )


def endpoint_of(connection: Connection, *, allowed_hosts: Iterable[str]) -> Endpoint:
    return Endpoint(
        provider=connection.provider,
        base_url=connection.base_url,
        api_key=connection.api_key,
        model=connection.model,
        context_tokens=connection.context_tokens or PRESETS[connection.provider].context_tokens,
        is_own=connection.owner_id is not None,
        host_allowed=is_allowed(connection.base_url, allowed_hosts),
        thinking=connection.thinking,
        name=connection.name,
    )


def local_endpoint(record: Record) -> Endpoint:
    return Endpoint(
        provider=Provider.OTHER,
        base_url=record.base_url,
        api_key=record.api_key,
        model=record.model,
        context_tokens=settings.LOCAL_CONTEXT_TOKENS,
        is_local=True,
        name=record.model,
    )


def _environment_endpoint() -> Endpoint:
    base_url = clean_base_url(settings.LLM_BASE_URL)
    preset = PRESETS[settings.LLM_PROVIDER or guess_provider(base_url)]
    model = settings.LLM_MODEL or preset.model
    return Endpoint(
        provider=preset.provider,
        base_url=base_url,
        api_key=settings.LLM_API_KEY.strip(),
        model=model,
        context_tokens=settings.LLM_CONTEXT_TOKENS or preset.context_tokens,
        thinking=settings.LLM_THINKING,
        name=model,
    )
