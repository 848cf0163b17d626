"""Where the tab bar and the Settings page lead. A new page gets a line here."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Tab:
    url_name: str
    icon: str
    label: StrOrPromise
    path_prefixes: tuple[str, ...]


@dataclass(frozen=True)
class Section:
    url_name: str
    icon: str
    label: StrOrPromise
    detail: StrOrPromise


TABS = [
    Tab("home", "message-circle", _("Chat"), ("/chat/",)),
    Tab("today", "sun", _("Today"), ("/today",)),
    Tab("trends", "chart-line", _("Trends"), ("/trends",)),
    Tab("care", "pill", _("Care"), ("/care",)),
    Tab("journal", "book-open", _("Journal"), ("/journal",)),
    Tab("settings", "settings", _("Settings"), ("/settings", "/accounts/")),
]

SETTINGS_SECTIONS = {
    _("You and HealthMate"): [
        Section("settings-profile", "user-round", _("Profile"), _("Your health, habits and goals")),
        Section("settings-family", "heart-handshake", _("Family"), _("Look after someone, or share your record")),
        Section("settings-notifications", "bell", _("Notifications"), _("Reminders by phone, WeChat or email")),
        Section("settings-nudges", "sun", _("Greetings and nudges"), _("When HealthMate speaks first")),
        Section("settings-voice", "mic", _("Voice and companion"), _("Talk, and hear the answer")),
        Section("settings-region", "globe", _("Language and units"), _("Also your time zone and country")),
        Section("settings-appearance", "palette", _("Appearance"), _("Larger text, light or dark")),
        Section("settings-memory", "brain", _("Memory"), _("Whether HealthMate remembers what you say")),
        Section("settings-models", "cpu", _("Models"), _("Which AI answers you")),
        Section("settings-search", "search", _("Web search"), _("Whether replies may look things up online")),
    ],
    _("Account"): [
        Section("account_email", "mail", _("Email"), _("For when you forget your password")),
        Section("account_change_password", "lock", _("Password"), _("Choose a new one")),
        Section("mfa_index", "shield-check", _("Two-Factor Authentication"), _("A code from your phone at sign-in")),
        Section("settings-tokens", "key-round", _("API tokens"), _("Let your own programs use your account")),
        Section("settings-data", "download", _("Your data"), _("Download it all, or delete your account")),
        Section("settings-privacy", "file-text", _("Privacy notice"), _("What is kept, and who sees it")),
    ],
}
