TOKEN = "AT_abcdefghijklmnop"


def wxpusher(call):
    if (call.path, call.json["appToken"]) != ("/api/send/message", TOKEN):
        return 200, {"code": 1001, "msg": f"appToken {call.json['appToken']} 不正确"}
    return 200, {"code": 1000, "msg": "处理成功"}


def test_it_sends_plain_text_to_one_person(service, add_channel, deliver):
    service.rules = wxpusher
    add_channel("wxpusher", token=TOKEN, uid="UID_me")
    assert deliver("该吃药了").sent_at
    sent = service.calls[0].json
    assert (sent["contentType"], sent["uids"], sent["topicIds"], sent["summary"]) == (1, ["UID_me"], [], "该吃药了")


def test_it_shows_a_refusal_without_the_token(service, add_channel, deliver, caplog):
    service.rules = wxpusher
    add_channel("wxpusher", token="AT_wrongwrongwrong", uid="UID_me")
    assert deliver().channel.last_error.endswith("1001 appToken … 不正确")
    assert caplog.text == ""
