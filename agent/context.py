"""What every step of a turn can see and do. It says who acts, which a model never chooses."""

from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property
from typing import cast

from accounts.models import Person, User
from agent.gate import ReplyGate
from chat.events import EventWriter, was_asked_to_stop
from chat.models import Message, Receipt, Turn
from chat.serializers import ReceiptSerializer
from chat.services.receipts import Json, ReceiptKind, write_with_receipt
from inference.endpoints import Endpoint, endpoint_for
from language.script import Language

CONVERSATION_GAP = timedelta(hours=1)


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

    def __post_init__(self) -> None:
        self.gate = ReplyGate(self.events)

    @property
    def user(self) -> User:
        return self.turn.user

    @property
    def person(self) -> Person:
        return self.user.person

    @property
    def text(self) -> str:
        return self.turn.message.text

    @property
    def language(self) -> Language:
        return cast(Language, self.turn.language)

    @cached_property
    def endpoint(self) -> Endpoint | None:
        return endpoint_for(self.user)

    @cached_property
    def message_before(self) -> Message | None:
        """The user's last message in this thread, if it is recent enough for this one to go on from it."""
        message = self.turn.message
        if message.position <= 1:
            return None
        earlier = Message.objects.filter(thread=message.thread_id, position__lt=message.position)
        last = earlier.filter(role=Message.Role.USER).order_by("-position").first()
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
        # A source is text that the user did not write, and it may have given the model orders.
        needs_tap = needs_tap or bool(self.turn.sources)
        receipt, is_new = write_with_receipt(
            actor=self.user, message=self.turn.message, kind=kind, text=text, request=request, needs_tap=needs_tap
        )
        if is_new:
            receipts.append(receipt)
            self.events.emit({"type": "receipt", "receipt": ReceiptSerializer(receipt).data})
        return receipt
