import json

import pytest
from playwright.sync_api import expect

from care.channels.push.tests.device import Device
from care.channels.tests.fake_service import FakeService
from tests.running_site import wait_for

SHOWN = "registration.getNotifications().then((all) => all.map((one) => [one.body, one.actions.map((it) => it.title)]))"
# Chromium drops a notification that is listed while it is being shown, so the list must not be polled.
NOTE_SHOWING = """() => {
  const show = registration.showNotification.bind(registration);
  registration.showNotification = (...given) => show(...given).then(() => (self.hasShown = true));
}"""
# DevTools can deliver a push, but cannot tap a notification.
TAP = """async (action) => {
  const [notification] = await registration.getNotifications();
  const event = new NotificationEvent("notificationclick", { notification, action });
  await new Promise((waitUntil) => dispatchEvent(Object.assign(event, { waitUntil })));
}"""


@pytest.fixture
def outside():
    with FakeService() as server:
        yield server


@pytest.fixture
def phone(member, outside):
    """Chromium subscribes at `outside` instead of its maker's service, and is told that the site offers push."""
    device, context = Device(outside), member.page.context
    context.grant_permissions(["notifications"])
    subscription = f"{{ toJSON: () => ({json.dumps(device.subscription)}) }}"
    context.add_init_script(f"if (self.PushManager) PushManager.prototype.subscribe = async () => ({subscription})")
    offer = member.api("GET", "/push/subscription") | {"available": True}
    member.page.route(
        "**/push/subscription",
        lambda route: route.fulfill(json=offer) if route.request.method == "GET" else route.fallback(),
    )
    return device


def make_a_dose_due(me, site):
    reminder = me.api("POST", "/reminders", title="Metformin", repeat="daily", times=["08:00"], is_dose=True)
    hurry = f"Reminder.objects.filter(pk='{reminder['id']}').update(next_at=Now())"
    done = site.run("shell", "-c", f"from django.db.models.functions import Now; {hurry}")
    assert done.returncode == 0, done.stderr


def dose_state(me):
    return me.api("GET", "/notifications")["results"][0]["doses"][0]["state"]


def close_every_page_and_push(page, site, payload):
    """Gives the service worker. DevTools needs a tab to speak through, so a blank one stays."""
    context = page.context
    blank = context.new_page()
    page.close()
    devtools, registrations = context.new_cdp_session(blank), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    devtools.send("ServiceWorker.enable")
    wait_for(lambda: blank.wait_for_timeout(50) or registrations, timeout_s=20)
    push = {"origin": site.url, "registrationId": registrations[0]["registrationId"], "data": json.dumps(payload)}
    worker = context.service_workers[-1]
    worker.evaluate(NOTE_SHOWING)
    devtools.send("ServiceWorker.deliverPushMessage", push)
    wait_for(lambda: worker.evaluate("self.hasShown"), timeout_s=20)
    return worker


def test_it_brings_a_dose_to_an_open_page_and_to_a_closed_one(member, site, outside, phone):
    me, page = member, member.page
    page.goto("/settings/notifications")
    me.button("Turn on notifications").click()
    expect(me.button("Send a test")).to_be_visible()
    make_a_dose_due(me, site)

    arrival = page.get_by_role("region", name="New notification")
    expect(arrival).to_contain_text("Metformin")
    expect(page.get_by_role("img", name="1 unread")).to_be_visible()
    wait_for(lambda: outside.calls, timeout_s=20)
    arrival.get_by_role("button", name="I took it").click()
    expect(page.get_by_role("img", name="unread")).to_have_count(0)
    arrival.get_by_role("button", name="Undo").click()
    expect(arrival.get_by_role("button", name="I took it")).to_be_visible()

    worker = close_every_page_and_push(page, site, phone.last_push())
    ((text, buttons),) = worker.evaluate(SHOWN)
    assert ("Metformin" in text, buttons[:2]) == (True, ["I took it", "In 15 min"])
    worker.evaluate(TAP, "take")
    assert (dose_state(me), worker.evaluate(SHOWN)) == ("taken", [["Marked as taken: Metformin", ["Undo"]]])
    worker.evaluate(TAP, "undo")
    assert (dose_state(me), worker.evaluate("caches.keys()")) == ("due", [])


def test_it_adds_a_channel_and_shows_its_last_error(member, outside):
    me, page = member, member.page
    page.goto("/settings/notifications")
    expect(page.get_by_text("not to contact outside services")).to_be_visible()
    me.button("Add a way").click()
    me.field("Send to").select_option("ntfy")
    me.field("Topic").fill("my-pills")
    me.field("Server, if you have your own").fill(outside.url)
    me.button("Add").click()

    channel = page.get_by_role("group", name="ntfy")
    outside.answer_next(403, {"code": 40301, "error": "forbidden"})
    me.button("Send a test").click()
    expect(channel.get_by_role("alert")).to_contain_text("40301 forbidden")
    me.button("Send a test").click()
    expect(channel).to_contain_text("Last sent: Today")
    expect(channel.get_by_role("alert")).to_have_count(0)
