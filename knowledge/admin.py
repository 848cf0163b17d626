"""The cache's queries stay out of the admin, since a question can be private with no name on it."""

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from knowledge.models import SearchDay, Topic


@admin.register(Topic)
class TopicAdmin(admin.ModelAdmin[Topic]):
    fields = list_display = ("title", "language", "kind", "origin")
    list_filter = ["kind", "origin"]
    search_fields = ["title"]
    ordering = ["title"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Topic | None = None) -> bool:
        return False


@admin.register(SearchDay)
class SearchDayAdmin(admin.ModelAdmin[SearchDay]):
    list_display = ["date", "hit_rate", "hits", "fetched", "stale", "failed"]
    ordering = ["-date"]

    @admin.display(description=_("hit rate"))
    def hit_rate(self, day: SearchDay) -> str:
        return f"{day.hits / (day.hits + day.fetched + day.stale + day.failed or 1):.0%}"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: SearchDay | None = None) -> bool:
        return False
