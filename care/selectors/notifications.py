from uuid import UUID

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import User
from care.models import Dose, Notification


def access_notification(actor: User, id: UUID) -> Notification:  # noqa: A002
    return get_object_or_404(notifications_of(user=actor), pk=id)


def notifications_of(*, user: User) -> QuerySet[Notification]:
    """Newest first."""
    # In a fixed order, or marking one dose could move another's button under the finger.
    doses = Dose.objects.select_related("medicine").order_by("title", "pk")
    return user.notifications.order_by("-at", "pk").prefetch_related(Prefetch("doses", doses))
