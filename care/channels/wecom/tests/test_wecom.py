import pytest

KEY = "693a91f6-7aaa-4bc4-97a0-0ec2sifa5aaa"


def wecom(call):
    if (call.path, call.query) != ("/cgi-bin/webhook/send", {"key": KEY}):
        return 200, {"errcode": 93000, "errmsg": "invalid webhook url"}
    if call.json["msgtype"] != "text" or len(call.json["text"]["content"].encode()) > 2048:
        return 200, {"errcode": 40058, "errmsg": "text.content exceed max length"}
    return 200, {"errcode": 0, "errmsg": "ok"}


@pytest.fixture(autouse=True)
def robot(service, add_channel):
    service.rules = wecom
    return add_channel("wecom", url=f"{service.url}/cgi-bin/webhook/send?key={KEY}")


def test_it_cuts_a_long_text_on_a_character_and_keeps_the_link(service, deliver):
    assert deliver("a" + "药" * 1000).sent_at
    assert service.calls[0].json["text"]["content"].endswith("药…\nhttp://127.0.0.1:8000/today")


def test_it_mentions_nobody_and_links_nowhere(service, deliver):
    deliver('<@all> @all <a href="x">y</a>')
    text = service.calls[0].json["text"]
    assert list(text) == ["content"]
    assert not set("<>@") & set(text["content"])


@pytest.mark.parametrize(
    ("body", "is_retried"),
    [({"errcode": 93000}, False), ({"errcode": 45009}, True), ({}, False), (None, False), ([0], False)],
)
def test_it_takes_only_an_explicit_zero_for_success(service, deliver, body, is_retried):
    service.answer_next(200, body)
    delivery = deliver()
    assert (delivery.sent_at, bool(delivery.due_at)) == (None, is_retried)
    assert "refused" in delivery.channel.last_error


def test_it_reads_an_address_as_people_paste_it(service, add_channel, robot):
    for pasted in (f" {service.host}/cgi-bin/webhook/send？key＝{KEY}\n", f"HTTP{robot.config['url'][4:]}"):
        assert add_channel("wecom", url=pasted) == robot


def test_it_takes_no_other_address(api, service):
    for url in (f"{service.url}/robot/send?access_token=abc", f"{service.url}0/cgi-bin/webhook/send?key=a", "hello"):
        response = api.post("/api/v1/channels", {"kind": "wecom", "config": {"url": url}})
        assert "whole webhook address" in response.json()["fields"]["url"][0]
