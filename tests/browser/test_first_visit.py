import re

from playwright.sync_api import expect

from inference.tests.fake_provider import DEFAULT_REPLY
from tests.browser.visitor import PASSWORD


def test_it_leads_from_sign_up_to_a_reply_that_knows_the_profile(stranger, site_provider):
    me, page = stranger, stranger.page
    page.goto("/")
    me.link("Create an account").click()
    me.field("Email").fill(me.email)
    me.field("Password").fill(PASSWORD)
    me.field("I have read the notice and agree").check()
    me.button("Sign up").click()

    me.field("What should I call you?").fill("Margaret")
    me.field("Pounds").check()
    me.button("Next").click()
    me.field("lb").fill("180")
    me.button("Next").click()
    me.field("Allergies").fill("quince, pollen")
    me.button("Start chatting").click()

    expect(page.get_by_role("heading", name="Hello, Margaret")).to_be_visible()
    me.button("How can I sleep better?").click()
    expect(me.replies).to_have_text([DEFAULT_REPLY])
    expect(page).to_have_url(re.compile(r"/chat/[0-9a-f-]{36}$"))
    assert any("quince" in str(request) for request in site_provider.requests)
    assert page.request.get("/api/v1/profile").json()["timezone"] == "Asia/Shanghai"


def test_it_speaks_chinese_from_the_language_switch_on(stranger):
    me, page = stranger, stranger.page
    page.goto("/accounts/signup/")
    me.button("简体中文").click()
    me.field("邮箱").fill(me.email)
    me.field("密码").fill(PASSWORD)
    page.get_by_role("checkbox").check()
    me.button("注册").click()
    me.button("先跳过").click()

    expect(page.get_by_text("今天感觉怎么样？")).to_be_visible()
    me.say("我胸口剧痛，喘不上气，一直出冷汗")
    expect(page.get_by_role("region", name="请立即求助").get_by_role("link")).to_have_attribute("href", "tel:120")
