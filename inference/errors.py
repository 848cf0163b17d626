"""A provider's failures, in words that the reader can act on."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from inference.providers import Provider
from inference.quota import hours_until_renewal

if TYPE_CHECKING:
    from inference.endpoints import Endpoint

_RETRY = gettext_noop("Please try again in a moment.")
_RETRY_OR_CHECK = gettext_noop("Try again in a moment, or check your model in Settings.")
_RETRY_OR_TELL = gettext_noop("Try again in a moment. If it keeps happening, tell the administrator.")
_CHECK = gettext_noop("Check your model in Settings.")
_TELL = gettext_noop("Please tell the administrator, or add a model of your own in Settings.")
_REPHRASE = gettext_noop("This can happen to harmless text. Try other words, or start a new chat.")
_TYPE_NAME = gettext_noop("Check that it ends in /v1, or type the model's name yourself.")
_SHORTEN = gettext_noop("Send a shorter message, or start a new chat.")

# Code: what happened, what to do about one's own model, what to do about the site's.
_SENTENCES = {
    "bad_key": (
        gettext_noop("The model provider did not accept the API key."),
        gettext_noop("Enter your key again in Settings."),
        _TELL,
    ),
    "forbidden": (gettext_noop("The model provider does not offer this model to this key or region."), _CHECK, _TELL),
    "no_credit": (
        gettext_noop("The account at the model provider has run out of credit."),
        gettext_noop("Top it up, or choose another model in Settings."),
        _TELL,
    ),
    "model_not_found": (gettext_noop("No model of that name was found at the provider's address."), _CHECK, _TELL),
    "no_model_list": (gettext_noop("This address gave no list of models."), _TYPE_NAME, _TYPE_NAME),
    "redirected": (gettext_noop("The provider's address redirects to another one."), _CHECK, _TELL),
    "address_refused": (gettext_noop("The model's address cannot be used."), _CHECK, _TELL),
    "rejected": (gettext_noop("The model provider rejected the request."), _CHECK, _TELL),
    "bad_response": (gettext_noop("The provider's answer could not be read."), _RETRY_OR_CHECK, _RETRY_OR_TELL),
    "unreachable": (gettext_noop("The model provider could not be reached."), _RETRY_OR_CHECK, _RETRY_OR_TELL),
    "unavailable": (gettext_noop("The model provider is having trouble."), _RETRY_OR_CHECK, _RETRY_OR_TELL),
    "timeout": (gettext_noop("The model took too long to answer."), _RETRY_OR_CHECK, _RETRY_OR_TELL),
    "interrupted": (gettext_noop("The model's answer was cut off."), _RETRY, _RETRY),
    "rate_limited": (gettext_noop("The model provider is getting too many requests."), _RETRY, _RETRY),
    "starting": (gettext_noop("The model is still starting."), _RETRY, _RETRY),
    "busy": (gettext_noop("The model is busy with a conversation."), _RETRY, _RETRY),
    "moderated": (gettext_noop("The model provider's content filter refused this message."), _REPHRASE, _REPHRASE),
    "too_long": (gettext_noop("This is more than the model can read at once."), _SHORTEN, _SHORTEN),
}
_HINTS: dict[tuple[str, str], str] = {
    (Provider.QWEN, "bad_key"): gettext_noop("A Qwen key works only in its own region and billing plan."),
    (Provider.OLLAMA, "model_not_found"): gettext_noop("Ollama must pull a model before it can be used."),
    (Provider.OLLAMA, "unreachable"): gettext_noop("Is Ollama running? Inside Docker, “localhost” is the container."),
}


def quota_notice() -> str:
    hours = hours_until_renewal()
    return ngettext(
        "You have used up today's allowance for chatting on this site. It renews within %(hours)s hour. "
        "Readings, reminders and emergency advice still work, and you can add a model of your own in Settings.",
        "You have used up today's allowance for chatting on this site. It renews within %(hours)s hours. "
        "Readings, reminders and emergency advice still work, and you can add a model of your own in Settings.",
        hours,
    ) % {"hours": hours}


class ProviderError(Exception):
    """`str()` gives only the code, since a provider's own words may quote the chat and must stay out of logs."""

    def __init__(self, code: str, endpoint: "Endpoint | None" = None, *, cause: str = "", said: str = "") -> None:
        super().__init__(code)
        self.code = code
        self.said = said  # The provider's message, for the key's owner when testing a connection.
        self._endpoint = endpoint
        self._cause = cause

    @property
    def what_happened(self) -> str:
        return self._cause or _(_SENTENCES[self.code][0])

    @property
    def detail(self) -> str:
        if self.code == "quota":
            return quota_notice()
        for_own, for_site = _SENTENCES[self.code][1:]
        endpoint = self._endpoint
        hint = _HINTS.get((endpoint.provider, self.code)) if endpoint else None
        advice = for_own if endpoint and endpoint.is_own else for_site
        sentences = (self.what_happened, hint and _(hint), _(advice))
        return " ".join(filter(None, sentences)).replace("。 ", "。")
