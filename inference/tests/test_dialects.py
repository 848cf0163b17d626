import pytest

from inference.errors import ProviderError
from inference.messages import ChatMessage, ToolCall, ToolSpec, estimate_tokens
from inference.tests.fake_provider import DEFAULT_REPLY, call_delta, delta

TOOLS = [ToolSpec("add", "Add.", {"type": "object"})]
THINKING = {"thinking": True}


@pytest.mark.parametrize(
    ("provider", "model", "expected"),
    [
        ("openai", "gpt-4o", {"max_completion_tokens": 100}),
        ("openai", "gpt-5-mini", {"max_completion_tokens": 4196, "reasoning_effort": "low"}),
        ("deepseek", "deepseek-flash", {"max_tokens": 100, "thinking": {"type": "disabled"}}),
        ("qwen", "qwen3-32b", {"max_tokens": 100, "enable_thinking": False}),
        ("ollama", "qwen3", {"max_tokens": 100, "reasoning_effort": "none"}),
        ("other", "qwen3", {"max_tokens": 100, "chat_template_kwargs": {"enable_thinking": False}}),
    ],
)
def test_it_sends_each_provider_its_own_parameters_and_no_others(ask, fake, provider, model, expected):
    ask(provider, endpoint={"model": model})
    common = {"model", "messages", "stream", "stream_options"}
    assert {name: value for name, value in fake.requests[0].items() if name not in common} == expected


def test_it_leaves_room_for_thinking_but_never_thinks_in_the_background(ask, fake):
    ask("qwen", endpoint=THINKING)
    ask("qwen", endpoint=THINKING, background=True)
    assert [(body["enable_thinking"], body["max_tokens"]) for body in fake.requests] == [(True, 4196), (False, 100)]


def test_it_replays_thoughts_to_deepseek_alone(ask, fake):
    history = [
        ChatMessage("user", "Hi"),
        ChatMessage("assistant", "Hello", reasoning="Greet"),
        ChatMessage("user", "?"),
    ]
    ask("deepseek", history, endpoint=THINKING)
    ask("openai", history, endpoint=THINKING)
    assert fake.requests[0]["thinking"] == {"type": "enabled"}
    assert [body["messages"][1].get("reasoning_content") for body in fake.requests] == ["Greet", None]


def test_it_stops_deepseek_thinking_about_a_history_without_thoughts(ask, fake):
    ask("deepseek", [ChatMessage("assistant", "Hello"), ChatMessage("user", "?")], endpoint=THINKING)
    assert fake.requests[0]["thinking"] == {"type": "disabled"}


@pytest.mark.parametrize("field", ["reasoning", "reasoning_content"])
def test_it_keeps_thoughts_apart_from_the_text(ask, fake, field):
    fake.raw(delta(**{field: "Hmm"}), delta(content="Yes."), delta("stop"))
    completion = ask()
    assert (completion.text, completion.reasoning) == ("Yes.", "Hmm")


def test_it_drops_a_refused_parameter_and_remembers(ask, fake):
    fake.fail(
        400, {"error": {"message": "Unsupported value.", "code": "unsupported_value", "param": "reasoning_effort"}}
    )
    assert ask("openai", endpoint={"model": "gpt-5"}).text == DEFAULT_REPLY
    ask("openai", endpoint={"model": "gpt-5"})
    assert ["reasoning_effort" in body for body in fake.requests] == [True, False, False]


def test_it_remembers_no_refusal_that_dropping_did_not_cure(ask, fake):
    fake.fail(400, {"error": {"message": "Bad input: enable_thinking"}}, times=2)
    with pytest.raises(ProviderError, match="rejected"):
        ask("qwen")
    ask("qwen")
    assert ["enable_thinking" in body for body in fake.requests] == [True, False, True]


def test_it_switches_to_max_completion_tokens_when_told(ask, fake):
    fake.fail(400, {"error": {"message": "'max_tokens' is not supported. Use 'max_completion_tokens' instead."}})
    ask()
    assert "max_tokens" not in fake.requests[1]
    assert fake.requests[1]["max_completion_tokens"] > 100


