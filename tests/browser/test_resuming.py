import re

import pytest
from playwright.sync_api import expect

from tests.browser.stand_ins import Line

QUESTION = "Tell me about tea"
WHOLE = "Tea is warm. It is also wet."


@pytest.fixture
def line(me):
    return Line(me.page)


@pytest.fixture
def finish(me, model, line):
    """Leaves a reply half written. Calling it lets the model go on."""
    release = model.pause_between("Tea is warm. It is", " also wet.")
    me.open_chat()
    me.say(QUESTION)
    expect(me.replies).to_have_text(["Tea is warm."])
    return release


def assert_answered_once(me, model):
    expect(me.replies).to_have_text([WHOLE])
    expect(me.button("Copy")).to_be_visible()
    expect(me.said).to_have_text([QUESTION])
    assert me.stored_texts() == [QUESTION, WHOLE]
    assert len(model.requests) == 1


def test_it_resumes_after_a_reload_and_a_visit_to_another_page(me, model, finish):
    me.page.reload()
    expect(me.replies).to_have_text(["Tea is warm."])
    me.link("Settings").click()
    me.page.get_by_role("link", name="Chat", exact=True).click()
    expect(me.replies).to_have_text(["Tea is warm."])
    finish()
    assert_answered_once(me, model)


def test_it_resumes_after_a_dropped_socket(me, model, line, finish):
    line.cut()
    finish()
    line.mend()
    assert_answered_once(me, model)


def test_it_replaces_a_socket_that_died_while_the_phone_slept(me, model, line, finish):
    line.go_deaf()
    finish()
    me.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert_answered_once(me, model)


def test_it_sends_once_what_was_typed_offline(me, model, line):
    model.say(WHOLE)
    me.open_chat()
    line.cut()
    me.say(QUESTION)
    expect(me.page.get_by_text("Waiting to send…")).to_be_visible()
    line.mend()
    assert_answered_once(me, model)


def test_it_does_not_repeat_a_message_whose_answer_was_lost(me, model, line):
    model.say(WHOLE)
    me.open_chat()
    line.go_deaf()
    me.say(QUESTION)
    expect(me.page.get_by_text("Waiting to send…")).to_be_visible()
    me.page.reload()
    assert_answered_once(me, model)


def test_it_leads_to_sign_in_when_the_session_ends_and_keeps_the_message(me, model):
    model.say(WHOLE)
    me.open_chat()
    me.sign_out_elsewhere()
    me.say(QUESTION)
    expect(me.page).to_have_url(re.compile("/accounts/login/"))

    me.sign_in()

    assert_answered_once(me, model)


def test_it_stops_waiting_for_a_reply_whose_thread_was_deleted_meanwhile(me, line, finish):
    line.cut()
    me.api("DELETE", f"/threads/{me.thread}")
    line.mend()
    expect(me.button("Stop")).to_be_hidden()
    finish()
    me.say("Crushing chest pain going down my left arm and I am sweating")
    expect(me.page.locator("a[href^='tel:']").first).to_be_visible()
    expect(me.page).not_to_have_url(re.compile(me.thread))
