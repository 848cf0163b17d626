"""The `about` label, by which a model points a tool at someone in the user's care. Code decides whom it means."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from accounts.services.visits import note_visit
from agent.context import ReadOnlyError, TurnContext
from agent.family.relatives import parties_in, retell
from agent.family.words import is_answer
from agent.tools.base import ToolError
from inference.messages import ToolSpec

# The same for every carer, so that the local model's cache holds.
_ABOUT = {"type": "string", "description": "Only for a relative in their care: mum, or a name"}
_LONGEST_LABEL = 60


def with_about(spec: ToolSpec) -> ToolSpec:
    properties = spec.parameters["properties"] | {"about": _ABOUT}
    return replace(spec, parameters=spec.parameters | {"properties": properties})


@contextmanager
def acting_about(context: TurnContext, label: str) -> Iterator[str]:
    """Gives what to put before the tool's result. Without a label, it is about the user."""
    shares, now = context.cared_for, context.person.now()
    said, named = (retell(text, now=now, shares=shares) for text in (context.text, label[:_LONGEST_LABEL]))
    if not label or label.casefold() == "user" or (not named.mentions and is_answer("me", label)):
        with context.about(None, text=said.as_told_by_the_speaker()):
            yield ""
        return
    parties = parties_in(named, shares)
    if len(parties) != 1 or (share := parties[0].share) is None:
        raise ToolError(f"Ask the user whom they mean. In their care: {', '.join(one.name for one in shares)}.")
    mentions = next((party.mentions for party in parties_in(said, shares) if share in party.candidates), [])
    note_visit(actor=context.user, person=share.person)
    context.has_read_others_record = True
    try:
        with context.about(share, text=said.as_told_by(mentions)):
            yield f"About {share.name}, not the user. "
    except ReadOnlyError as refusal:
        raise ToolError(str(refusal)) from refusal
