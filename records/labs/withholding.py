from chat.models import Message
from records.labs.reading.questions import is_a_report


def withhold_if_report(message: Message) -> None:
    """Before it is stored, so that no history, summary or memory takes a name or id onward."""
    if message.role == Message.Role.USER and is_a_report(message.text):
        message.withheld = message.indexed = True
