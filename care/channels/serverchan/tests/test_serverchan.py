KEY = "SCT123456Tabcdefgh"


def serverchan(call):
    if call.path != f"/{KEY}.send":
        return 400, {"code": 40001, "message": "[AUTH]错误的Key"}
    if len(call.form["title"]) > 32 or "\n" in call.form["title"]:
        return 400, {"code": 20001, "message": "title"}
    return 200, {"code": 0, "message": ""}


def test_it_keeps_text_from_being_read_as_markdown(service, add_channel, deliver):
    service.rules = serverchan
    add_channel("serverchan", key=KEY)
    assert deliver("![a](b) **c**\n# " + "药" * 40).sent_at
    assert service.calls[0].form["desp"].startswith("\\!［a］\\(b\\) \\*\\*c\\*\\*\n\n\\# 药")


def test_it_shows_a_refusal(service, add_channel, deliver):
    service.rules = serverchan
    add_channel("serverchan", key="SCT000000Twrong")
    assert "40001" in deliver().channel.last_error
