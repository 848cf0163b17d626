from datetime import date, timedelta

import pytest

from accounts.models import AuditEntry, Share
from archives.report.questions import add_question
from archives.report.tests.records import add_lab, add_symptom, crowd, pages_of, text_of
from care.models import Dose
from care.services.medicines import add_medicine, edit_medicine

REPORT = "/api/v1/report"


def post_readings(api, *rows):
    readings = [dict(zip(("metric", "value", "at", "context"), row, strict=False)) for row in rows]
    assert api.post("/api/v1/readings", readings).status_code == 201


def test_it_says_that_nothing_is_recorded_rather_than_that_there_is_nothing(api):
    response = api.get(REPORT, HTTP_ACCEPT="application/pdf")
    assert len(pages_of(response)) == 1
    assert "Allergies None recorded. Please ask." in text_of(response)
    assert "no-store" in response["Cache-Control"]


def test_it_computes_the_periods_figures_in_the_persons_units(api):
    api.patch("/api/v1/profile", {"weight_unit": "lb"})
    pressures = [(150, 95, "2025-05-01 08:00"), (120, 70, "2025-05-02 20:00"), (200, 110, "2025-06-01 08:00")]
    for systolic, diastolic, at in pressures:
        post_readings(api, ("bp_systolic", systolic, at), ("bp_diastolic", diastolic, at))
    post_readings(api, ("glucose", 5, "2025-05-01 07:00", "fasting"), ("glucose", 9, "2025-05-01 10:00", "after_meal"))
    post_readings(api, ("steps", 1000, "2025-05-01 07:00"), ("steps", 3000, "2025-05-01 17:00"))
    api.post("/api/v1/readings", {"metric": "weight", "value": 180, "unit": "lb", "at": "2025-05-03"})
    text = text_of(api.get(REPORT, {"from": "2025/5/1", "to": "2025-05-31"}))
    assert "Blood pressure 2 135/83 mmHg 120–150/70–95 mmHg 120/70 mmHg, 2 May 2025 ≥135: 50%, ≥85: 50%" in text
    assert "in the morning 1 150/95 mmHg" in text
    assert "Glucose (fasting) 1 5.0 mmol/L" in text
    assert "Steps 1 day 4,000 steps" in text
    assert "Weight 1 180 lb" in text
    assert "200/110" not in text
    assert "200/110" in text_of(api.get(REPORT))


def test_it_gives_medicines_with_their_changes_and_doses(api, owner):
    person = owner.person
    today = person.today()
    medicine = add_medicine(
        actor=owner, person=person, name="Amlodipine", strength="5 mg", started_on=today - timedelta(days=9)
    )
    edit_medicine(actor=owner, medicine=medicine, strength="10 mg")
    for days, state in enumerate(["taken", "taken", "skipped", "due"], start=1):
        at = person.now() - timedelta(days=days)
        Dose.objects.create(person=person, medicine=medicine, due_at=at, date=at.date(), time=at.time(), state=state)
    text = text_of(api.get(REPORT))
    assert "Amlodipine 10 mg" in text
    assert "Changed from: Amlodipine 5 mg" in text
    assert "50% (2 of 4) 1 skipped, 1 not marked" in text


def test_it_lists_labs_out_of_range_with_what_came_after(api, owner):
    add_lab(owner.person, date(2025, 1, 5), ("WBC", "12.1", "10⁹/L", "4-10", "high"), ("Sodium", "140", "", "", ""))
    add_lab(owner.person, date(2025, 3, 5), ("WBC", "6.0", "10⁹/L", "4-10", ""))
    text = text_of(api.get(REPORT))
    assert "5 Jan 2025 WBC 12.1 ×10^9/L ↑ 4-10 6.0 ×10^9/L, 5 Mar 2025" in text
    assert "1 of the 3 results" in text
    assert "Sodium" not in text


def test_it_embeds_the_font_and_keeps_a_users_text_as_text(api):
    allergies = ["青霉素", "頭孢 ≥5 µg 37°", '<img src="x"/><b>&amp; (\\) %(day)s']
    api.patch("/api/v1/profile", {"language": "zh", "name": "王喆", "allergies": allergies})
    response = api.get(REPORT)
    assert all(words in text_of(response) for words in ("健康报告", "王喆", *allergies))
    fonts = [font.get_object() for font in pages_of(response)[0]["/Resources"]["/Font"].values()]
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


@pytest.mark.parametrize(("words", "length"), [("Pain in the left knee " * 14, 12), ("左膝盖上楼的时候疼" * 33, 200)])
def test_it_keeps_to_two_pages_and_says_what_it_left_out_but_keeps_every_allergy(api, owner, words, length):
    allergies = [f"{words[: length - 5]}#{number:03}#" for number in range(100)]
    crowd(owner, words=words, allergies=allergies)
    response = api.get(REPORT)
    text = text_of(response).replace(" ", "")
    assert len(pages_of(response)) == 2
    assert [allergy for allergy in allergies if allergy.replace(" ", "") not in text] == []
    assert "Leftoutforlackofroom" in text


def test_it_leaves_what_came_from_chats_out_of_a_carers_report(api, owner, outsider, outsider_api):
    person = owner.person
    add_symptom(owner, "I felt dizzy", person.today(), tags=["dizziness"])
    add_symptom(owner, "Mum has a cough", person.today(), about="mother")
    add_symptom(outsider, "My own back hurts", person.today())
    add_question(actor=owner, person=person, text="Said in a chat?", private=True)
    api.post(f"{REPORT}/questions", {"text": "Typed on the page?"})
    assert outsider_api.get(REPORT, {"person": person.pk}).status_code == 404

    Share.objects.create(person=person, carer=outsider, role="view")
    own, carers = text_of(api.get(REPORT)), text_of(outsider_api.get(REPORT, {"person": person.pk}))
    everything = ("dizzy", "in a chat", "on the page", "cough", "back hurts")
    assert [words for words in everything if words in own] == ["dizzy", "in a chat", "on the page"]
    assert [words for words in everything if words in carers] == ["on the page"]
    assert AuditEntry.objects.filter(action="report.made", actor=outsider, person=person).exists()


@pytest.mark.parametrize(
    "query", [{"from": "soon"}, {"from": "2025-06-01", "to": "2025-05-01"}, {"from": "2999-01-01"}]
)
def test_it_refuses_a_period_that_is_none(api, query):
    response = api.get(REPORT, query)
    assert (response.status_code, list(response.json()["fields"])) == (400, ["from"])


def test_it_keeps_questions_from_outsiders(api, owner, outsider_api, anonymous_api):
    question = api.post(f"{REPORT}/questions", {"text": "Can I  swim?"}).json()
    assert api.post(f"{REPORT}/questions", {"text": "can i swim?"}).json() == question
    assert api.post(f"{REPORT}/questions", {"text": "x" * 301}).status_code == 400
    assert anonymous_api.get(REPORT).status_code == 401
    assert outsider_api.get(f"{REPORT}/questions", {"person": owner.person.pk}).status_code == 404
    assert outsider_api.delete(f"{REPORT}/questions/{question['id']}").status_code == 404
    assert api.delete(f"{REPORT}/questions/{question['id']}").status_code == 204
    assert api.get(f"{REPORT}/questions").json()["results"] == []
