"""Runs a turn on a worker, and sees that it ends whatever happens."""

import logging
from uuid import UUID

from django.db import connection
from django.utils.translation import gettext as _

from accounts.languages import speaking
from agent.closing import add_safety_lines
from agent.context import TurnContext
from agent.graph import answer
from agent.nodes import TurnStoppedError
from agent.upkeep import schedule_upkeep
from archives.tasks import schedule_indexing_soon
from chat.events import EventWriter
from chat.heartbeat import heartbeat
from chat.models import Turn
from chat.services.turns import claim_turn, end_turn
from inference.errors import ProviderError

logger = logging.getLogger(__name__)


def run_turn(*, turn_id: UUID) -> None:
    turn = claim_turn(turn_id=turn_id)
    if turn is None:
        return
    context = TurnContext(turn, EventWriter.after_start(turn))
    with heartbeat(turn.pk), speaking(context.person, language=turn.language):
        status = _attempt(context)
        if status == Turn.Status.FAILED or not context.gate.text:
            turn.sources = []
        add_safety_lines(context)
        ended = end_turn(
            turn=turn, events=context.events, status=status, text=context.gate.text, reasoning=context.reasoning
        )
    schedule_indexing_soon()
    if ended and status == Turn.Status.DONE:
        schedule_upkeep(context)


def _attempt(context: TurnContext) -> Turn.Status:
    turn = context.turn
    try:
        answer(context)
    except TurnStoppedError:
        return Turn.Status.STOPPED
    except ProviderError as error:
        turn.error_code, turn.error_detail = error.code, error.detail
        return Turn.Status.FAILED
    except Exception:
        logger.exception("Turn %s failed.", turn.pk)
        # If the database went away, the ending needs a new connection.
        connection.close()
        turn.error_code = "internal"
        turn.error_detail = _("Something went wrong on our side. Your message is kept: please try again.")
        return Turn.Status.FAILED
    return Turn.Status.DONE
