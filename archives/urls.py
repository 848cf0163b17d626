from django.urls import path

from archives.api import imports, journal, memories, recall
from archives.export import api as export
from archives.report import api as report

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
    path("export", export.ExportApi.as_view(), name="export"),
    path("account/delete", export.AccountDeletionApi.as_view(), name="account-delete"),
    path("report", report.ReportApi.as_view(), name="report"),
    path("report/questions", report.QuestionListApi.as_view(), name="report-question-list"),
    path("report/questions/<uuid:question_id>", report.QuestionApi.as_view(), name="report-question-detail"),
    path("report/links", report.ReportLinkListApi.as_view(), name="report-link-list"),
    path("report/links/<uuid:link_id>", report.ReportLinkApi.as_view(), name="report-link-detail"),
    path("report/shared/<slug:secret>", report.SharedReportApi.as_view(), name="report-shared"),
]
