from playwright.sync_api import expect


def test_it_saves_a_pasted_report_only_once_it_is_checked(member):
    page = member.page
    page.goto("/trends/labs")
    member.button("Paste text").click()
    page.get_by_label("The report's text").fill("Collected 03/04/2025\nCreatinine 720 umol/L 57-111")
    member.button("Read it").click()
    expect(page.get_by_role("region", name="The original")).to_contain_text("Creatinine 720")
    assert member.api("GET", "/labs")["results"] == []

    member.button("3 April 2025").click()
    page.get_by_role("button", name="Creatinine").click()
    page.get_by_label("Result", exact=True).fill("72")
    member.button("Confirm and save").click()
    expect(page.get_by_role("heading", name="Latest results")).to_be_visible()
    (result,) = member.api("GET", "/labs")["results"][0]["results"]
    assert (result["date"], result["value"], result["flag"]) == ("2025-04-03", "72", "")
