TOKEN = "123456:ABC-def_ghi0123456789"


def telegram(call):
    if call.path != f"/bot{TOKEN}/sendMessage":
        return 401, {"ok": False, "error_code": 401, "description": "Unauthorized"}
    if call.json["parse_mode"] == "HTML" and "<" in call.json["text"]:
        return 400, {"ok": False, "error_code": 400, "description": "Bad Request: can't parse entities"}
    return 200, {"ok": True, "result": {}}


def test_it_keeps_text_from_being_read_as_html(service, add_channel, deliver):
    service.rules = telegram
    add_channel("telegram", token=TOKEN, chat="－1001234")
    assert deliver("<b>A &lt; B").sent_at
    sent = service.calls[0].json
    assert (sent["chat_id"], sent["text"].splitlines()[0]) == (-1001234, "＜b＞A &amp;lt; B")


def test_it_shows_a_refusal(service, add_channel, deliver):
    service.rules = telegram
    add_channel("telegram", token="1:wrong", chat=7)
    assert "HTTP 401 Unauthorized" in deliver().channel.last_error
