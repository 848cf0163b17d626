"""The steps of a turn."""

import time
from dataclasses import dataclass, field
from typing import Any

from django.db import connection
from django.utils.translation import gettext as _
from langgraph.graph import END
from langgraph.runtime import Runtime
from langgraph.types import Command

from agent.budget import Budget
from agent.closing import add_honest_lines, add_when_to_seek_care
from agent.context import TurnContext
from agent.direct import answer_directly
from agent.direct.memory import answer_from_memory
from agent.gate import ModelPassage
from agent.history import withhold_refused_text
from agent.prompt import build_prompt
from agent.remembering import bring_memories, set_face
from agent.review import SentenceReview
from agent.sources import answer_from_library, bring_passages
from agent.tools import offered_tools, run_tool_call
from archives.understanding.clauses import asks
from archives.understanding.requests import looks_back
from chat.models import Turn
from inference import local
from inference.completion import complete
from inference.embeddings import embed_ahead
from inference.errors import ProviderError, quota_notice
from inference.local.locks import conversation_is_waiting
from inference.messages import ChatMessage, Completion
from knowledge.web.choice import may_search_the_web
from voice.diary.selectors import diary_is_on

MAX_TOOL_ROUNDS = 4
MAX_CALLS_PER_ROUND = 8


class TurnStoppedError(Exception):
    """The user tapped Stop."""


@dataclass
class TurnState:
    review: SentenceReview | None = None
    # The model's tool calls in this turn, and their results.
    exchange: tuple[ChatMessage, ...] = ()
    rounds: int = 0
    problem: str = ""
    started_at: float = field(default_factory=time.monotonic)


def try_direct_path(state: TurnState, runtime: Runtime[TurnContext]) -> Command[Any]:
    context = runtime.context
    if asks(context.text) and context.endpoint:
        embed_ahead(context.text)
    set_face(context)
    answers = answer_directly(context)
    if context.turn.mode == Turn.Mode.SAFETY:
        return Command(goto=END)
    if answers and answers[-1].complete and not context.turn.alarm_dismissed:
        context.turn.mode = Turn.Mode.DIRECT
        context.gate.say("\n\n".join(answer.text for answer in answers))
        return Command(goto=END)
    context.partial_answers += [answer.text for answer in answers]
    return Command(goto="recall" if context.endpoint and not context.endpoint.quota_is_spent else "basic")


def answer_without_model(state: TurnState, runtime: Runtime[TurnContext]) -> None:
    context = runtime.context
    context.turn.mode = Turn.Mode.BASIC
    if not context.partial_answers:
        context.partial_answers = answer_from_library(context) or answer_from_memory(context)
    for text in context.partial_answers:
        context.gate.say(text)
    if context.endpoint and context.endpoint.quota_is_spent:
        context.gate.say(quota_notice())
        return
    if state.problem:
        context.gate.say(_("I could not answer the rest of your message. %(problem)s") % {"problem": state.problem})
    elif local.status().state in (local.State.DOWNLOADING, local.State.BUILDING, local.State.STARTING):
        context.gate.say(_("I am in basic mode while my language model gets ready, so I cannot talk freely yet."))
    elif context.partial_answers:
        context.gate.say(_("That is all I can say in basic mode."))
    else:
        context.gate.say(_("I am in basic mode and cannot talk freely, as no model is set up. Add one in Settings."))
    if not context.partial_answers:
        context.gate.say(
            _("I can still save readings (“BP 128/82”) and answer questions on them (“How did I sleep this week?”).")
        )


def recall(state: TurnState, runtime: Runtime[TurnContext]) -> dict[str, Any]:
    said_before = [said.content for said in runtime.context.history if said.role == "user"]
    said_before += bring_memories(runtime.context)
    bring_passages(runtime.context)
    return {"review": SentenceReview(runtime.context, said_before=said_before)}


def ask_model(state: TurnState, runtime: Runtime[TurnContext]) -> Command[Any]:
    context = runtime.context
    assert state.review is not None
    passage = ModelPassage(context.gate, state.review)
    try:
        completion = _stream_answer(state, context, passage)
    except ProviderError as error:
        if error.code == "moderated":
            withhold_refused_text(context.turn)
        if not context.partial_answers and looks_back(context.text):
            context.partial_answers = answer_from_memory(context)
        if not context.partial_answers:
            raise
        return Command(update={"problem": error.detail}, goto="basic")

    if completion.tool_calls and state.rounds < MAX_TOOL_ROUNDS:
        calls = completion.tool_calls[:MAX_CALLS_PER_ROUND]
        asking = ChatMessage("assistant", passage.shown, tool_calls=calls, reasoning=completion.reasoning)
        return Command(update={"exchange": (*state.exchange, asking)}, goto="tools")
    if completion.finish == "length":
        context.gate.say(_("I had to stop there. Say “go on” for the rest."))
    if completion.tools_refused and not context.has_written:
        context.gate.say(_("This model cannot use tools, so nothing from this message was saved."))
    return Command(goto="close")


def run_tools(state: TurnState, runtime: Runtime[TurnContext]) -> Command[Any]:
    """Ours rather than LangGraph's `ToolNode`, whose extra threads would each hold a database connection."""
    context = runtime.context
    results = tuple(
        ChatMessage("tool", run_tool_call(context, call), tool_call_id=call.id)
        for call in state.exchange[-1].tool_calls
    )
    if context.turn.mode == Turn.Mode.SAFETY:
        return Command(goto=END)
    return Command(update={"exchange": (*state.exchange, *results), "rounds": state.rounds + 1}, goto="model")


def close_answer(state: TurnState, runtime: Runtime[TurnContext]) -> None:
    add_honest_lines(runtime.context)
    if not runtime.context.gate.text:
        raise ProviderError("bad_response", runtime.context.endpoint)
    add_when_to_seek_care(runtime.context)


def _stream_answer(state: TurnState, context: TurnContext, passage: ModelPassage) -> Completion:
    assert context.endpoint is not None
    budget = Budget.of(context.endpoint)
    messages = build_prompt(context, budget, history=context.history, exchange=state.exchange)
    tools = offered_tools(
        with_web_search=may_search_the_web(context.user),
        with_voice_diary=diary_is_on(context.user),
        # Other schemas would cost the local model its cached prompt.
        with_family=bool(context.cared_for) and not context.endpoint.is_local,
    )
    if context.endpoint.is_local and conversation_is_waiting():
        context.events.emit(
            {"type": "activity", "text": _("I am answering someone else too, so this will take longer…")}
        )
    # Back to the pool: a hundred threads waiting on a model must not hold a hundred connections.
    connection.close()
    completion = complete(
        context.endpoint,
        messages,
        tools=tools if state.rounds < MAX_TOOL_ROUNDS else (),
        max_tokens=budget.reply_tokens,
        timeout_s=state.started_at + budget.seconds - time.monotonic(),
        on_text=passage.feed,
        on_reset=passage.withdraw,
        should_stop=context.should_stop,
    )
    context.turn.prompt_tokens += completion.prompt_tokens
    context.turn.completion_tokens += completion.completion_tokens
    if completion.finish == "cancelled":
        raise TurnStoppedError
    context.reasoning = completion.reasoning
    passage.finish()
    return completion
