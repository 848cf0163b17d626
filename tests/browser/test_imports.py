from playwright.sync_api import expect


def test_it_uploads_asks_reports_and_undoes(member):
    page = member.page
    page.goto("/trends/import")
    sheet = b"Date,Sys,Dia,Note\n03/04/2024,128,82,<b>dizzy</b>\nsomeday,120,80,\n"
    page.locator("input[type=file]").set_input_files({"name": "diary.csv", "mimeType": "text/csv", "buffer": sheet})

    expect(page.get_by_role("cell", name="<b>dizzy</b>")).to_be_visible()
    page.get_by_label("The day: 03/04 is 3 April").check()
    member.button("Continue").click()
    expect(page.get_by_text("someday (row 3)")).to_be_visible()
    assert {row["date"] for row in member.api("GET", "/readings")["results"]} == {"2024-04-03"}

    member.button("Undo").click()
    member.button("Undo the import").click()
    expect(page.get_by_text("This import was undone")).to_be_visible()
    assert member.api("GET", "/readings")["results"] == []