def test_it_asks_for_json_unless_the_server_refuses(ask, fake):
    fake.fail(422, {"detail": [{"loc": ["body", "response_format"], "msg": "Extra inputs"}]}).say('{"name": "x"}')
    assert ask(as_json=True).text == '{"name": "x"}'
    assert [body.get("response_format") for body in fake.requests] == [{"type": "json_object"}, None]


def test_it_sends_one_system_message_first(ask, fake):
    ask(messages=[ChatMessage("system", "A"), ChatMessage("user", "Hi"), ChatMessage("system", "B")])
    assert fake.requests[0]["messages"] == [{"role": "system", "content": "A\n\nB"}, {"role": "user", "content": "Hi"}]


def test_it_takes_dashscopes_empty_id_and_name_as_absent(ask, fake):
    fake.raw(
        call_delta(call_id="a", name="add", arguments='{"x"'),
        call_delta(call_id="", name="", arguments=": 1}"),
        delta("tool_calls"),
    )
    assert ask("qwen", tools=TOOLS).tool_calls == (ToolCall("a", "add", {"x": 1}),)


def test_it_separates_old_ollamas_calls_by_id_although_they_end_with_stop(ask, fake):
    fake.raw(
        call_delta(call_id="a", name="add", arguments='{"x": 1}'),
        call_delta(call_id="b", name="add", arguments={"x": 2}),
        delta("stop"),
    )
    assert ask("ollama", tools=TOOLS).tool_calls == (ToolCall("a", "add", {"x": 1}), ToolCall("b", "add", {"x": 2}))


def test_it_assembles_interleaved_calls_by_index(ask, fake):
    fake.raw(
        call_delta(index=0, call_id="a", name="add", arguments='{"x":'),
        call_delta(index=1, call_id="b", name="add", arguments='{"x":'),
        call_delta(index=0, arguments="1}"),
        call_delta(index=1, arguments="2}"),
        delta("tool_calls"),
    )
    assert [call.arguments for call in ask(tools=TOOLS).tool_calls] == [{"x": 1}, {"x": 2}]


@pytest.mark.parametrize("broken", ['{"x": ', "[1]", '{"x": NaN}', '{"x": "\\u0000"}', '{"x": "\\ud800"}'])
def test_it_replays_broken_arguments_as_an_empty_object(ask, fake, broken):
    fake.call("add", broken)
    (call,) = ask(tools=TOOLS).tool_calls
    assert call.arguments is None
    ask(messages=[ChatMessage("assistant", "", (call,)), ChatMessage("tool", "Invalid", tool_call_id=call.id)])
    assistant, result = fake.requests[1]["messages"]
    assert assistant["tool_calls"][0]["function"]["arguments"] == "{}"
    assert result["tool_call_id"] == call.id


@pytest.mark.parametrize(
    ("status", "message"),
    [
        (400, "library/gemma:2b does not support tools"),
        (500, "tools param requires --jinja flag"),
        (400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'),
    ],
)
def test_it_falls_back_to_plain_chat_when_tools_are_refused(ask, fake, status, message):
    fake.fail(status, {"error": {"message": message}})
    completion = ask(tools=TOOLS)
    assert (completion.text, completion.tools_refused, completion.tools_refusal) == (DEFAULT_REPLY, True, message)
    assert "tools" not in fake.requests[1]


def test_it_treats_usage_as_optional(ask, fake):
    fake.say("Hello").raw(delta(content="Hel"), delta("length"), drop=True)
    whole, bare = ask(), ask()
    assert (whole.prompt_tokens, whole.completion_tokens) == (10, 5)
    assert (bare.text, bare.finish, bare.prompt_tokens) == ("Hel", "length", 0)


def test_it_accepts_an_answer_in_one_piece(ask, fake):
    fake.fail(200, {"choices": [{"message": {"content": "Hi\u0000!"}, "finish_reason": "stop"}]})
    assert ask().text == "Hi!"


def test_it_counts_chinese_and_digits_dearer_than_english_words():
    assert estimate_tokens("") == 0
    assert estimate_tokens("blood pressure") == 3
    assert estimate_tokens("血压135/85") == 9
