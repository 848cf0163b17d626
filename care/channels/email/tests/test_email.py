import re
import socketserver
import threading
from email import message_from_bytes, policy

import pytest

from care.models import Delivery


class _Smtp(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                content = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.mails.append(message_from_bytes(content, policy=policy.default))
            is_recipient = line.upper().startswith(b"RCPT")
            self.wfile.write(b"%d ok\r\n" % (self.server.recipient_code if is_recipient else 250))


@pytest.fixture
def smtp(settings, service):
    with socketserver.TCPServer(("127.0.0.1", 0), _Smtp) as server:
        server.mails, server.recipient_code = [], 250
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        settings.ALLOWED_PRIVATE_HOSTS = ["{}:{}".format(*server.server_address)]
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def mailbox(smtp, add_channel):
    return add_channel("email", address=" Mum＠Example。com ")


def last_code(smtp):
    return re.search(r"\d{6}", smtp.mails[-1].get_content())[0]


def confirm(api, mailbox, code):
    return api.post(f"/api/v1/channels/{mailbox.pk}/confirm", {"code": code})


def test_it_sends_only_a_code_until_the_address_is_proved(api, smtp, mailbox, tell, deliver):
    tell()
    assert not Delivery.objects.exists()
    code = last_code(smtp)
    assert confirm(api, mailbox, f"{code[:3]} {code[3:]}").json()["confirmed"]

    assert deliver("吃药\r\nBcc: a@example.com <b>").sent_at
    mail = smtp.mails[-1]
    assert (mail["To"], mail["Bcc"], mail.get_content_type()) == ("mum@example.com", None, "text/plain")
    assert mail["Subject"] == "HealthMate: 吃药 Bcc: a@example.com <b>"


def test_it_ends_a_code_after_five_guesses_and_sends_another(api, smtp, mailbox):
    for _ in range(5):
        assert "not the code" in confirm(api, mailbox, "1").json()["detail"]
    assert "expired" in confirm(api, mailbox, last_code(smtp)).json()["detail"]
    api.post(f"/api/v1/channels/{mailbox.pk}/test")
    assert confirm(api, mailbox, last_code(smtp)).status_code == 200


def test_it_limits_the_codes_to_one_address_whoever_asks(api, outsider_api, smtp):
    for client in (api, outsider_api) * 3:
        response = client.post("/api/v1/channels", {"kind": "email", "config": {"address": "a@example.com"}})
    assert "Too many codes" in response.json()["detail"]
    assert len(smtp.mails) == 5


@pytest.mark.parametrize(("code", "is_retried"), [(451, True), (550, False)])
def test_it_retries_only_a_passing_refusal(api, smtp, mailbox, deliver, code, is_retried):
    confirm(api, mailbox, last_code(smtp))
    smtp.recipient_code = code
    delivery = deliver()
    assert (bool(delivery.due_at), delivery.channel.last_error) == (is_retried, "The mail server refused this address.")


def test_it_sends_no_mail_with_outbound_calls_off(api, smtp, settings, mailbox, deliver):
    confirm(api, mailbox, last_code(smtp))
    settings.ALLOWED_PRIVATE_HOSTS = []
    assert (deliver().channel.last_error, len(smtp.mails)) == ("This site sends no email.", 1)
