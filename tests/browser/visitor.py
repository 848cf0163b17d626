import uuid

from playwright.sync_api import expect

PASSWORD = "correct horse battery"


class Visitor:
    """One person at one browser tab."""

    def __init__(self, page):
        self.page = page
        self.email = f"{uuid.uuid4().hex}@example.com"
        self.composer = page.locator(".composer textarea")
        self.said = page.locator(".said-text")
        self.replies = page.locator(".reply-text")
        self.face = page.locator(".face")

    def join(self):
        """Get an account and a session by the quickest way, and skip the welcome."""
        account = {"email": self.email, "password": PASSWORD, "language": "en", "timezone": "Europe/London"}
        self._token = self.page.request.post("/api/v1/auth/signup", data=account).json()["token"]
        self.api("PATCH", "/profile", welcomed=True)
        self.page.request.get("/accounts/login/")
        self._post_form("/accounts/login/", login=self.email, password=PASSWORD)

    def sign_in(self):
        self.field("Email or user name").fill(self.email)
        self.field("Password").fill(PASSWORD)
        self.button("Sign in").click()

    def sign_out_elsewhere(self):
        self._post_form("/accounts/logout/")

    def api(self, method, path, **body):
        headers = {"Authorization": f"Bearer {self._token}"}
        response = self.page.request.fetch(f"/api/v1{path}", method=method, data=body or None, headers=headers)
        assert response.ok, response.text()
        return response.json() if response.body() else None

    def open_chat(self):
        """Its thread has a title, so that no request for one takes a step from the model's script."""
        self.thread = self.api("POST", "/threads", title="A chat")["id"]
        self.page.goto(f"/chat/{self.thread}")
        expect(self.page.locator(".greeting")).to_be_visible()

    def stored_texts(self):
        return [message["text"] for message in self.api("GET", f"/threads/{self.thread}/messages")["results"]]

    def say(self, text):
        self.composer.fill(text)
        self.composer.press("Enter")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def _post_form(self, path, **fields):
        (csrf,) = (cookie["value"] for cookie in self.page.context.cookies() if cookie["name"] == "csrftoken")
        self.page.request.post(path, form={**fields, "csrfmiddlewaretoken": csrf}, max_redirects=0)
