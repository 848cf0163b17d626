from django.urls import path

from chat.api import receipts, threads

urlpatterns = [
    path("threads", threads.ThreadListApi.as_view(), name="thread-list"),
    path("threads/<uuid:thread_id>", threads.ThreadApi.as_view(), name="thread-detail"),
    path("threads/<uuid:thread_id>/messages", threads.MessageListApi.as_view(), name="thread-messages"),
    path("receipts/<uuid:receipt_id>/undo", receipts.UndoApi.as_view(), name="receipt-undo"),
    path("receipts/<uuid:receipt_id>/confirm", receipts.ConfirmApi.as_view(), name="receipt-confirm"),
]
