import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inference.replies import Chunk, Reply
from inference.tests.fake_provider import delta

CALL = '{"name": "add", "arguments": {"x": 1}}'
ADDED = [("add", {"x": 1})]


def read(text, size, offered=("add",)):
    shown = []
    reply = Reply(offered=offered, on_text=shown.append, on_reset=shown.clear)
    for start in range(0, len(text), size):
        reply.add(Chunk.model_validate(delta(content=text[start : start + size])))
    completion = reply.finished()
    assert "".join(shown) == completion.text
    return completion.text, [(call.name, call.arguments) for call in completion.tool_calls]


@pytest.mark.parametrize(
    ("written", "text", "calls"),
    [
        ("<think>Hmm</think>\n\nYes.", "Yes.", []),
        ("Hmm, so…</think>Yes.", "Yes.", []),
        ("<think>Never finished", "", []),
        ("Keep it < 140 <thi", "Keep it < 140 <thi", []),
        ("See [1], `this` and {that}.", "See [1], `this` and {that}.", []),
        ('{"name": "Wang", "age": 70}', '{"name": "Wang", "age": 70}', []),
        (CALL, "", ADDED),
        (f"<think></think>\n```json\n{CALL}\n```", "", ADDED),
        (f"[{CALL}, {CALL}]", "", ADDED * 2),
        (f"{CALL}\n</tool_call>", "", ADDED),
        (f"<tool_call>\n{CALL}\n</tool_call>\n<tool_call>{CALL}", "", ADDED * 2),
        (f"One moment.<tool_call>{CALL}</tool_call>", "One moment.", ADDED),
        (f"For example {CALL} would add.", "For example  would add.", []),
        ('{"name": "add", "arguments": {"x": ', "", [("add", None)]),
        ('{"name": "add", "arguments": "{\\"x\\": 1}"}', "", ADDED),
    ],
)
def test_it_shows_only_what_is_meant_for_the_reader(written, text, calls):
    for size in (1, 2, 3, 7, 1000):
        assert read(written, size) == (text, calls)


def test_it_hides_a_tagged_call_when_no_tool_was_offered():
    assert read(f"Done.<tool_call>{CALL}</tool_call>", 3, offered=()) == ("Done.", [])


def test_it_passes_text_on_at_once():
    shown = []
    reply = Reply(offered=["add"], on_text=shown.append, on_reset=None)
    reply.add(Chunk.model_validate(delta(content="Below <140 is [good].")))
    assert shown == ["Below <140 is [good]."]


PIECES = ["<think>", "</think>", "<tool_call>", "</tool_call>", CALL, "<", "{", "[", "`", '"name"', " ", "好", "a"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), st.integers(1, 9))
def test_it_gives_the_same_reply_however_the_chunks_fall(written, size):
    assert read(written, size) == read(written, 10_000)
