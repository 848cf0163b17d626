from django.conf import settings
from django.db.models import QuerySet

from accounts.models import User
from database.prepared import Prepared, Slot
from knowledge.models import SearchChoice


def wants_web_search(user: User) -> bool:
    return _choice.first(user=user.pk) is not False


def may_search_the_web(user: User) -> bool:
    return settings.OUTBOUND and wants_web_search(user)


def switch_web_search(*, user: User, enabled: bool) -> None:
    SearchChoice.objects.update_or_create(user=user, defaults={"enabled": enabled})


@Prepared
def _choice(user: Slot) -> QuerySet[SearchChoice, bool]:
    return SearchChoice.objects.filter(user=user).values_list("enabled", flat=True)
