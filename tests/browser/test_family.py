from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.visitor import PASSWORD, Visitor


def test_it_keeps_each_tab_to_its_own_record(member):
    mum = member.api("POST", "/people", name="Mum", relation="mother")["id"]
    page, bar = member.page, member.page.locator(".record-bar summary")
    page.goto("/care")
    bar.click()
    member.link("Mum").click()
    expect(bar).to_contain_text("Mum's record")
    own_tab = page.context.new_page()
    own_tab.goto("/today")
    expect(own_tab.locator(".record-bar summary")).to_contain_text("Your own record")

    page.locator(".nav").get_by_role("link", name="Today").click()
    member.button("Weight").click()
    page.locator("dialog input").first.fill("58")
    member.button("Save").click()
    expect(page.locator(".latest-card")).to_contain_text("58")
    assert len(member.api("GET", f"/readings?person={mum}")["results"]) == 1
    assert member.api("GET", "/readings")["results"] == []


def test_it_hands_a_record_over_and_leaves_a_viewer_nothing_to_press(member, browser, site):
    mum = member.api("POST", "/people", name="Mum", relation="mother")["id"]
    member.api("POST", f"/medicines?person={mum}", name="Metformin", schedule={"repeat": "daily", "times": ["08:00"]})
    member.page.goto("/settings/family")
    member.button("Hand over the record").click()
    address = member.page.locator(".secret").inner_text()

    with browser.new_context(base_url=site.url) as phone:
        mother = Visitor(phone.new_page())
        mother.page.goto(urlsplit(address).path)
        mother.field("User name").fill(mum)
        mother.field("Password").fill(PASSWORD)
        mother.field("See only").check()
        mother.field("I have read the notice and agree").check()
        mother.button("Start").click()
        expect(mother.page.get_by_role("heading", name="Today", exact=True)).to_be_visible()

    member.page.goto(f"/care?person={mum}")
    expect(member.page.locator(".care-row")).to_contain_text("Metformin")
    expect(member.page.locator("main button")).to_have_count(0)
