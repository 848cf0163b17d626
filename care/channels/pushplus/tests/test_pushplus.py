TOKEN = "0123456789abcdef" * 2


def pushplus(call):
    if (call.path, call.json["token"]) != ("/send", TOKEN):
        return 200, {"code": 903, "msg": "无效的用户token"}
    return 200, {"code": 200, "msg": "请求成功"}


def test_it_sends_plain_text_to_wechat(service, add_channel, deliver):
    service.rules = pushplus
    add_channel("pushplus", token=f" {TOKEN[:9]}\n{TOKEN[9:]} ")
    assert deliver("<img src=x>\n吃药").sent_at
    sent = service.calls[0].json
    assert (sent["template"], sent["channel"], sent["title"]) == ("txt", "wechat", "＜img src=x＞ 吃药")


def test_it_shows_a_refusal(service, add_channel, deliver):
    service.rules = pushplus
    add_channel("pushplus", token="f" * 32)
    assert "903 无效的用户token" in deliver().channel.last_error
