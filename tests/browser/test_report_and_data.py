from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.visitor import PASSWORD


def test_it_adds_a_question_shares_the_report_and_revokes_it(member):
    page = member.page
    page.goto("/trends/report")
    member.field("What do you want to ask?").fill("Can I <b>swim</b>?")
    member.button("Add").click()
    expect(page.locator("#report").get_by_role("listitem")).to_have_text("Can I <b>swim</b>?")
    assert page.request.get(member.link("Open the report").get_attribute("href")).body().startswith(b"%PDF")

    member.button("Make a link").click()
    address = page.locator(".secret").inner_text()
    assert page.request.get(address).ok
    member.button("Revoke").click()
    expect(page.locator(".secret")).to_be_hidden()
    assert page.request.get(address).status == 404


def test_it_downloads_everything_and_deletes_the_account(member):
    page = member.page
    page.goto("/settings/data")
    with page.expect_download() as download:
        member.link("Download my data").click()
    with ZipFile(download.value.path()) as archive:
        assert member.email.encode() in archive.read("account/account.json")

    member.button("Delete my account").click()
    member.field("Your password").fill(PASSWORD)
    member.button("Delete for good").click()
    expect(page.locator("[data-toast]")).to_have_text("Your account and its data have been deleted.")
