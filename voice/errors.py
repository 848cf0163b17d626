from django.utils.translation import gettext_lazy as _
from rest_framework import status
from rest_framework.exceptions import APIException


class NotAudio(APIException):
    status_code = status.HTTP_400_BAD_REQUEST
    default_code = "not_audio"
    default_detail = _("This is not a recording that I can play. Please send WebM, Ogg, MP4, AAC, WAV, FLAC or MP3.")


class TooMuchAudio(APIException):
    status_code = status.HTTP_413_REQUEST_ENTITY_TOO_LARGE


class CannotListen(APIException):
    status_code = status.HTTP_503_SERVICE_UNAVAILABLE
    default_code = "unavailable"
    default_detail = _("I could not listen just now. Please try again, or type. In an emergency, call for help now.")
