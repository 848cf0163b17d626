import re

import pytest

from accounts.services.family import add_person
from archives.report.tests.records import text_of


def test_it_gives_a_link_that_opens_with_a_question_that_can_be_undone(say, api, owner):
    asked = say("Question for my doctor: is BP 138/88 fine at my age?")
    turn = say("make a report for my doctor for the last 3 months")
    pdf, page = re.findall(r"\]\((.+?)\)", turn["reply"])
    assert (asked["mode"], turn["mode"], owner.person.readings.count()) == ("direct", "direct", 0)
    assert "is BP 138/88 fine at my age?" in text_of(api.get(pdf))
    assert api.get(page).status_code == 200

    (receipt,) = asked["receipts"]
    api.post(f"/api/v1/receipts/{receipt['id']}/undo")
    assert "my age" not in text_of(api.get(pdf))


def test_it_shows_the_link_before_a_model_answers_the_rest(say, provider):
    provider.say("Bring your medicines.")
    turn = say("Make a report for my doctor. What else do people bring along?")
    assert re.search(r"/api/v1/report\?from=.*Bring your medicines", turn["reply"], re.DOTALL)


@pytest.mark.parametrize("message", ["Make a report for Mum's doctor", "给妈妈做个就诊报告"])
def test_it_gives_a_relatives_report_under_their_name(say, owner, message):
    share = add_person(actor=owner, name="Lin", relation="mother")
    turn = say(message)
    assert (turn["mode"], "Lin" in turn["reply"], f"person={share.person_id}" in turn["reply"]) == (
        "direct",
        True,
        True,
    )
