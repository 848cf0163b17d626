from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import User
from care.models import Channel


def access_channel(actor: User, id: UUID) -> Channel:  # noqa: A002
    return get_object_or_404(channels_of(user=actor), pk=id)


def channels_of(*, user: User) -> QuerySet[Channel]:
    return user.channels.order_by("created_at")
