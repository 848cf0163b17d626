"""Model work that no user waits for: a thread's title and summary, and the local model's cache."""

import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from uuid import UUID

from django.conf import settings
from django.db import connection
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from agent.budget import Budget, shorten
from agent.context import TurnContext
from agent.history import MAX_HISTORY_MESSAGES, unsummarised
from agent.prompts import as_data, read_prompt
from agent.tasks import tend_thread_task
from agent.tools import offered_tools
from chat.models import Message, Thread, Turn
from chat.services.threads import suggest_title
from inference.completion import complete
from inference.endpoints import Endpoint, endpoint_for
from inference.errors import ProviderError
from inference.messages import ChatMessage, estimate_tokens
from language.script import detect_language
from safety.output import check_text

logger = logging.getLogger(__name__)

_KEPT_WHOLE = 6


def schedule_upkeep(context: TurnContext) -> None:
    if context.turn.mode != Turn.Mode.MODEL or context.endpoint is None:
        return
    texts = [*(said.content for said in context.history), context.text, context.gate.text]
    if not context.turn.thread.title_is_final or _is_too_long(texts, context.endpoint):
        # The next turn asks again.
        with suppress(BrokerError, RedisError):
            tend_thread_task.delay(thread_id=context.turn.thread_id)


def tend_thread(*, thread_id: UUID) -> None:
    """Safe to repeat, and to fail: the working title stays, and a prompt fits without the summary."""
    thread = Thread.objects.select_related("user").filter(pk=thread_id).first()
    if thread is None or (endpoint := endpoint_for(thread.user)) is None:
        return
    messages = list(unsummarised(thread)[: 2 * MAX_HISTORY_MESSAGES])
    try:
        _summarise(thread, endpoint, messages)
        if not thread.title_is_final:
            _name(thread, endpoint, messages[:2])
    except ProviderError as error:
        logger.info("Thread %s was not tended: %s.", thread_id, error.code)


def warm_cache(endpoint: Endpoint) -> None:
    """Has the local model read the start that every turn shares, before anyone waits for it."""
    messages = [ChatMessage("system", read_prompt("rules")), ChatMessage("user", "Hello")]
    with suppress(ProviderError):
        complete(
            endpoint, messages, tools=offered_tools(with_web_search=settings.OUTBOUND), max_tokens=1, timeout_s=600
        )


def _name(thread: Thread, endpoint: Endpoint, opening: Sequence[Message]) -> None:
    answer = _ask(endpoint, "title", _transcript(opening, tokens_each=120), max_tokens=40, as_json=True)
    try:
        title = json.loads(answer)["title"].replace("\x00", "").strip()
    except (ValueError, LookupError, TypeError, AttributeError):
        title = ""
    if check_text(title, language=detect_language(title, default="en")).stops:
        title = ""
    suggest_title(thread=thread, title=title or thread.title)


def _is_too_long(texts: Sequence[str], endpoint: Endpoint) -> bool:
    limit = Budget.of(endpoint).history_tokens
    return len(texts) > MAX_HISTORY_MESSAGES * 2 // 3 or sum(_size(text, limit) for text in texts) > limit


def _size(text: str, limit: int) -> int:
    return min(estimate_tokens(text), limit // 3)


def _summarise(thread: Thread, endpoint: Endpoint, messages: Sequence[Message]) -> None:
    limit = Budget.of(endpoint).history_tokens
    if not _is_too_long([message.text for message in messages], endpoint):
        return
    sizes = [_size(message.text, limit) for message in messages]
    # The oldest messages that one request can hold. What stays whole must begin with the user.
    ends = [
        end
        for end in range(1, max(len(messages) - _KEPT_WHOLE + 1, 3))
        if end < len(messages) and messages[end].role == Message.Role.USER and sum(sizes[:end]) <= 1.5 * limit
    ]
    if not ends:
        return
    old = messages[: ends[-1]]
    notes = f"Notes so far: {thread.summary}\n" if thread.summary else ""
    if summary := _ask(endpoint, "summary", notes + _transcript(old, tokens_each=limit // 3), max_tokens=300):
        unchanged = Thread.objects.filter(pk=thread.pk, summary_position=thread.summary_position)
        unchanged = unchanged.exclude(
            messages__in=Message.objects.filter(pk__in=[one.pk for one in old], forgotten=True)
        )
        unchanged.update(summary=summary, summary_position=old[-1].position)


def _transcript(messages: Sequence[Message], *, tokens_each: int) -> str:
    return "\n".join(f"{message.role}: {shorten(message.text, tokens=tokens_each)}" for message in messages)


def _ask(endpoint: Endpoint, prompt: str, data: str, *, max_tokens: int, as_json: bool = False) -> str:
    messages = [ChatMessage("system", read_prompt(prompt)), ChatMessage("user", as_data(data))]
    connection.close()
    timeout_s = Budget.of(endpoint).seconds
    completion = complete(
        endpoint, messages, max_tokens=max_tokens, timeout_s=timeout_s, as_json=as_json, background=True
    )
    return completion.text.strip()
