"""A reading said in chat keeps a few words of the message as its note. Those words are as private as the chat."""

from django.db.models import QuerySet

from accounts.models import Person
from agent.direct.reading_receipts import READING, from_request
from chat.models import Receipt


def remove_chat_notes(*, person: Person, receipts: QuerySet[Receipt]) -> None:
    """A note that has been rewritten since is the person's own, and stays."""
    noted = receipts.filter(kind=READING.name, state=Receipt.State.DONE).exclude(request__said__0__note="")
    for request in noted.values_list("request", flat=True):
        said = from_request(request)[0]
        # Not by its id, which changes when a deletion is undone.
        person.readings.filter(note=said.note, recorded_by=person.user_id).update(note="")
