from typing import cast
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from chat.selectors import access_receipt
from chat.serializers import ProblemSerializer, ReceiptSerializer
from chat.services.receipts import confirm_receipt, undo_receipt

_gives_the_receipt = extend_schema(request=None, responses={200: ReceiptSerializer, 409: ProblemSerializer})


class UndoApi(APIView):
    @_gives_the_receipt
    def post(self, request: Request, receipt_id: UUID) -> Response:
        """Take back a write made from chat, or decline one that waits for a tap."""
        actor = cast(User, request.user)
        return Response(ReceiptSerializer(undo_receipt(actor=actor, receipt=access_receipt(actor, receipt_id))).data)


class ConfirmApi(APIView):
    @_gives_the_receipt
    def post(self, request: Request, receipt_id: UUID) -> Response:
        """Carry out a write that waits for a tap."""
        actor = cast(User, request.user)
        return Response(ReceiptSerializer(confirm_receipt(actor=actor, receipt=access_receipt(actor, receipt_id))).data)
