"""What a user agrees to by signing up. Raise the version whenever the meaning changes."""

from django.utils.translation import gettext_lazy as _

CONSENT_VERSION = 2

CONSENT_NOTICE = [
    _("HealthMate is not a doctor. It does not diagnose or prescribe. In an emergency, call for help first."),
    _("Your chats and the health details that you give are stored on this site."),
    _(
        "To answer you, your words and the health details that go with them are sent to the provider of the chosen "
        "AI model. Settings shows which one that is."
    ),
    _(
        "A question may be looked up on the web. The search engine gets a short query, from which HealthMate tries to "
        "remove names and contact details. You can turn this off in Settings."
    ),
    _(
        "If you have notifications sent to a phone, a mailbox or a chat app, they pass through that service. "
        "You choose whether they show health details."
    ),
    _("Messages that trip a safety check, or that you flag, are reviewed by this site's staff under a pseudonym."),
]
