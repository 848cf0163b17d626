from playwright.sync_api import expect


def test_it_adds_a_medicine_cautions_and_counts_a_dose(member):
    page = member.page
    member.api("PATCH", "/profile", allergies=["penicillin"])
    page.goto("/care")
    member.button("Add a medicine").click()
    member.field("Name of the medicine").fill("Amoxicillin")
    member.field("Each dose").fill(".5")
    member.field("How many are left").fill("10")
    member.button("Save").click()
    expect(page.get_by_role("dialog")).to_contain_text("same group (penicillins)")
    member.button("I understand").click()

    member.button("I took one").click()
    member.button("I took it").click()
    expect(page.get_by_role("article", name="Amoxicillin")).to_contain_text("9.5")
    page.goto("/today")
    page.locator("#doses").get_by_role("button", name="Undo").click()
    expect(page.locator("#doses")).to_contain_text("Nothing is due today.")
    assert member.api("GET", "/medicines")["results"][0]["stock"] == 10


def test_it_sets_moves_pauses_and_deletes_a_reminder(member):
    page = member.page
    page.goto("/care")
    member.button("Add a reminder").click()
    member.field("Remind me to…").fill("Stretch <b>now</b>")
    member.field("How often?").select_option("weekly")
    member.button("Save").click()
    expect(member.page.get_by_text("Choose at least one day of the week.")).to_be_visible()
    member.field("Mon").check()
    member.button("Save").click()
    row = page.get_by_role("listitem", name="Stretch <b>now</b>")
    expect(row).to_contain_text("every Mon at 08:00")

    member.button("Edit").click()
    member.field("Time 1").fill("17:50")
    member.button("Save").click()
    expect(row).to_contain_text("every Mon at 17:50")
    member.button("Pause").click()
    expect(row).to_contain_text("Paused")
    member.button("Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator("#reminders")).to_contain_text("No reminders yet.")
