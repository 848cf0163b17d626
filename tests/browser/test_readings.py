from datetime import datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect


def stored(visitor):
    return visitor.api("GET", "/readings")["results"]


def save(visitor):
    visitor.button("Save").click()
    expect(visitor.page.get_by_role("dialog")).to_have_count(0)


def rows(page):
    return page.get_by_role("region", name="Readings").get_by_role("listitem")


def drawn(page, expression):
    """Something of the Chart.js `chart` on the page, once it is drawn."""
    expect(page.locator("canvas[style]")).to_be_visible()
    return page.locator("canvas").evaluate(f"canvas => (chart => {expression})(Chart.getChart(canvas))")


def test_it_refuses_with_a_reason_then_warns_and_undoes(member):
    me, page = member, member.page
    page.goto("/today")
    expect(page.get_by_text("Nothing recorded yet")).to_be_visible()
    me.button("Blood pressure").click()
    me.field("Systolic pressure, mmHg").fill("2100")
    me.field("Diastolic pressure, mmHg").fill("１３０")
    me.field("Pulse (optional), bpm").fill("88")
    me.field("Note (optional)").fill("chest pain")
    me.button("Save").click()
    expect(page.get_by_role("alert")).to_contain_text("must be between")
    expect(me.field("Systolic pressure, mmHg")).to_have_attribute("aria-invalid", "true")
    expect(me.field("Note (optional)")).to_have_value("chest pain")
    assert stored(me) == []

    me.field("Systolic pressure, mmHg").fill("210")
    save(me)
    expect(page.locator(".safety a[href^='tel:']").first).to_be_in_viewport()
    expect(page.locator(".outcomes")).to_be_focused()
    expect(me.link("Blood pressure")).to_contain_text("210/130 mmHg")
    assert sorted(row["value"] for row in stored(me)) == [88, 130, 210]

    me.button("Undo").click()
    expect(page.get_by_text("Nothing recorded yet")).to_be_visible()
    expect(page.locator(".safety")).to_have_count(0)
    assert not page.evaluate("'Chart' in window")


@pytest.mark.parametrize(
    ("units", "metric", "typed", "text"),
    [
        ({"weight_unit": "lb"}, "weight", {"Weight, lb": "180"}, "180 lb"),
        ({"weight_unit": "st"}, "weight", {"Weight, st": "11", "Weight, lb": "4"}, "11 st 4 lb"),
        ({"height_unit": "in"}, "height", {"Height, ft": "5", "Height, in": "10"}, "5 ft 10 in"),
    ],
)
def test_it_keeps_the_chosen_unit_through_edit_and_save(member, units, metric, typed, text):
    me, page = member, member.page
    me.api("PATCH", "/profile", **units)
    page.goto(f"/trends?metric={metric}")
    me.button("Add the first reading").click()
    for label, value in typed.items():
        me.field(label).fill(value)
    save(me)
    expect(page.locator(".headlines dd")).to_have_text([text] * 3)
    before = stored(me)

    me.button(f"Edit “{text}, Today {before[0]['time']}”").click()
    for label, value in typed.items():
        expect(me.field(label)).to_have_value(value)
    save(me)
    expect(rows(page)).to_contain_text([text])
    assert stored(me) == before


def test_it_plots_pounds_as_kilograms_for_someone_metric(member):
    member.api("POST", "/readings", metric="weight", value=70, unit="kg", at="2025-05-05T08:00")
    member.api("POST", "/readings", metric="weight", value=154.3, unit="lb", at="2025-05-06T08:00")
    page = member.page
    page.goto("/trends?metric=weight&from=2025-05-01&to=2025-05-07")

    assert drawn(page, "chart.data.datasets[0].data.map(point => point.y)") == [70, 70]
    expect(page.locator(".chart-legend")).to_have_text("kg")
    page.get_by_text("The chart as a table").click()
    expect(page.get_by_role("cell")).to_have_text(["70.0 kg"] * 2)
    with page.expect_download() as download:
        member.link("Download CSV").click()
    assert Path(download.value.path()).read_text().count("2025-05-0") == 2


@pytest.mark.parametrize(
    ("zone", "moment"),
    [("America/Los_Angeles", "2025-05-06T23:30-07:00"), ("Asia/Shanghai", "2025-05-06T00:30+08:00")],
)
def test_it_offers_today_near_midnight(member, zone, moment):
    me, page, now = member, member.page, datetime.fromisoformat(moment)
    me.api("PATCH", "/profile", timezone=zone)
    page.clock.set_fixed_time(now)
    page.goto("/trends?metric=temperature")
    me.button("Add").click()
    expect(me.field("Date")).to_have_value("2025-05-06")
    me.field("Date").fill("2025-05-05")
    me.field("Date").fill("2025-05-06")
    me.field("Temperature, °C").fill("36,5")
    save(me)

    expect(rows(page)).to_have_text([f"36.5 °CToday {now:%H:%M}"])
    page.get_by_text("The chart as a table").click()
    expect(page.get_by_role("rowheader")).to_have_text(f"6 May {now:%H:%M}")
    assert drawn(page, "new Date(chart.data.datasets[0].data[0].x * 864e5).toISOString()").startswith("2025-05-06")
    assert datetime.fromisoformat(stored(me)[0]["at"]) == now


def test_it_keeps_glucose_apart_beside_its_meal_and_target(member):
    me, page = member, member.page
    me.api("POST", "/meals", kind="lunch", food="<b>dumplings</b>", at="2025-05-06T12:00")
    me.api("POST", "/readings", metric="glucose", value=6.5, context="fasting", at="2025-05-06T07:00")
    me.api("POST", "/readings", metric="glucose", value=7.5, context="after_meal", at="2025-05-06T14:00")
    page.goto("/trends?metric=glucose&to=2025-05-06")
    expect(page.locator(".headlines dd")).to_have_text(["6.5 mmol/L", "7.5 mmol/L"])
    expect(rows(page)).to_contain_text(["<b>dumplings</b>", "Above range"])

    me.button("Set target: Glucose (fasting)").click()
    me.field("Upper limit, mmol/L").fill("7")
    save(me)
    expect(page.get_by_text("Above range")).to_have_count(0)
    me.button("Change: Glucose (fasting)").click()
    me.button("Remove this target").click()
    expect(page.get_by_text("Above range")).to_be_visible()

    rows(page).first.get_by_role("button", name="Delete").click()
    me.button("Delete").click()
    expect(rows(page)).to_contain_text(["6.5 mmol/L"])
    assert [row["context"] for row in stored(me)] == ["fasting"]


def test_it_leads_from_a_starter_to_a_chart_and_its_rows(member):
    me, page = member, member.page
    me.open_chat()
    me.button("Record my blood pressure").click()
    page.keyboard.type("128/82")
    page.keyboard.press("Enter")
    expect(page.locator(".receipt")).to_contain_text("128/82")
    assert not page.evaluate("'Chart' in window")

    me.say("What was my average blood pressure this week?")
    expect(page.locator(".figure-value")).to_have_text("128/82 mmHg")
    assert drawn(page, "chart.data.datasets.length") == 2
    me.link("See the readings behind this").click()
    expect(rows(page)).to_contain_text(["128/82 mmHg"])
