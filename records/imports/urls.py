from django.urls import path

from records.imports import api

urlpatterns = [
    path("imports", api.ImportListApi.as_view(), name="import-list"),
    path("imports/<uuid:import_id>", api.ImportApi.as_view(), name="import-detail"),
    path("imports/<uuid:import_id>/answer", api.ImportAnswerApi.as_view(), name="import-answer"),
    path("imports/<uuid:import_id>/undo", api.ImportUndoApi.as_view(), name="import-undo"),
]
