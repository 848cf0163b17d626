from django.conf import settings

from accounts.models import User
from knowledge.models import SearchChoice


def wants_web_search(user: User) -> bool:
    return not SearchChoice.objects.filter(user=user, enabled=False).exists()


def may_search_the_web(user: User) -> bool:
    return settings.OUTBOUND and wants_web_search(user)


def switch_web_search(*, user: User, enabled: bool) -> None:
    SearchChoice.objects.update_or_create(user=user, defaults={"enabled": enabled})
