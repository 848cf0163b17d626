"""What a model may do, and the one place where its calls are checked, run and audited."""

import logging
from contextlib import nullcontext
from typing import Any

import pydantic
from django.core.exceptions import ValidationError

from accounts.services.audit import audit
from agent.context import TurnContext
from agent.direct.care_receipts import CARE_KINDS
from agent.direct.doctor import DOCTOR_QUESTION
from agent.direct.memory_receipts import MEMORY_KINDS
from agent.direct.plan_receipts import PLAN_KINDS
from agent.direct.reading_receipts import READING_KINDS
from agent.tools.about import acting_about, with_about
from agent.tools.base import Tool, ToolError
from agent.tools.calculator import CALCULATE
from agent.tools.care import NOTE_MEDICINE, SET_REMINDER
from agent.tools.escalate import ESCALATE
from agent.tools.log_reading import LOG_READING
from agent.tools.memory import READ_JOURNAL, RECALL
from agent.tools.profile import PROFILE_CHANGE, UPDATE_PROFILE
from agent.tools.query_readings import QUERY_READINGS
from agent.tools.voice_diary import READ_VOICE_DIARY
from agent.tools.web_search import WEB_SEARCH
from inference.messages import ToolCall, ToolSpec

logger = logging.getLogger(__name__)

_TOOLS: dict[str, Tool[Any]] = {
    tool.name: tool
    for tool in (
        LOG_READING,
        QUERY_READINGS,
        RECALL,
        READ_JOURNAL,
        SET_REMINDER,
        NOTE_MEDICINE,
        UPDATE_PROFILE,
        CALCULATE,
        ESCALATE,
        # Last, so that leaving them out keeps the rest in the local model's cache.
        WEB_SEARCH,
        READ_VOICE_DIARY,
    )
}
TOOL_SPECS = tuple(tool.spec for tool in _TOOLS.values())
_TAKE_ABOUT = {tool.name for tool in (LOG_READING, QUERY_READINGS, SET_REMINDER, NOTE_MEDICINE)}
RECEIPT_KINDS = (PROFILE_CHANGE, DOCTOR_QUESTION, *READING_KINDS, *CARE_KINDS, *PLAN_KINDS, *MEMORY_KINDS)


def offered_tools(
    *, with_web_search: bool, with_voice_diary: bool = False, with_family: bool = False
) -> tuple[ToolSpec, ...]:
    optional = {WEB_SEARCH.name: with_web_search, READ_VOICE_DIARY.name: with_voice_diary}
    offered = (spec for spec in TOOL_SPECS if optional.get(spec.name, True))
    return tuple(with_about(spec) if with_family and spec.name in _TAKE_ABOUT else spec for spec in offered)


def run_tool_call(context: TurnContext, call: ToolCall) -> str:
    """The result, or the reason for a failure, for the model to read."""
    # The name is the model's text, which stays out of the audit log unless it is one of ours.
    name = call.name if call.name in _TOOLS else "unknown"
    context.model_is_acting = True
    try:
        result = _run(context, call)
    except ToolError as error:
        context.failed_tools.add(name)
        result, succeeded = f"Failed, and nothing was done: {error}", False
    else:
        context.failed_tools -= {name, "unknown"}
        succeeded = True
    audit(actor=context.user, person=context.person, action=f"tool.{name}", turn=str(context.turn.pk), ok=succeeded)
    return result


def _run(context: TurnContext, call: ToolCall) -> str:
    if (tool := _TOOLS.get(call.name)) is None:
        raise ToolError("There is no such tool.")
    if call.arguments is None:
        raise ToolError("The arguments were not a JSON object.")
    try:
        # Models write null for "left out".
        given = {name: value for name, value in call.arguments.items() if value is not None}
        label = str(given.pop("about", "")).strip() if context.cared_for and tool.name in _TAKE_ABOUT else None
        arguments = tool.arguments.model_validate(given)
        context.events.emit({"type": "activity", "text": str(tool.activity)})
        with nullcontext("") if label is None else acting_about(context, label) as whose:
            return whose + tool.run(context, arguments)
    except pydantic.ValidationError as error:
        problems = (f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors())
        raise ToolError("; ".join(problems)) from error
    except ValidationError as error:
        raise ToolError(" ".join(error.messages)) from error
    except ToolError:
        raise
    except Exception as error:
        logger.exception("The tool %s failed in turn %s.", tool.name, context.turn.pk)
        raise ToolError("The tool is not working just now.") from error
