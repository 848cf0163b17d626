import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

SHINGLES = {
    "title": "Shingles",
    "also_called": ["Herpes zoster"],
    "url": "https://www.nlm.nih.gov/medlineplus/shingles.html",
    "summary": "Shingles is a painful rash of blisters on one side of the body. Call 1-800-555-0100 for help. "
    "Take 800 mg of aciclovir five times a day. A vaccine makes shingles less likely.",
}
TINNITUS = {
    "title": "Tinnitus",
    "url": "https://www.nlm.nih.gov/medlineplus/tinnitus.html",
    "summary": "Tinnitus is a ringing in the ears that nobody else hears. Loud noise is a common cause.",
}


class FakeSite(ThreadingHTTPServer):
    """Stands in on loopback for SearXNG and for MedlinePlus."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.queries, self.files, self.status = [], {}, 200
        self.answering = threading.Event()
        self.answering.set()
        self.finds(("Flu news", "https://news.example/flu", "Flu is spreading early this winter."))

    def finds(self, *results):
        rows = [{"title": title, "url": url, "content": content} for title, url, content in results]
        self.files["/search"] = json.dumps({"results": rows}).encode()

    def handle_error(self, request, client_address):
        """A client that has given up is no error."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        self.server.queries += parse_qs(address.query).get("q", [])
        self.server.answering.wait()
        self.send_response(self.server.status if address.path in self.server.files else 404)
        self.end_headers()
        self.wfile.write(self.server.files.get(address.path, b""))

    def log_message(self, *arguments):
        pass


@pytest.fixture
def site(settings):
    with FakeSite() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.OUTBOUND, settings.SEARXNG_URL, settings.MEDLINEPLUS_URL = True, server.url, server.url
        yield server
        server.answering.set()
        server.shutdown()


@pytest.fixture
def topics(db):
    from knowledge.library.files import read_content
    from knowledge.library.storing import store

    lines = "\n".join(map(json.dumps, (SHINGLES, TINNITUS)))
    store(read_content(lines.encode(), name="topics.jsonl"), origin="topics.jsonl")
