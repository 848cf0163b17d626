from django.urls import path

from records.labs import api

urlpatterns = [
    path("labs", api.LabHistoryListApi.as_view(), name="lab-history-list"),
    path("labs/reports", api.LabReportListApi.as_view(), name="lab-report-list"),
    path("labs/reports/<uuid:report_id>", api.LabReportApi.as_view(), name="lab-report-detail"),
    path("labs/reports/<uuid:report_id>/pages/<int:number>", api.LabPageApi.as_view(), name="lab-page"),
]
