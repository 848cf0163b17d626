"""What a conversation still shows of a forgotten thing, apart from its messages: its title and its receipts."""

from collections.abc import Collection, Iterable
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.languages import speaking
from accounts.models import User
from archives.search.terms import shares_a_word
from chat.models import Receipt

REMEMBERING_RECEIPT, FORGETTING_RECEIPT = "memory", "forget"

# A title is made from the first message and its answer.
_OPENING = 2


def clear_titles(*, user: User, message_ids: Collection[UUID], texts: Iterable[str]) -> dict[str, str]:
    """Replaces the titles that these messages gave and that hold a word of the texts. Gives each by its thread's id."""
    opened = user.threads.filter(messages__in=message_ids, messages__position__lte=_OPENING)
    words = list(texts)
    titles = {str(pk): title for pk, title in opened.values_list("pk", "title") if shares_a_word(title, words)}
    user.threads.filter(pk__in=titles).update(title=_plain_title(user), title_is_final=True)
    return titles


def restore_titles(*, user: User, titles: dict[str, str]) -> None:
    """Unless the user has renamed the thread since."""
    for pk, title in titles.items():
        user.threads.filter(pk=pk, title=_plain_title(user)).update(title=title)


def clear_receipts(*, user: User, message_ids: Collection[UUID]) -> None:
    """Of "remember that", which quote the memory."""
    _clear(user, Receipt.objects.filter(kind=REMEMBERING_RECEIPT, message__in=message_ids), request={})


def drop_undo_copies(*, user: User, before: datetime) -> None:
    """A receipt keeps what was forgotten only for as long as Undo is of use."""
    receipts = Receipt.objects.filter(kind=FORGETTING_RECEIPT, message__thread__user=user, created_at__lt=before)
    _clear(user, receipts.exclude(outcome={}), outcome={})


def _clear(user: User, receipts: QuerySet[Receipt], **fields: object) -> None:
    with speaking(user.person):
        receipts.update(text=_("Forgotten"), **fields)


def _plain_title(user: User) -> str:
    with speaking(user.person):
        return _("A chat")
