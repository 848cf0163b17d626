from django.urls import path
from django.views.generic import TemplateView
from django.views.i18n import JavaScriptCatalog

from frontend.views import chat, companion, family, library, nudges, settings, welcome, your_data
from frontend.views.page import Page

urlpatterns = [
    path("", chat.HomeView.as_view(), name="home"),
    path("chat/new", chat.ChatPage.as_view(), name="chat-page"),
    path("chat/<uuid:thread_id>", chat.ChatPage.as_view(), name="chat-page"),
    path("chat/nudge/<uuid:nudge_id>", nudges.NudgeView.as_view(), name="nudge-page"),
    path("companion", companion.CompanionPage.as_view(), name="companion"),
    path("companion/<uuid:thread_id>", companion.CompanionPage.as_view(), name="companion"),
    path("today", Page.as_view(template_name="frontend/today.html"), name="today"),
    path("trends", Page.as_view(template_name="frontend/trends.html"), name="trends"),
    path("trends/labs", Page.as_view(template_name="frontend/trends/labs.html"), name="trends-labs"),
    path("trends/voice", Page.as_view(template_name="frontend/trends/voice.html"), name="trends-voice"),
    path("trends/report", Page.as_view(template_name="frontend/trends/report.html"), name="trends-report"),
    path("trends/import", Page.as_view(template_name="frontend/trends/import.html"), name="trends-import"),
    path("care", Page.as_view(template_name="frontend/care.html"), name="care"),
    path("journal", Page.as_view(template_name="frontend/journal.html"), name="journal"),
    path("journal/memories", Page.as_view(template_name="frontend/memories.html"), name="memories"),
    path("welcome/<int:step>", welcome.WelcomePage.as_view(), name="welcome"),
    path("settings", settings.SettingsPage.as_view(), name="settings"),
    path("settings/profile", settings.ProfilePage.as_view(), name="settings-profile"),
    path("settings/family", family.FamilyPage.as_view(), name="settings-family"),
    path("family/<slug:key>", family.open_link, name="family-link"),
    path("settings/region", settings.RegionPage.as_view(), name="settings-region"),
    path("settings/voice", Page.as_view(template_name="frontend/settings/voice.html"), name="settings-voice"),
    path("settings/search", library.WebSearchPage.as_view(), name="settings-search"),
    path("library/<slug:key>", library.TopicPage.as_view(), name="library-topic"),
    path("settings/data", your_data.YourDataPage.as_view(), name="settings-data"),
    path("settings/privacy", settings.PrivacyPage.as_view(), name="settings-privacy"),
    *(
        path(f"settings/{name}", Page.as_view(template_name=f"frontend/settings/{name}.html"), name=f"settings-{name}")
        for name in ("appearance", "memory", "models", "notifications", "nudges", "tokens")
    ),
    path(
        "service-worker.js",
        TemplateView.as_view(template_name="frontend/service-worker.js", content_type="text/javascript"),
    ),
    path("translations.js", JavaScriptCatalog.as_view(packages=["frontend"]), name="javascript-catalog"),
]
