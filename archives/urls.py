from django.urls import path

from archives.api import imports, journal, memories, recall

urlpatterns = [
    path("recall", recall.RecallApi.as_view(), name="recall"),
    path("turns/<uuid:turn_id>/memories", recall.TurnMemoriesApi.as_view(), name="turn-memories"),
    path("threads/import", imports.ThreadImportApi.as_view(), name="thread-import"),
    path("memories", memories.MemoryListApi.as_view(), name="memory-list"),
    path("memories/settings", memories.MemorySwitchApi.as_view(), name="memory-switch"),
    path("memories/forget-all", memories.ForgetEverythingApi.as_view(), name="memory-forget-all"),
    path("memories/<uuid:memory_id>", memories.MemoryApi.as_view(), name="memory-detail"),
    path("archives", journal.ArchiveListApi.as_view(), name="archive-list"),
    path("archives/review", journal.ReviewApi.as_view(), name="archive-review"),
]
