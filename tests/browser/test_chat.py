import re

from playwright.sync_api import expect

HOSTILE = (
    "Look: <script>alert(1)</script> <img src=x onerror=alert(1)> ![a chart](/leak.png) "
    "[tap](javascript:alert(1)) [guide](https://example.com/guide)\n\n"
    "**注意：**饭后散步。90~120，60~80，3*2*5，~~旧的~~，见 https://example.com/zh，谢谢。"
)


def test_it_streams_by_sentence_and_stops(me, model):
    model.hang("Walking is **pleasant**. Then")
    me.open_chat()
    me.say("Tell me about walking")

    expect(me.replies).to_have_text(["Walking is pleasant."])
    expect(me.page.get_by_role("log").locator("> p")).to_have_text(["Walking is pleasant."])
    expect(me.face).to_have_attribute("data-light", "busy")
    me.button("Stop").click()

    expect(me.page.get_by_text("You stopped this reply.")).to_be_visible()
    expect(me.face).to_have_attribute("data-light", "ready")


def test_it_shows_a_providers_failure_and_retries(me, model):
    model.fail(401).say("Here I am.").say("Here I am again.")
    me.open_chat()
    me.say("Are you there?")
    expect(me.page.get_by_role("alert")).to_contain_text("key")
    expect(me.face).to_have_attribute("data-light", "failed")

    me.page.reload()
    me.button("Retry").click()
    expect(me.replies).to_have_text(["Here I am."])
    me.button("Retry").click()

    expect(me.replies).to_have_text(["Here I am again."])
    expect(me.said).to_have_text(["Are you there?"])
    expect(me.page.get_by_role("alert")).to_have_count(0)


def test_it_undoes_a_write_from_its_receipt(me, model):
    model.call("update_profile", {"field": "allergies", "value": "quince"}).say("Thank you for telling me.")
    me.open_chat()
    me.say("Quince does not agree with me")
    expect(me.replies).to_have_text(["Thank you for telling me."])
    assert me.api("GET", "/profile")["allergies"] == ["quince"]

    me.button("Undo").click()

    expect(me.page.locator(".receipt")).to_contain_text("Undone")
    assert me.api("GET", "/profile")["allergies"] == []


def test_it_keeps_hostile_markdown_harmless_and_numbers_whole(me, model):
    model.say(HOSTILE, chunk=40)
    me.open_chat()
    # A reply keeps only the addresses that the user or a source gave.
    message = "<b>Hello</b> https://example.com/guide https://example.com/zh"
    me.say(message)

    expect(me.replies).to_contain_text("90~120，60~80，3*2*5，旧的，见 https://example.com/zh，谢谢。")
    expect(me.replies).to_contain_text("<script>alert(1)</script>")
    expect(me.replies.locator("img, script")).to_have_count(0)
    expect(me.replies.locator("strong, del")).to_have_text(["注意：", "旧的"])
    links = me.replies.locator("a").evaluate_all("links => links.map((link) => link.href)")
    assert links == ["https://example.com/guide", "https://example.com/zh"]
    expect(me.said).to_have_text([message])


def test_it_keeps_a_draft_through_pinyin_a_reload_and_a_refusal(me):
    me.open_chat()
    me.composer.fill("你好")
    me.composer.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    me.composer.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    me.page.reload()
    expect(me.composer).to_have_value("你好")

    too_long = "la " * 7000 + "la"
    me.say(too_long)

    expect(me.page.get_by_role("alert")).to_contain_text("20,000")
    expect(me.composer).to_have_value(too_long)
    assert me.stored_texts() == []


def test_it_raises_an_alarm_that_can_be_dismissed_and_reported(me, model):
    model.say("I am glad that it is not.")
    me.page.add_init_script("navigator.vibrate = () => (window.vibrated = true)")
    me.open_chat()
    me.say("I have crushing chest pain and cannot breathe")

    call = me.page.get_by_role("region", name="Get help now").get_by_role("link")
    expect(call).to_have_attribute("href", "tel:999")
    expect(call).to_be_in_viewport()
    assert me.page.evaluate("window.vibrated")
    me.button("This isn't happening now").click()
    expect(me.replies).to_contain_text(["I am glad that it is not."])

    me.button("Report this reply").first.click()
    me.field("What was wrong? (optional)").fill("A false alarm")
    me.button("Send report").click()
    expect(me.page.get_by_text("Staff will review this reply.")).to_be_visible()


def test_it_finds_renames_and_deletes_chats(member):
    me, page = member, member.page
    me.api("POST", "/threads", title="Gardening")
    me.open_chat()
    me.button("Your chats").click()
    drawer = page.get_by_role("dialog", name="Your chats")

    me.button("Rename or delete “A chat”").click()
    me.field("Title").fill("Knees")
    me.button("Save").click()
    expect(page.get_by_role("dialog")).to_have_count(1)
    drawer.get_by_role("searchbox").fill("knee")
    expect(drawer.locator(".row-title")).to_have_text(["Knees"])

    me.button("Rename or delete “Knees”").click()
    me.button("Delete this chat").click()
    me.button("Delete").click()
    expect(page).to_have_url(re.compile("/chat/new$"))
    assert [thread["title"] for thread in me.api("GET", "/threads")["results"]] == ["Gardening"]


def test_it_loads_earlier_messages_on_demand(me):
    me.open_chat()
    questions = [f"Question {number}" for number in range(22)]
    for question in questions:
        me.api("POST", "/chat", thread=me.thread, message=question)
    me.page.reload()
    expect(me.said).to_have_text(questions[2:])
    expect(me.replies.last).to_be_in_viewport()

    me.button("Show earlier messages").click()

    expect(me.said).to_have_text(questions)
    expect(me.replies).to_have_count(len(questions))
    expect(me.said.nth(2)).to_be_in_viewport()
