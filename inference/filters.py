"""Keeps what is not meant for the reader out of streamed text: thoughts, and tool calls written as text."""

import json
import re
from collections.abc import Collection
from typing import Any

_THINK_TAG = re.compile(r"(</?think>)")
_CALL_OPENINGS = ("<tool_call>", '{"name"', '[{"name"', '```{"name"', '```json{"name"', '{"arguments"')
_MAY_OPEN_A_CALL = re.compile(r"[<{\[`]")
_TAGGED_CALL = re.compile(r"<tool_call>(.*?)(?:</tool_call>|\Z)", re.DOTALL)
_BEFORE_BARE_CALL = re.compile(r"(?:```(?:json)?|[\s\[,])*")
_AFTER_BARE_CALL = re.compile(r"(?:\s*(?:```(?!json)|\]|</tool_call>))*")
_NAME = re.compile(r'"name"\s*:\s*"([\w.-]+)"')

WrittenCall = tuple[str, Any]  # The tool's name, and its arguments as the model wrote them.


class ThoughtFilter:
    """Splits `<think>` blocks from the text, wherever the chunks cut the tags."""

    def __init__(self) -> None:
        self.thoughts = ""
        self._passed = ""
        self._held = ""
        self._thinking = False

    def feed(self, chunk: str) -> tuple[str, bool]:
        """The visible part, and whether everything passed before it has turned out to be thought."""
        text, self._held = self._held + chunk, ""
        tail = text[text.rfind("<") :]
        if tail not in ("<think>", "</think>") and ("<think>".startswith(tail) or "</think>".startswith(tail)):
            text, self._held = text.removesuffix(tail), tail
        visible, withdrawn = "", False
        for part in _THINK_TAG.split(text):
            if part == "</think>" and not self._thinking:  # The chat template wrote the opening tag.
                self.thoughts += self._passed + visible
                self._passed, visible, withdrawn = "", "", True
            elif part in ("<think>", "</think>"):
                self._thinking = part == "<think>"
            elif self._thinking:
                self.thoughts += part
            else:
                visible += part
        self._passed += visible
        return visible, withdrawn

    def flush(self) -> str:
        return "" if self._thinking else self._held


class CallFilter:
    """Holds text back from where a tool call seems to begin, and decides about it at the end."""

    def __init__(self, offered: Collection[str]) -> None:
        self._offered = offered
        self._held = ""
        self._in_call = False
        self._spoke = False

    def feed(self, chunk: str) -> str:
        text = self._held + chunk
        start = 0 if self._in_call else self._call_start(text)
        visible, self._held = text[:start], text[start:]
        self._spoke = self._spoke or bool(visible.strip())
        return visible

    def flush(self) -> tuple[str, list[WrittenCall]]:
        """The held text that was prose after all, and the calls to run."""
        rest, *pieces = _TAGGED_CALL.split(self._held)
        calls = [_read_call(piece, 0)[0] for piece in pieces[::2]]
        rest, bare = self._bare_calls(rest + "".join(pieces[1::2]))
        # Among prose, untagged JSON may be a mere example: it is neither shown nor run.
        if not self._spoke and not rest.strip():
            calls += bare
        return rest, [call for call in calls if call[0] and self._offered]

    def _call_start(self, text: str) -> int:
        for match in _MAY_OPEN_A_CALL.finditer(text):
            head = "".join(text[match.start() : match.start() + 64].split())
            self._in_call = head.startswith(_CALL_OPENINGS)
            if self._in_call or any(opening.startswith(head) for opening in _CALL_OPENINGS):
                return match.start()
        return len(text)

    def _bare_calls(self, text: str) -> tuple[str, list[WrittenCall]]:
        calls = []
        while text.startswith("{", start := _end_of(_BEFORE_BARE_CALL, text, 0)):
            call, end = _read_call(text, start)
            if call[0] not in self._offered:
                break
            calls.append(call)
            text = text[_end_of(_AFTER_BARE_CALL, text, end) :]
        return text, calls


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def _read_call(text: str, start: int) -> tuple[WrittenCall, int]:
    """The first JSON object from `start` as a call, and where it ends. Broken JSON keeps only its name."""
    try:
        call, end = json.JSONDecoder().raw_decode(text, text.index("{", start))
    except (ValueError, RecursionError):
        name = _NAME.search(text, start)
        return (name[1] if name else "", None), len(text)
    return (str(call.get("name") or ""), call.get("arguments", call.get("parameters", {}))), end
