"""Each user's daily share of the site's key. Days are UTC's, so that a change of time zone renews nothing."""

import json
import logging
from datetime import UTC, date, datetime
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError
from django.db.models import F, QuerySet
from django.utils import timezone

from database.prepared import Prepared, Slot, run_prepared
from inference.messages import Completion, estimate_tokens
from inference.models import Usage

logger = logging.getLogger(__name__)

# The ORM's upsert can replace a count, but not add to it.
_ADD = """
    INSERT INTO inference_usage AS spent (user_id, day, calls, prompt_tokens, completion_tokens)
    VALUES (%(user)s, %(day)s, 1, %(prompt)s, %(completion)s)
    ON CONFLICT (day, user_id) DO UPDATE SET
        calls = spent.calls + 1,
        prompt_tokens = spent.prompt_tokens + excluded.prompt_tokens,
        completion_tokens = spent.completion_tokens + excluded.completion_tokens
    RETURNING id
"""


def daily_tokens() -> int:
    """0 when there is no quota."""
    return max(settings.DAILY_TOKENS, 0) if settings.RATE_LIMITS else 0


def is_spent(user_id: UUID) -> bool:
    quota = daily_tokens()
    return quota > 0 and (_tokens_spent.first(user=user_id, day=today()) or 0) >= quota


def today() -> date:
    return _now().date()


def hours_until_renewal() -> int:
    return 24 - _now().hour


def charge(user_id: UUID | None, request: dict[str, Any], completion: Completion) -> None:
    """Counts one call, by estimate where the provider reported no usage. With no user it does nothing."""
    if user_id is None:
        return
    prompt, written = completion.prompt_tokens, completion.completion_tokens
    if prompt <= 0:
        prompt = estimate_tokens(json.dumps([request["messages"], request.get("tools", [])], ensure_ascii=False))
    if written <= 0:
        calls = "".join(f"{call.name} {call.arguments}" for call in completion.tool_calls)
        written = estimate_tokens(completion.reasoning + completion.text + calls)
    try:
        run_prepared(_ADD, {"user": user_id, "day": today(), "prompt": prompt, "completion": written})
    except DatabaseError:
        # The answer matters more than its count. The account may have been deleted meanwhile.
        logger.warning("A call to the site's model was not counted for user %s.", user_id)


@Prepared
def _tokens_spent(user: Slot, day: Slot) -> QuerySet[Usage, int]:
    return Usage.objects.filter(user=user, day=day).values_list(F("prompt_tokens") + F("completion_tokens"), flat=True)


def _now() -> datetime:
    return timezone.now().astimezone(UTC)
