"""The chat socket. It starts turns and relays their events; closing it changes nothing about them."""

import asyncio
import json
import logging
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import OperationalError
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException, NotFound, ParseError, ValidationError

from accounts.api.handshake import user_on_socket
from accounts.languages import speaking
from accounts.models import User
from agent.api.frames import SendSerializer, TurnFrameSerializer
from agent.intake import continue_turn, retry_turn, send_message
from chat.events import Event
from chat.following import follow
from chat.models import Turn
from chat.selectors import access_turn
from chat.services.turns import stop_turn

logger = logging.getLogger(__name__)

_MAX_TURNS_FOLLOWED = 50
_SIGNED_OUT = 4401
_TRY_AGAIN = 1013


@dataclass(frozen=True)
class _Follow:
    turn: Turn
    after: int | None = None


class _SignedOutError(Exception):
    pass


class ChatConsumer(AsyncWebsocketConsumer):
    # Database calls are not thread-sensitive here, or every socket of the process would queue for one thread.

    async def connect(self) -> None:
        self._relays: dict[UUID, asyncio.Task[None]] = {}
        if await database_sync_to_async(user_on_socket, thread_sensitive=False)(self.scope):
            await self.accept()
        else:
            await self.close()

    async def disconnect(self, code: int) -> None:
        for relay in self._relays.values():
            relay.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        frame = _parse(text_data or "")
        if frame.get("type") == "ping":
            return await self._send({"type": "pong"})
        try:
            outcome = await database_sync_to_async(self._handle, thread_sensitive=False)(frame)
        except _SignedOutError:
            return await self.close(_SIGNED_OUT)
        except OperationalError:
            logger.exception("A chat frame could not reach the database.")
            return await self.close(_TRY_AGAIN)
        except Exception:
            # After a close the page would send this frame for ever, and no later message would get past it.
            logger.exception("A chat frame could not be handled.")
            outcome = _refusal(APIException(), frame)
        if isinstance(outcome, _Follow):
            self._start_relay(outcome)
        elif outcome:
            await self._send(outcome)
        return None

    def _handle(self, frame: dict[str, Any]) -> _Follow | Event | None:
        # Checked for each frame: a socket outlives a sign-out, a revoked token and a change of profile.
        if (user := user_on_socket(self.scope)) is None:
            raise _SignedOutError
        with speaking(user.person):
            try:
                return _act(user, frame)
            except Http404:
                return _refusal(NotFound(), frame)
            except APIException as error:
                return _refusal(error, frame)

    def _start_relay(self, request: _Follow) -> None:
        self._relays = {turn_id: relay for turn_id, relay in self._relays.items() if not relay.done()}
        if request.turn.pk in self._relays:
            self._relays.pop(request.turn.pk).cancel()
        elif len(self._relays) >= _MAX_TURNS_FOLLOWED:
            self._relays.pop(next(iter(self._relays))).cancel()
        self._relays[request.turn.pk] = asyncio.create_task(self._relay(request))

    async def _relay(self, request: _Follow) -> None:
        try:
            async for event in follow(request.turn, after=request.after):
                await self._send(event)
        except OSError:
            pass  # The client has gone.
        except Exception:
            # Closing makes the client reconnect and resume, rather than wait for events that will not come.
            logger.exception("Turn %s could not be relayed.", request.turn.pk)
            await self.close(_TRY_AGAIN)

    async def _send(self, event: Event) -> None:
        await self.send(json.dumps(event))


def _parse(text: str) -> dict[str, Any]:
    try:
        frame = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return frame if isinstance(frame, dict) else {}


def _act(user: User, frame: dict[str, Any]) -> _Follow | None:
    kind = frame.get("type")
    if kind == "send":
        submitted = SendSerializer(data=frame)
        submitted.is_valid(raise_exception=True)
        return _Follow(send_message(user=user, **submitted.validated_data))
    if kind not in ("resume", "stop", "retry", "continue"):
        raise ParseError(_("A frame must be a JSON object whose type is send, resume, stop, retry, continue or ping."))

    named = TurnFrameSerializer(data=frame)
    named.is_valid(raise_exception=True)
    turn = access_turn(user, named.validated_data["turn"])
    if kind == "stop":
        stop_turn(turn=turn)
        return None
    if kind == "resume":
        return _Follow(turn, named.validated_data["after"])
    return _Follow(retry_turn(turn=turn) if kind == "retry" else continue_turn(turn=turn))


def _refusal(error: APIException, frame: dict[str, Any]) -> Event:
    detail: Any = error.detail
    if isinstance(error, ValidationError):
        name, problems = next(iter(detail.items()))
        detail = problems if isinstance(problems, str) else f"{name}: {problems[0]}"
    key = frame.get("key")
    return {
        "type": "error",
        "turn": None,
        "seq": 0,
        "code": error.default_code,
        "detail": str(detail),
        "key": key if isinstance(key, str) else None,
    }
