from datetime import UTC, datetime

from playwright.sync_api import expect


def bring_in(me, text):
    return me.api(
        "POST", "/threads/import", messages=[{"role": "user", "text": text, "at": datetime.now(UTC).isoformat()}]
    )


def test_it_lists_adds_edits_pins_and_forgets_memories(member):
    me, page = member, member.page
    thread = bring_in(me, "I am allergic to <b>kiwi</b>")
    page.goto("/journal/memories")
    expect(me.link("Your words in a chat")).to_have_attribute("href", f"/chat/{thread['id']}")
    me.button("Add a memory").click()
    me.field("What should I remember?").fill("The key is with Alice")
    me.button("Save").click()
    texts = page.locator(".memory-text")
    expect(texts).to_have_text(["The key is with Alice", "I am allergic to <b>kiwi</b>"])

    me.button("Pin").last.click()
    expect(texts.first).to_contain_text("kiwi")
    me.button("Forget").first.click()
    page.get_by_role("dialog").get_by_role("button", name="Forget").click()
    expect(texts).to_have_text(["The key is with Alice"])
    me.button("Edit").click()
    expect(me.field("What should I remember?")).to_have_value("The key is with Alice")
    me.field("What should I remember?").fill("The key is with Bob")
    me.button("Save").click()
    expect(texts).to_have_text(["The key is with Bob"])

    page.goto("/settings/memory")
    page.get_by_role("switch").click()
    expect(page.get_by_text("Memory is off.")).to_be_visible()
    me.button("Forget everything").click()
    page.get_by_role("dialog").get_by_role("button", name="Forget").click()
    expect(page.get_by_text("Forgotten.")).to_be_visible()
    assert me.api("GET", "/memories")["results"] == []


def test_it_writes_a_day_of_the_journal_and_finds_it(me):
    page = me.page
    bring_in(me, "I have a cough. I feel sad.")
    page.goto("/journal")
    me.button("Write it now").click()
    expect(page.get_by_role("button", name="Low mood")).to_be_visible()
    expect(page.get_by_role("img", name="Mood this month")).to_be_visible()
    expect(page.get_by_text("Cough (mentioned)")).to_be_visible()
    me.field("Search the journal").fill("knee")
    expect(page.get_by_text("No day has those words.")).to_be_visible()
    me.field("Search the journal").fill("coughing")
    expect(page.get_by_role("article")).to_contain_text("I have a cough")


def test_it_shows_the_memories_used_in_a_private_chat_and_a_caring_face(me):
    page = me.page
    bring_in(me, "The physio taught me squats")
    page.goto("/chat/new")
    me.button("Start a private chat").click()
    expect(page.get_by_text("Private chat:")).to_be_visible()
    me.say("I feel sad. The physio squats?")
    page.get_by_text("Memories used (1)").click()
    expect(me.link("The physio taught me squats")).to_be_visible()
    expect(me.face).to_have_attribute("data-mood", "caring")
    assert me.api("GET", "/memories")["results"] == []

    me.button("Your chats").click()
    me.button("Rename or delete “The physio taught me squats”").click()
    page.get_by_role("checkbox").check()
    me.button("Save").click()
    expect(page.get_by_role("dialog")).to_have_count(1)
    assert me.api("GET", "/recall?q=physio")["results"] == []
