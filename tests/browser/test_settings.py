from playwright.sync_api import expect


def test_it_adds_tests_and_switches_models(member, model):
    me, page = member, member.page
    model.models = ["large", "small"]
    model.say("Hello.").say("This is your own model.")
    page.goto("/settings/models")
    me.button("Add a model").click()
    me.field("Provider").select_option("other")
    me.field("Address").fill(model.url)
    me.field("API key").fill("sk-my-secret")
    me.button("List the models").click()
    me.field("Models on offer").select_option("small")
    me.field("Name (optional)").fill("Mine")
    me.button("Test connection").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("tool")
    me.button("Save").click()

    expect(page.get_by_role("radio", name="Mine")).to_be_checked()
    expect(page.get_by_text("go to 127.0.0.1, which you chose")).to_be_visible()
    me.button("Edit “Mine”").click()
    expect(me.field("API key")).to_have_value("")
    me.button("Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)

    me.open_chat()
    me.say("Who is this?")
    expect(me.replies).to_have_text(["This is your own model."])
    assert (model.requests[-1]["model"], model.headers[-1]["Authorization"]) == ("small", "Bearer sk-my-secret")

    page.goto("/settings/models")
    page.get_by_role("radio", name="This site's default").click()
    expect(page.get_by_text("this site's provider")).to_be_visible()


def test_it_shows_a_token_once_and_revokes_it(member):
    me, page = member, member.page
    page.goto("/settings/tokens")
    me.button("New token").click()
    me.field("What is it for?").fill("My watch")
    page.get_by_role("radio", name="Read only").check()
    me.button("Create").click()
    bearer = {"Authorization": f"Bearer {page.locator('.secret').inner_text()}"}
    assert page.request.get("/api/v1/profile", headers=bearer).ok
    assert page.request.get("/api/v1/tokens", headers=bearer).status == 403

    row = page.get_by_role("listitem").filter(has_text="My watch")
    expect(row).to_contain_text("Read only")
    row.get_by_role("button").click()
    page.get_by_role("dialog").get_by_role("button", name="Revoke").click()

    expect(row).to_have_count(0)
    assert page.request.get("/api/v1/profile", headers=bearer).status == 401


def test_it_keeps_the_appearance_and_fits_larger_text_on_a_phone(member):
    me, page = member, member.page
    page.goto("/settings/appearance")
    me.field("Larger").check()
    me.field("Dark").check()

    for path in ("/settings/region", "/settings/profile", "/chat/new"):
        page.goto(path)
        expect(page.locator("html")).to_have_css("font-size", "21px")
        expect(page.locator("html")).to_have_css("color-scheme", "dark")
        assert page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_it_shows_the_local_models_progress_in_basic_mode(member):
    local = {"state": "downloading", "progress": 0.4, "detail": "Downloading: 40%."}
    member.page.route("**/model-status", lambda route: route.fulfill(json={"source": "none", "local": local}))
    member.page.goto("/")
    expect(member.page.get_by_text("Basic mode")).to_be_visible()
    expect(member.page.get_by_role("progressbar")).to_have_attribute("value", "0.4")
