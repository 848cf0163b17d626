from playwright.sync_api import expect

# Chromium has no voices here. This one notes what it is given.
DEVICE_VOICE = """
self.spoken = [];
self.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ name: "Plain", lang: "en-GB", localService: true, default: true }];
speechSynthesis.speak = ({ text, onend }) => text && spoken.push(text) && setTimeout(onend);
"""
SEND_CHECK_IN = """
from django.utils import timezone
from care.services.notifications import Notice, notify
user, now = User.objects.get(email="{email}"), timezone.now()
nudge = Nudge(user=user, date=now.date(), slot="test", kind="concern", at=now)
words = dict(text="How is your knee?", discreet_text="Hello", link=f"/chat/nudge/{{nudge.pk}}")
nudge.notification = notify(Notice(user_id=user.pk, person_id=user.person.pk, kind="nudge", key="test", **words))
nudge.save()
"""
# The part of the reply that stands after a reset is sent again, and the reply leaves out what was logged.
NARRATE_A_RESET = """async () => {
  const { Narration } = await import("/static/frontend/js/voice/narration.js");
  const said = [];
  const speaker = { say: (text, onSaid) => (said.push(text), onSaid?.()), stop: () => said.push("(stop)") };
  const narration = new Narration(speaker, { readsBack: true });
  const receipts = [{ kind: "reading", state: "done", text: "Weight 70.5 kg, today 08:10" }];
  const steps = [["delta", "Noted. Wrong."], ["reset", ""], ["delta", "Noted."], ["done", "Noted. 好的。再见！"]];
  for (const [type, reply] of steps) narration.follow({ type }, { reply, receipts });
  return said;
}"""


def hear(page, words):
    page.wait_for_function("(words) => spoken.some((text) => text.includes(words))", arg=words, timeout=60_000)


def is_the_companions_inbox(response):
    """The page before it asks too. Only what comes after this answer is new, and so is spoken."""
    return "/notifications?" in response.url and "/companion" in response.request.headers.get("referer", "")


def test_it_speaks_a_check_in_its_answer_and_an_emergency(me, model, site):
    page = me.page
    page.add_init_script(DEVICE_VOICE)
    page.goto("/settings/voice")
    with page.expect_response(lambda response: response.request.method == "PATCH"):
        page.get_by_role("radio", name="This device's voice").check()
    with page.expect_response(is_the_companions_inbox):
        me.link("Open the companion").click()
    expect(page.locator(".bubble")).to_contain_text("Hello")

    sent = site.run("shell", "-c", SEND_CHECK_IN.format(email=me.email))
    assert sent.returncode == 0, sent.stderr
    expect(page.locator(".bubble")).to_contain_text("How is your knee?")
    hear(page, "How is your knee?")

    release = model.pause_between("That is **good** news. Keep", " walking.")
    me.say("I walked to the shop on it with my neighbour")
    hear(page, "That is good news.")
    release()
    hear(page, "Keep walking.")
    me.thread = page.url.rsplit("/", 1)[1]
    assert me.stored_texts()[:2] == ["How is your knee?", "I walked to the shop on it with my neighbour"]

    with page.context.expect_page() as opening:
        me.button("Small window").click()
    small = opening.value
    expect(small.locator(".companion")).to_have_css("display", "grid")
    small.get_by_role("textbox").fill("My chest is tight and I am sweating")
    small.get_by_role("button", name="Send").click()
    expect(small.get_by_role("link", name="999")).to_have_attribute("href", "tel:999")
    hear(page, "Call")
    expect(small.locator(".face")).to_have_attribute("data-state", "alert")
    me.button("Bring it back here").click()
    expect(me.link("999")).to_be_visible()

    said = page.evaluate(NARRATE_A_RESET)
    assert said == ["Noted.", "Wrong.", "(stop)", "好的。", "再见！", "Weight 70.5 kg, today 08:10"]
