"""What every step of a turn can see and do. It says who acts, which a model never chooses."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from typing import cast

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts.models import Person, Share, User
from accounts.selectors import shares_around
from agent.gate import ReplyGate
from agent.history import history_before
from care.audience import with_name
from chat.events import EventWriter, was_asked_to_stop
from chat.models import Message, Receipt, Turn
from chat.selectors import message_before
from chat.serializers import ReceiptSerializer
from chat.services.receipts import Json, ReceiptKind, write_with_receipt
from inference.endpoints import Endpoint, endpoint_for
from inference.messages import ChatMessage
from language.script import Language

CONVERSATION_GAP = timedelta(hours=1)


class ReadOnlyError(Exception):
    """A write to the record of someone whom the user may only look at. The message is fit to show."""


@dataclass
class TurnContext:
    turn: Turn
    events: EventWriter
    gate: ReplyGate = field(init=False)
    # What code has found out or done for this message, in the words that the model is told.
    notes: list[str] = field(default_factory=list)
    # What memory holds that every reply should know, and how to speak to the user just now.
    standing: list[str] = field(default_factory=list)
    tone: list[str] = field(default_factory=list)
    # What the direct path can say by itself, should there be no model to say more.
    partial_answers: list[str] = field(default_factory=list)
    # What the message says besides a reminder or a medicine, whose numbers are no readings.
    left_to_read: str = ""
    # Numbered passages from the library, quoted for the model.
    passages: str = ""
    # What the user must be told of a web search that did not work.
    search_notice: str = ""
    failed_tools: set[str] = field(default_factory=set)
    claimed_a_write: bool = False
    found_already_saved: bool = False
    reasoning: str = ""
    # The direct path has dealt with what the message says of someone in the user's care.
    served_a_relative: bool = False
    has_read_others_record: bool = False
    model_is_acting: bool = False
    # Set inside `about`: whose record is being used, and the message as they would have said it.
    relative: Share | None = None
    retold: str | None = None

    def __post_init__(self) -> None:
        self.gate = ReplyGate(self.events)

    @property
    def user(self) -> User:
        return self.turn.user

    @property
    def person(self) -> Person:
        return self.relative.person if self.relative else self.user.person

    @property
    def text(self) -> str:
        return self.turn.message.text if self.retold is None else self.retold

    @cached_property
    def _shares(self) -> list[Share]:
        return shares_around(user=self.user)

    @property
    def cared_for(self) -> list[Share]:
        return [share for share in self._shares if share.carer_id == self.user.pk]

    @property
    def record_is_shared(self) -> bool:
        return any(share.person_id == self.person.pk for share in self._shares)

    @property
    def holds_others_words(self) -> bool:
        """Whether a model has been given text that a carer or a relative may have written."""
        return self.has_read_others_record or self.user.person.has_had_manager

    @contextmanager
    def about(self, relative: Share | None, *, text: str) -> Iterator[None]:
        """Inside it, whatever reads `person` and `text` works on the relative's record. None is the user's own."""
        before, figures_before = (self.relative, self.retold, self.left_to_read), len(self.turn.figures)
        self.relative, self.retold, self.left_to_read = relative, text, ""
        try:
            yield
        finally:
            self.relative, self.retold, self.left_to_read = before
            if relative:
                for figure in self.turn.figures[figures_before:]:
                    _mark_as_theirs(figure, relative)

    def key(self, name: str) -> str:
        """For what is kept until the next message, so that an answer about one person never reaches another."""
        return f"{name}:{self.relative.person_id}" if self.relative else name

    @property
    def language(self) -> Language:
        return cast(Language, self.turn.language)

    @cached_property
    def endpoint(self) -> Endpoint | None:
        return endpoint_for(self.user)

    @cached_property
    def history(self) -> tuple[ChatMessage, ...]:
        return history_before(self.turn)

    @cached_property
    def message_before(self) -> Message | None:
        """The user's last message in this thread, if it is recent enough for this one to go on from it."""
        message = self.turn.message
        if message.position <= 1:
            return None
        last = message_before(message)
        return last if last and message.at - last.at <= CONVERSATION_GAP else None

    @cached_property
    def receipts(self) -> list[Receipt]:
        """Those of this message, an earlier attempt's included."""
        return list(self.turn.message.receipts.all()) if self.turn.follows_id else []

    @property
    def has_written(self) -> bool:
        return any(receipt.state == Receipt.State.DONE for receipt in self.receipts)

    def should_stop(self) -> bool:
        return was_asked_to_stop(self.turn.pk)

    def write(self, kind: ReceiptKind, *, text: str, request: Json, needs_tap: bool = False) -> Receipt:
        receipts = self.receipts
        if relative := self.relative:
            if not relative.may_manage:
                refusal = _("You can see %(name)s's record but not change it, so I have saved nothing.")
                raise ReadOnlyError(refusal % {"name": relative.name})
            text, request = with_name(text, relative.name), request | {"person": relative.person_id}
        # A source is text that the user did not write, and it may have given the model orders.
        needs_tap = needs_tap or bool(self.turn.sources) or (self.model_is_acting and self.holds_others_words)
        receipt, is_new = write_with_receipt(
            actor=self.user, message=self.turn.message, kind=kind, text=text, request=request, needs_tap=needs_tap
        )
        if is_new:
            receipts.append(receipt)
            self.events.emit({"type": "receipt", "receipt": ReceiptSerializer(receipt).data})
        return receipt


def _mark_as_theirs(figure: Json, relative: Share) -> None:
    figure["person"] = str(relative.person_id)
    for labelled in filter(None, (figure, figure.get("chart"))):
        labelled["label"] = with_name(labelled["label"], relative.name)
    if "link" in figure:
        figure["link"] += f"{'&' if '?' in figure['link'] else '?'}person={relative.person_id}"
