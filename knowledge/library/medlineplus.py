"""MedlinePlus's health topics: as its XML, as JSON lines, and from its site."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from html import unescape
from pathlib import PurePosixPath
from urllib.parse import urlsplit

import httpx2
import pydantic
from defusedxml import DefusedXmlException, ElementTree
from django.conf import settings
from django.core.exceptions import SuspiciousOperation
from django.utils.html import strip_tags
from django.utils.text import slugify

from inference.transport import client_for
from knowledge.library.documents import document_key
from knowledge.library.entries import Entry, RefusedError
from knowledge.models import Topic
from language.script import detect_language

MAX_BYTES = 100 * 2**20

_HOSTS = {"medlineplus.gov", "www.medlineplus.gov", "www.nlm.nih.gov"}
_DATED_FILE = re.compile(rb"mplus_topics_compressed_\d{4}-\d\d-\d\d\.zip")
_BLOCK_END = re.compile(r"</(?:p|h\d|li|ul|ol)>|<br\s*/?>", re.IGNORECASE)
_CREDIT_LINE = re.compile(r"^NIH: .*$", re.MULTILINE)


class _Row(pydantic.BaseModel):
    title: str = pydantic.Field(pattern=r"\S", max_length=300)
    summary: str = pydantic.Field(max_length=100_000)
    url: str = pydantic.Field("", pattern=r"^(https?://[\w.-]+(:\d+)?(/\S*)?)?$", max_length=1000)
    also_called: list[str] = pydantic.Field([], max_length=200)

    def entry(self) -> Entry:
        address = urlsplit(self.url)
        is_theirs = address.hostname in _HOSTS
        return Entry(
            # The old and the new address of a topic end alike, so a newer file replaces it.
            key=f"medlineplus-{slugify(PurePosixPath(address.path).stem)[:100]}"
            if is_theirs
            else document_key(self.url, self.title),
            kind=Topic.Kind.MEDLINEPLUS if is_theirs else Topic.Kind.DOCUMENT,
            language=detect_language(self.summary, default="en"),
            title=self.title.strip(),
            text=_CREDIT_LINE.sub("", self.summary).strip(),
            other_names=tuple(self.also_called),
            url=self.url,
        )


def read_json_lines(content: bytes, name: str) -> Iterator[Entry]:
    for number, line in enumerate(io.StringIO(content.decode("utf-8-sig")), start=1):
        try:
            if line.strip():
                yield _Row.model_validate_json(line).entry()
        except pydantic.ValidationError as error:
            raise RefusedError(f"Line {number} is not a topic: {_first_problem(error)}") from error


def read_xml(content: bytes, name: str) -> Iterator[Entry]:
    try:
        for _event, element in ElementTree.iterparse(io.BytesIO(content)):
            if element.tag != "health-topic":
                continue
            if element.get("language", "English") == "English":
                names = (*element.findall("also-called"), *element.findall("see-reference"))
                yield _Row(
                    title=element.get("title", ""),
                    url=element.get("url", ""),
                    summary=_plain(element.findtext("full-summary", "")),
                    also_called=list(dict.fromkeys(name.text for name in names if name.text)),
                ).entry()
            element.clear()
    except DefusedXmlException as error:
        raise RefusedError("The XML declares entities, which could expand without limit.") from error
    except (ElementTree.ParseError, LookupError) as error:
        raise RefusedError(f"The XML is broken: {error}.") from error
    except SuspiciousOperation as error:
        raise RefusedError("A summary holds tags that are nested too deeply or never closed.") from error
    except pydantic.ValidationError as error:
        raise RefusedError(f"A health-topic is not valid: {_first_problem(error)}") from error


def read_zip(content: bytes, name: str) -> Iterator[Entry]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [member for member in archive.infolist() if member.filename.lower().endswith(".xml")]
            if len(members) != 1 or members[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise RefusedError("The archive must hold exactly one XML file, stored or deflated.")
            if members[0].file_size > MAX_BYTES:
                raise RefusedError(f"The archive unpacks to more than {MAX_BYTES >> 20} MB.")
            with archive.open(members[0]) as member:
                xml = member.read(MAX_BYTES)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise RefusedError(f"The archive is broken: {error}.") from error
    return read_xml(xml, name)


def download_current() -> bytes:
    """The newest archive that the site lists: not every date has one."""
    if not settings.OUTBOUND:
        raise RefusedError("HEALTHMATE_OUTBOUND is off. Download the file elsewhere, and use `library load`.")
    if not (names := _DATED_FILE.findall(_get("xml.html"))):
        raise RefusedError("MedlinePlus lists no health-topics file.")
    return _get(f"xml/{max(names).decode()}")


def _get(path: str) -> bytes:
    url, content = f"{settings.MEDLINEPLUS_URL}/{path}", bytearray()
    try:
        with client_for(url, trusted=True).stream("GET", url) as response:
            for chunk in response.raise_for_status().iter_bytes():
                content += chunk
                if len(content) > MAX_BYTES:
                    raise RefusedError(f"The download is larger than {MAX_BYTES >> 20} MB.")
    except httpx2.HTTPError as error:
        raise RefusedError(f"{url} could not be downloaded: {error}") from error
    return bytes(content)


def _plain(html: str) -> str:
    marked = _BLOCK_END.sub("\n", " ".join(html.split())).replace("<li>", "\n- ")
    return "\n".join(filter(None, map(str.strip, unescape(strip_tags(marked)).splitlines())))


def _first_problem(error: pydantic.ValidationError) -> str:
    problem = error.errors()[0]
    return " ".join([*map(str, problem["loc"]), f"({problem['msg']})."])
