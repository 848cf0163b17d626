from rest_framework import status
from rest_framework.exceptions import APIException


class Conflict(APIException):
    """The request was fine, but the thing it names has moved on."""

    status_code = status.HTTP_409_CONFLICT
    default_code = "conflict"
