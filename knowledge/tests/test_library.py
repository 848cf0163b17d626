import io
import json
import zipfile

import pytest
from django.core.management import CommandError, call_command
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from knowledge.library import medlineplus
from knowledge.library.cards import cards, install_cards
from knowledge.library.storing import unembedded
from knowledge.models import Passage, Topic
from knowledge.screening import screened
from knowledge.tests.fixtures import SHINGLES, TINNITUS

XML = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE health-topics PUBLIC "-//NLM//DTD health-topics //EN" "mplus_topics.dtd">
<health-topics total="2">
<health-topic title="Shingles" url="https://medlineplus.gov/shingles.html" language="English">
<also-called>Zoster</also-called>
<full-summary>&lt;p&gt;Shingles brings:&lt;/p&gt;
&lt;ul&gt;&lt;li&gt;Pain &amp;amp; blisters&lt;/li&gt;&lt;/ul&gt;</full-summary>
<site title="Elsewhere" url="https://other.example/"><standard-description>Copyrighted</standard-description></site>
</health-topic>
<health-topic title="Culebrilla" url="https://medlineplus.gov/spanish/shingles.html" language="Spanish">
<full-summary>Ampollas.</full-summary></health-topic>
</health-topics>"""


def zipped(text):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("topics.xml", text)
    return content.getvalue()


def pdf(text):
    writer, content, drawing = PdfWriter(), io.BytesIO(), DecodedStreamObject()
    page = writer.add_blank_page(400, 400)
    font = DictionaryObject(
        {NameObject("/Subtype"): NameObject("/Type1"), NameObject("/BaseFont"): NameObject("/Helvetica")}
    )
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): DictionaryObject({NameObject("/F"): font})})
    drawing.set_data(f"BT /F 12 Tf 10 200 Td ({text}) Tj ET".encode())
    page.replace_contents(drawing)
    page.compress_content_streams()
    writer.write(content)
    return content.getvalue()


@pytest.fixture
def load(db, tmp_path, monkeypatch):
    monkeypatch.setattr("knowledge.management.commands.library.install_cards", lambda: None)

    def load_file(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        call_command("library", "load", str(tmp_path / name), stdout=(output := io.StringIO()))
        return output.getvalue()

    return load_file


def found(api, question):
    return api.get("/api/v1/knowledge", {"q": question}).json()["results"]


def test_it_has_cards_in_both_languages_with_no_dose_or_helpline():
    assert len(cards()) >= 120
    assert [card.title for card in cards() if screened(card.text) != card.text or not card.further_reading] == []


def test_it_finds_cards_by_keyword_and_opens_them(api, anonymous_api):
    install_cards()
    assert found(api, "How do I measure my blood pressure?")[0]["title"] == "Measuring blood pressure at home"
    results = found(api, "晚上睡不著怎麼辦")
    assert results[0]["title"] == "怎样睡得更好"
    assert len({result["url"] for result in results}) == len(results)
    assert found(api, "Who won the World Cup?") == found(api, "高压锅怎么用") == []
    assert "written by an AI model" in api.get(results[0]["url"]).text
    assert anonymous_api.get(results[0]["url"]).status_code == 302
    assert anonymous_api.get("/api/v1/knowledge?q=sleep").status_code == 401
    assert api.get("/library/nothing").status_code == 404
    assert api.get("/api/v1/knowledge?q=").status_code == 400


def test_it_finds_an_english_topic_from_chinese_without_its_helpline_or_dose(topics, api):
    [result] = found(api, "带状疱疹是什么？")
    assert (result["title"], result["url"]) == ("Shingles", SHINGLES["url"])
    assert result["snippet"] == (
        "Shingles is a painful rash of blisters on one side of the body. A vaccine makes shingles less likely."
    )


def test_it_returns_with_vectors_and_finds_by_meaning(real_embeddings, load, api):
    load("topics.jsonl", f"{json.dumps(SHINGLES)}\n{json.dumps(TINNITUS)}\n")
    assert not unembedded().exists()
    assert [result["title"] for result in found(api, "耳朵里总有别人听不到的声音")] == ["Tinnitus"]
    assert found(api, "What is the capital of Peru?") == []


def test_it_is_safe_to_repeat_and_lets_newer_topics_replace_older(topics, load):
    assert "1 written, 0 unchanged" in load("topics.xml", XML)
    assert "0 written, 1 unchanged" in load("topics.zip", zipped(XML))
    assert sorted(Topic.objects.values_list("title", flat=True)) == ["Shingles", "Tinnitus"]
    assert Passage.objects.get(topic__title="Shingles", position=1).text == "Shingles brings:\n- Pain & blisters"


def test_it_loads_markdown_and_pdf_as_text(load, api):
    load("notes.md", "# Gout\n\nGout makes a **joint** swell. &lt;script&gt;\n\n# 痔疮\n\n痔疮与久坐有关。")
    load("leaflet.pdf", pdf("Cataract clouds the lens. Surgery for cataract is common."))
    [gout] = found(api, "what is gout")
    assert "Gout makes a joint swell. &lt;script&gt;" in api.get(gout["url"]).text
    assert found(api, "cataract")[0]["title"] == "leaflet (1)"
    assert "1 removed" in load("notes.md", "# Gout\n\nGout makes a **joint** swell. &lt;script&gt;")


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("topics.jsonl", json.dumps(TINNITUS) + '\n{"title": "Cut', "Line 2"),
        ("topics.jsonl", json.dumps(TINNITUS | {"url": "javascript:alert(1)"}), "url"),
        ("topics.jsonl", json.dumps(TINNITUS | {"summary": "\0"}), "binary"),
        ("topics.jsonl", "", "no topic"),
        ("topics.xml", XML[:-30], "broken"),
        ("topics.xml", '<!DOCTYPE a [<!ENTITY b "b"><!ENTITY c "&b;&b;">]><a>&c;</a>', "entities"),
        ("topics.zip", zipped(" " * 200_000), "unpacks to more"),
        ("topics.xml", XML.replace("Shingles brings", "&lt;" * 60 + "a&gt;" * 60), "nested"),
        ("topics.zip", "PK", "broken"),
        ("notes.md", "痔疮".encode("gbk"), "UTF-8"),
        ("notes.md", b"a" * 6_000_000, "larger than 5 MB"),
        ("leaflet.pdf", "%PDF-1.7", "broken"),
        ("leaflet.pdf", pdf(" " * 6_000_000), "unpacks to more"),
        ("notes.docx", "text", "must end in"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_it_refuses_a_bad_file_and_changes_nothing(topics, load, monkeypatch, name, content, reason):
    monkeypatch.setattr(medlineplus, "MAX_BYTES", 100_000)
    before = list(Passage.objects.order_by("pk").values())
    with pytest.raises(CommandError, match=reason):
        load(name, content)
    assert list(Passage.objects.order_by("pk").values()) == before


def test_it_updates_from_the_newest_listed_file_unless_outbound_is_off(load, site, settings):
    names = [f"/xml/mplus_topics_compressed_2026-01-{day}.zip" for day in ("09", "10", "08")]
    site.files |= {"/xml.html": " ".join(names).encode(), names[1]: zipped(XML)}
    call_command("library", "update", stdout=(output := io.StringIO()))
    assert "Source: MedlinePlus, National Library of Medicine." in output.getvalue()
    site.status = 500
    with pytest.raises(CommandError, match="could not be downloaded"):
        call_command("library", "update")
    settings.OUTBOUND = False
    with pytest.raises(CommandError, match="HEALTHMATE_OUTBOUND"):
        call_command("library", "update")
    assert Topic.objects.get().url == "https://medlineplus.gov/shingles.html"


@pytest.mark.parametrize(
    "sentence",
    [
        "Ring 1-800-273-TALK (8255).",
        "Text 741741 now.",
        "请拨打 400-161-9995。",
        "每次吃两片布洛芬。",
        "Adults need 600 IU a day.",
        "Diclofenac sodium comes as 50 mg.",
        "The usual dose is 10 mL.",
    ],
)
def test_it_screens_out_helplines_and_doses(sentence):
    assert screened(f"Below 100 mg/dL is usual. {sentence}") == "Below 100 mg/dL is usual."


def test_it_keeps_the_advice_to_call_for_help():
    assert screened("If it is serious, call 9-1-1.") == "If it is serious, call your local emergency number."


@pytest.mark.parametrize("sentence", ["Most diets hold over 2,300 mg of sodium.", "钠每天不超过2000毫克。"])
def test_it_keeps_amounts_of_salt(sentence):
    assert screened(sentence) == sentence


def test_it_titles_a_section_with_the_headings_above_it(load):
    load("notes.md", "# Gout\n## Signs\nA hot toe.\n## Food\nLess beer.\n# Piles\nThey itch.")
    assert sorted(Topic.objects.values_list("title", flat=True)) == ["Gout: Food", "Gout: Signs", "Piles"]
