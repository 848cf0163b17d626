import io

import pypdf
import pytest
from PIL import Image, ImageDraw, ImageFont

from benchmarks.lab_generator import generate
from records.labs.scanning.files import read_file
from records.labs.scanning.isolation import UnreadableError, scan
from records.labs.scanning.ocr import with_whole_numbers


def slip():
    picture = Image.new("L", (900, 740), "white")
    for y, row in [(300, ["Creatinine", "120", "umol/L", "57-111"]), (345, ["Sodium", "140", "mmol/L", "137-147"])]:
        for x, text in zip((40, 330, 490, 700), row, strict=True):
            ImageDraw.Draw(picture).text((x, y), text, font=ImageFont.load_default(28))
    return picture.rotate(3, Image.Resampling.BICUBIC, fillcolor="white")


def test_it_reads_a_leaning_photo_that_is_stored_on_its_side(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    slip().rotate(90, expand=True).save(tmp_path / "photo", "JPEG", exif=exif)
    rows = scan(tmp_path / "photo", pages_into=tmp_path).rows
    assert [(row.name, row.value, row.flag) for row in rows] == [("Creatinine", "120", "high"), ("Sodium", "140", "")]
    with Image.open(tmp_path / "01.jpg") as page:
        assert (page.size, dict(page.getexif())) == ((900, 740), {})


def test_it_gives_a_scanned_pdf_to_ocr(tmp_path):
    slip().crop((0, 200, 900, 450)).save(tmp_path / "scan", "PDF")
    assert [row.value for row in scan(tmp_path / "scan", pages_into=tmp_path).rows] == ["120", "140"]


@pytest.mark.parametrize(
    ("read", "mended"),
    [("8. 2 8 mmol/L", "8.28 mmol/L"), ("(0. 80-1. 20)", "(0.80-1.20)"), ("0. 0 6 8 10^12/L", "0.068 10^12/L")]
    + [(text, text) for text in ("2 0-5", "4 3.5-5.3", "B12 5", "3. 25-羟基维生素D")],
)
def test_it_closes_the_gaps_that_ocr_leaves_in_a_number(read, mended):
    assert with_whole_numbers(read) == mended


@pytest.mark.parametrize("seed", [13, 20, 25, 27, 44])
def test_it_reads_text_pdfs_of_many_layouts(seed, tmp_path):
    made = generate(seed, material="tuning")
    (tmp_path / "report").write_bytes(made.pdf)
    found = read_file(tmp_path / "report", pages_into=tmp_path)
    assert sorted((row.value, row.flag) for row in found.rows) == sorted((row.value, row.flag) for row in made.rows)
    assert found.dates == [made.date]


def blank_pdf(pages, password=None):
    writer, file = pypdf.PdfWriter(), io.BytesIO()
    for _ in range(pages):
        writer.add_blank_page(100, 100)
    if password:
        writer.encrypt(password)
    writer.write(file)
    return file.getvalue()


def huge_png():
    Image.new("1", (9000, 8000)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (lambda: b"just words", "unknown_kind"),
        (lambda: b"%PDF-1.7 and no more", "unknown_kind"),
        (lambda: blank_pdf(21), "too_many_pages"),
        (lambda: blank_pdf(1, password="secret"), "locked"),
        (huge_png, "too_many_pixels"),
    ],
)
def test_it_names_why_a_file_cannot_be_read(content, problem, tmp_path):
    (tmp_path / "file").write_bytes(content())
    with pytest.raises(UnreadableError) as refusal:
        read_file(tmp_path / "file", pages_into=tmp_path)
    assert refusal.value.problem == problem
